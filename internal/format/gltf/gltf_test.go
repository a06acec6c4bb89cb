package gltf

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/kodiak3d/kodiak/internal/assetfs"
	"github.com/kodiak3d/kodiak/internal/race"
)

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	b := newBuilder()
	members := `"nodes":[{"name":"café \"\\","mesh":0,"camera":null}],"meshes":[{"primitives":[` + square + `]}]`
	plain := b.gltf(members)
	want := mustRead(t, plain)
	wantEqual(t, "name", want.Model.Nodes[0].Name, `café "\`)

	var indented bytes.Buffer
	if err := json.Indent(&indented, plain, "", "\t"); err != nil {
		t.Fatal(err)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(plain)
	replace := func(pairs ...string) []byte { return []byte(strings.NewReplacer(pairs...).Replace(string(plain))) }
	var percent strings.Builder
	for _, c := range b.bin {
		fmt.Fprintf(&percent, "%%%02x", c)
	}
	for name, data := range map[string][]byte{
		"GLB":                b.glb(members),
		"GLB and more bytes": append(b.glb(members), "trailer"...),
		"byte-order mark":    append([]byte("\xef\xbb\xbf"), plain...),
		"padded with zeros":  b.wrap(append(b.json("", members), 0, 0, 0)),
		"CRLF and tabs":      bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte("\r\n")),
		"UTF-16":             utf16,
		"Latin-1":            replace("é", "\xe9"),
		"escapes":            replace("/", `\/`, "é", `\u00e9`, "POSITION", `P\u004fSITION`),
		"integers as floats": replace(`:5126`, `:5.126e3`, `:0,`, `:0.0,`),
		"no base64":          b.json(`"uri":"data:,`+percent.String()+`",`, members),
		"a file beside it":   b.json(`"uri":"Sub%20Folder\\DATA.bin",`, members),
	} {
		wantEqual(t, name, mustRead(t, data, "models/Sub Folder/data.bin", string(b.bin)), want)
	}
}

func TestFilesThatAreNoModel(t *testing.T) {
	const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0123\nsize 96\n"
	for data, want := range map[string]string{
		"":                                    "the file is empty",
		pointer:                               "Git LFS",
		"v 0 0 0":                             "the file is no glTF",
		"\x89PNG\r\n":                         "PNG",
		`{"name":"a package"}`:                "asset: this is missing",
		`{"asset":{"version":"1.0"}}`:         "asset.version: the file is glTF 1.0",
		"{\n\"asset\":{},\n  }":               "line 3, column 3: the JSON is broken",
		"{\"a\":[1,\n NaN]}":                  "JSON has no NaN",
		"{\n<<<<<<< HEAD":                     "merge conflict",
		"{}{}":                                "line 1, column 3",
		`{"a":` + strings.Repeat("[", 20_000): "depth",
		"glTF\x01\x00\x00\x00" + pointer:      "GLB version 1",
		`{"asset":{"version":"2.1","minVersion":"2.1"}}`: "needs glTF 2.1",
	} {
		wantError(t, want, []byte(data))
	}

	b := newBuilder()
	outside := b.json(`"uri":"a.bin",`, oneMesh(square))
	wantError(t, `buffers[0].uri: "a.bin": file does not exist`, outside)
	wantError(t, "models/a.bin: the file is a Git LFS pointer", outside, "models/a.bin", pointer)
	wantError(t, "models/a.bin: the file is empty", outside, "models/a.bin", "")
	wantError(t, "models/a.bin is cut short: it has 60 of its 96 bytes", outside, "models/a.bin", string(b.bin[:60]))
	wantError(t, "buffers[0].uri: this is missing", b.json("", oneMesh(square)))
	wantError(t, "data URI is damaged", b.json(`"uri":"data:;base64,A*AA",`, oneMesh(square)))
	if _, err := Read(t.Context(), assetfs.New(nil).Source(nil), "gone.glb"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing model gave %v", err)
	}
}

func TestEveryCutIsNamed(t *testing.T) {
	b := newBuilder()
	for _, data := range [][]byte{b.gltf(`"a":[true,null,-1.5e+3,"\u00e9"],` + oneMesh(square)), b.glb(oneMesh(square))} {
		for length := 1; length < len(data); length++ {
			wantError(t, "cut short", data[:length])
		}
	}
}

func TestExtensions(t *testing.T) {
	b := newBuilder()
	for name, want := range map[string]string{
		"KHR_draco_mesh_compression": "without Draco", "EXT_meshopt_compression": "without meshopt",
		"KHR_texture_basisu": "Basis", "ACME_magic": "not supported: ACME_magic",
	} {
		wantError(t, want, b.glb(fmt.Sprintf(`"extensionsRequired":["KHR_mesh_quantization",%q]`, name)))
	}
	all, _ := json.Marshal(supported)
	wantWarnings(t, mustRead(t, b.glb(`"extensionsUsed":["KHR_materials_unlit","KHR_materials_sheen"],
		"extensionsRequired":`+string(all))),
		"KHR_materials_sheen is not supported")
}

func TestWarningsAreLimited(t *testing.T) {
	warnings := mustRead(t, newBuilder().glb(oneMesh(slices.Repeat([]string{"{}"}, 130)...))).Model.Warnings
	wantEqual(t, "the last warnings", warnings[maxWarnings:], []string{"and 30 more warnings"})
}

func TestAmplificationIsRefusedBeforeMemoryIsTaken(t *testing.T) {
	b := newBuilder()
	zeros := func(shape string, component componentType, count int) int {
		return b.accessor(`"componentType":%d,"type":%q,"count":%d`, component, shape, count)
	}
	many := func(item string, n int) string { return strings.Repeat(item+",", n-1) + item }
	huge, large := zeros("VEC3", typeFloat, 1<<31-1), zeros("VEC3", typeFloat, 300_000)
	points := fmt.Sprintf(`{"attributes":{"POSITION":%d},"mode":0`, large)
	for name, members := range map[string]string{
		"positions":  oneMesh(fmt.Sprintf(`{"attributes":{"POSITION":%d},"mode":5}`, huge)),
		"indices":    oneMesh(fmt.Sprintf(`{"attributes":{"POSITION":0},"indices":%d}`, zeros("SCALAR", typeUByte, 2e9))),
		"primitives": oneMesh(many(points+"}", 200)),
		"meshes":     `"meshes":[` + many(`{"primitives":[`+points+`}]}`, 200) + `]`,
		"targets":    oneMesh(points + `,"targets":[` + many(fmt.Sprintf(`{"POSITION":%d}`, large), 200) + `]}`),
		"instances":  instanced(fmt.Sprintf(`"SCALE":%d`, huge)),
		"keys": fmt.Sprintf(`"nodes":[{}],"animations":[{"samplers":[{"input":%d,"output":%d}],
			"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}]}]`, zeros("SCALAR", typeFloat, 1<<31-1), huge),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		wantError(t, "the model would expand to", b.glb(members))
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 4<<20 {
			t.Errorf("%s: %d bytes were taken", name, taken)
		}
	}

	// Using a little of a huge accessor costs a little.
	f := mustRead(t, b.glb(oneMesh(fmt.Sprintf(`{"attributes":{"POSITION":%d},"mode":1,"indices":%d}`,
		huge, add[uint32](b, "SCALAR", "", 0, 2e9)))))
	wantEqual(t, "vertices", len(f.Meshes[0].Mesh.Positions), 2)
}

func TestProgressAndCancellation(t *testing.T) {
	mesh := `{"primitives":[` + square + `]}`
	files := assetfs.New(fstest.MapFS{"a.glb": {Data: newBuilder().glb(`"meshes":[` + mesh + `,` + mesh + `]`)}})
	var shares []float32
	if _, err := Read(t.Context(), files.Source(func(s float32) { shares = append(shares, s) }), "a.glb"); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "progress", shares, []float32{0.1, 0.5, 0.9, 1})

	for _, at := range shares[:2] {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Read(ctx, files.Source(func(s float32) {
			if s == at {
				cancel()
			}
		}), "a.glb")
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelling at %v gave %v", at, err)
		}
	}
}

