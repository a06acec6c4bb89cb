package obj

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/kodiak3d/kodiak/internal/assetfs"
)

// terrain returns a grid of quads with texture coordinates and normals.
func terrain(side int) []byte {
	var b bytes.Buffer
	for z := range side {
		for x := range side {
			sx, cx := math.Sincos(float64(x) * 0.05)
			sz, cz := math.Sincos(float64(z) * 0.05)
			dx, dz := -0.5*cx*cz, 0.5*sx*sz
			l := math.Sqrt(dx*dx + 1 + dz*dz)
			fmt.Fprintf(&b, "v %.6f %.6f %.6f\n", float64(x)*0.1, sx*cz, float64(z)*0.1)
			fmt.Fprintf(&b, "vt %.6f %.6f\n", float64(x)/float64(side), float64(z)/float64(side))
			fmt.Fprintf(&b, "vn %.6f %.6f %.6f\n", dx/l, 1/l, dz/l)
		}
	}
	for z := range side - 1 {
		for x := range side - 1 {
			a := z*side + x + 1
			fmt.Fprintf(&b, "f %[1]d/%[1]d/%[1]d %[2]d/%[2]d/%[2]d %[3]d/%[3]d/%[3]d %[4]d/%[4]d/%[4]d\n",
				a, a+side, a+side+1, a+1)
		}
	}
	return b.Bytes()
}

func BenchmarkTerrain(b *testing.B) {
	dir, data := b.TempDir(), terrain(800)
	if err := os.WriteFile(filepath.Join(dir, "terrain.obj"), data, 0o666); err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	files := assetfs.New(assetfs.Dir(dir))
	for b.Loop() {
		if _, err := Read(b.Context(), files.Source(nil), "terrain.obj"); err != nil {
			b.Fatal(err)
		}
	}
}
