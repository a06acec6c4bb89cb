package meshcache

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"
	"testing/fstest"
	"unsafe"

	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/assetfs"
	"github.com/kodiak3d/kodiak/internal/format/model"
	"github.com/kodiak3d/kodiak/internal/format/obj"
	"github.com/kodiak3d/kodiak/opt"
)

func sampleCache(t testing.TB) []byte {
	g := newGame(t)
	g.load(Miss)
	data, err := os.ReadFile(g.at(cachePath))
	g.must(err)
	return data
}

// loadWith loads the sample with the given cache file beside it.
func loadWith(t *testing.T, data []byte, opts Options) (*model.File, Status) {
	root := sample()
	root[cachePath] = &fstest.MapFile{Data: data}
	files := assetfs.New(root)
	file, result, err := Load(t.Context(), files, files.Source(nil), modelPath, obj.Read, opts)
	if err != nil {
		t.Fatal(err)
	}
	return file, result.Status
}

func TestEveryByteIsGuarded(t *testing.T) {
	data, opts := sampleCache(t), Options{Dir: t.TempDir()}
	if _, status := loadWith(t, data, opts); status != Hit {
		t.Fatalf("the whole file is a %v", status)
	}
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, data[:i], append(slices.Clone(data), data[i:]...)} {
			if _, status := loadWith(t, damaged, opts); status != Miss {
				t.Fatalf("damage at byte %d of %d gave a %v", i, len(data), status)
			}
		}
	}
}

func TestInvalidModelWithRightChecksums(t *testing.T) {
	for name, spoil := range map[string]func(*model.File, *gfx.Mesh){
		"index":         func(_ *model.File, m *gfx.Mesh) { m.Indices[4] = uint32(len(m.Positions)) },
		"unused vertex": func(_ *model.File, m *gfx.Mesh) { m.Indices[2] = 0 },
		"infinity":      func(_ *model.File, m *gfx.Mesh) { m.UVs[1].Y = float32(math.Inf(-1)) },
		"short list":    func(_ *model.File, m *gfx.Mesh) { m.Normals = m.Normals[1:] },
		"part":          func(_ *model.File, m *gfx.Mesh) { m.Parts[1].Count += 2 },
		"topology":      func(_ *model.File, m *gfx.Mesh) { m.Parts[1].Topology = gfx.Triangles },
		"material":      func(f *model.File, _ *gfx.Mesh) { f.Meshes[0].PartMaterial[0] = 1 },
		"image":         func(f *model.File, _ *gfx.Mesh) { f.Materials[0].MapImage[1] = 1 },
		"mask":          func(f *model.File, _ *gfx.Mesh) { f.Materials[0].OpacityImage = opt.Of(model.None) },
		"image's path":  func(f *model.File, _ *gfx.Mesh) { f.Images[0].Path = "art/other.png" },
		"parent":        func(f *model.File, _ *gfx.Mesh) { f.Model.Nodes[0].Parent = 0 },
		"not plain":     func(_ *model.File, m *gfx.Mesh) { m.Morphs = make([]gfx.Morph, 1) },
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			_, result := g.start(func(ctx context.Context, src model.Source, path string) (*model.File, error) {
				file, err := obj.Read(ctx, src, path)
				spoil(file, &file.Meshes[0].Mesh)
				return file, err
			})
			g.must(result.Save(t.Context()))
			g.load(Miss)
		})
	}
}

// fillAll sets every field of v but its handles to something other than zero.
func fillAll(v reflect.Value) {
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).Name != "Texture" {
				fillAll(v.Field(i))
			}
		}
	case reflect.String:
		v.SetString("x")
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Float32:
		v.SetFloat(float64(v.UnsafeAddr()%1024 + 1))
	default:
		v.SetUint(1)
	}
}

// A field that is added to gfx.Material or gfx.Mesh must not get lost in the cache.
func TestLayoutIsComplete(t *testing.T) {
	var want, got model.Material
	fillAll(reflect.ValueOf(&want.Material).Elem())
	want.OpacityImage, want.RoughnessImage, want.MetalImage = opt.Of(0), opt.Of(1), opt.Of(2)
	var c codec
	codeMaterial(&c, &want)
	c.reading = true
	if codeMaterial(&c, &got); c.bad || got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}

	const others = 4 // Parts, and the Joints, Weights and Morphs that are not cached
	stored := len(listsOf(&model.File{Meshes: make([]model.Mesh, 1)}))
	if fields := reflect.TypeFor[gfx.Mesh]().NumField(); fields != stored+others {
		t.Errorf("gfx.Mesh has %d fields, and the cache knows %d", fields, stored+others)
	}
}

// withRightChecksums mends a damaged file's checksums, so that the fuzzer reaches the checks behind them.
func withRightChecksums(t *testing.T, data []byte) []byte {
	if len(data) < headerSize {
		return data
	}
	data = slices.Clone(data)
	description := data[headerSize:][:min(int64(binary.NativeEndian.Uint32(data[12:])), int64(len(data)-headerSize))]
	binary.NativeEndian.PutUint32(data[16:], crc32.Checksum(description, castagnoli))
	file, _ := fstest.MapFS{"f": {Data: data}}.Open("f")
	s, err := openStored(file)
	if err != nil {
		return data
	}
	var c codec
	codeOutline(&c, &s.outline)
	lists := listsOf(&s.file)
	if !s.fits(lists) {
		return data
	}
	for i, l := range lists {
		l.allocate(s.lengths[i])
	}
	e := entry{s.manifest, c.buf, blocksOf(lists)}
	for _, b := range e.blocks {
		copy(b.data, data[headerSize+len(description):][b.offset:])
	}
	var out bytes.Buffer
	if err := e.write(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func FuzzCacheFile(f *testing.F) {
	f.Add(sampleCache(f))
	opts := Options{Dir: f.TempDir()}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, _ := loadWith(t, withRightChecksums(t, data), opts)
		// Following every index is the check: one that is out of range panics.
		for _, mesh := range file.Meshes {
			m := &mesh.Mesh
			for i, part := range m.Parts {
				if material := mesh.PartMaterial[i]; material != model.None {
					image := file.Materials[material].MapImage[0]
					if image != model.None && sample()[file.Images[image].Path] == nil {
						t.Errorf("the image %q does not exist", file.Images[image].Path)
					}
				}
				for _, index := range m.Indices[part.First : part.First+part.Count] {
					if !m.Positions[index].Finite() || !m.Normals[index].Finite() {
						t.Errorf("vertex %d is not finite", index)
					}
				}
			}
		}
	})
}
