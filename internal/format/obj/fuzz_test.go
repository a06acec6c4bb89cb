package obj

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzOBJ(f *testing.F) {
	f.Add(four + "vt 0.5 1e-3\nvn 0 0 1\ns 1\nusemtl a\nf 1/1/1 -3//1 3/1 4\nl 1 2 \\\r\n3\np 1 # x\nf 1 2 3 4 2 1")
	f.Add("mtllib a b.mtl\rv 1,5 2 3 255 0 0\rv 0 0 1 1\r")
	f.Add(encodeUTF16("\ufeff"+three+"f 1 2 3\n", true))
	f.Add(randomOBJ(rand.New(rand.NewPCG(3, 0))))
	f.Fuzz(func(t *testing.T, content string) {
		file, err := tryRead(t, content)
		if err != nil && !strings.HasPrefix(err.Error(), "m.obj:") {
			t.Errorf("the error names no file: %v", err)
		}
		// A form feed is a space that only the general path knows, so with one it reads every line.
		if err != nil || strings.ContainsAny(content, "\x00\\\ufeff") || !utf8.ValidString(content) {
			return
		}
		slow := strings.NewReplacer("\nv", "\n\fv", "\nf", "\n\ff").Replace(content)
		got, err := readWith(1, chunkSize, slow)
		if err != nil || !reflect.DeepEqual(got.Meshes[0].Mesh.Parts, file.Meshes[0].Mesh.Parts) {
			t.Errorf("the general path gave %+v, %v; the fast path %+v", got, err, file)
		}
	})
}

func FuzzMTL(f *testing.F) {
	f.Add("newmtl m\nKd 0.5 1 0\nKe 1\nKs 0 0 0\nd -halo 0.5\nTr 1\nNs 10\nPr 1\nPm 1\nmap_d a.png\nmap_Pr a.png\n")
	f.Add("newmtl M # x\r\nmap_Kd -s 1 2 -o 1 \"C:\\x\\a.png\" -clamp on # c\r\nbump -bm 2 ../a b.png \\\r\n-mm 0 1")
	f.Fuzz(func(t *testing.T, library string) {
		material := mustRead(t, usesLibrary, "lib/m.mtl", library, "lib/a.png", "x").Materials[0].Material
		material.Name = ""
		if printed := fmt.Sprint(material); strings.Contains(printed, "NaN") || strings.Contains(printed, "Inf") {
			t.Errorf("not finite: %s", printed)
		}
	})
}