// fuzzSeeds returns GLB files that use every feature between them.
func fuzzSeeds() [][]byte {
	b := newBuilder()
	times := add[float32](b, "SCALAR", "", 0, 1, 2, 3)
	sparse := b.accessor(`"componentType":5122,"type":"VEC3","count":9,"sparse":{"count":1,"values":{"bufferView":0},
		"indices":{"bufferView":0,"componentType":5123}}`)
	return [][]byte{
		skinned(5), animated(b, "scale", times, 0, "LINEAR"), b.glb(attachments), b.glb(fullMaterial + oneMesh(painted)),
		b.glb(instanced(`"SCALE":1`)), b.glb(`"nodes":[{"children":[1]},{"matrix":[0,2,0,0,3,0,0,0,0,0,4,0,5,6,7,1]}]`),
		b.glb(oneMesh(square, fmt.Sprintf(`{"attributes":{"POSITION":%d,"COLOR_0":%[1]d},"mode":2,"indices":%d}`,
			sparse, add[uint8](b, "SCALAR", "", 0, 8, 3)))),
	}
}

func checkAnyInput(t *testing.T, data []byte, others ...string) {
	if f, err := readFiles(t.Context(), data, others...); err == nil {
		checkContract(t, f)
	}
}

// Changing bytes seldom leaves sound JSON, so this puts other values in the place of each one.
func TestAnyValueInAnyPlace(t *testing.T) {
	others := []string{"0", "1", "2", "3", "5121", "2e9", "-3e38", "null", "[]", "{}", `""`, `"VEC4"`, "[null]"}
	for _, seed := range fuzzSeeds() {
		json, bin := splitGLB(seed)
		root, _ := parse(json)
		for i, token := range root.doc.tokens {
			if int(token.end) == len(json) || json[token.end] == ':' {
				continue
			}
			for n, other := range others {
				if !race.Enabled || n == i%len(others) {
					changed := slices.Concat(json[:token.start], []byte(other), json[token.end:])
					checkAnyInput(t, (&builder{bin: bin}).wrap(changed))
				}
			}
		}
	}
}

func FuzzGLB(f *testing.F) {
	for _, seed := range fuzzSeeds() {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkAnyInput(t, data) })
}

// FuzzGLTF changes the JSON and the buffer apart, so that a change of length in one does not spoil the other.
func FuzzGLTF(f *testing.F) {
	for _, seed := range fuzzSeeds() {
		json, bin := splitGLB(seed)
		f.Add(bytes.Replace(json, []byte(`"buffers":[{`), []byte(`"buffers":[{"uri":"a.bin",`), 1), string(bin))
	}
	f.Fuzz(func(t *testing.T, json []byte, bin string) { checkAnyInput(t, json, "models/a.bin", bin) })
}
