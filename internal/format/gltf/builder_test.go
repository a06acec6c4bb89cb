package gltf

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/assetfs"
	"github.com/kodiak3d/kodiak/internal/format/model"
	"github.com/kodiak3d/kodiak/internal/meshgen"
)

// builder writes test files. Accessor 0 is the corners of a unit square, in the order of a strip, and accessor 1
// their normals.
type builder struct {
	bin              []byte
	views, accessors []string
}

func newBuilder() *builder {
	b := &builder{}
	add[float32](b, "VEC3", "", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0)
	add(b, "VEC3", "", slices.Repeat([]float32{0, 0, 1}, 4)...)
	return b
}

type number interface {
	int8 | uint8 | int16 | uint16 | uint32 | float32
}

func addView[T number](b *builder, members string, values ...T) int {
	start := len(b.bin)
	b.bin, _ = binary.Append(b.bin, le, values)
	b.views = append(b.views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d%s}`, start, len(b.bin)-start,
		members))
	b.bin = append(b.bin, make([]byte, -len(b.bin)&3)...)
	return len(b.views) - 1
}

// add adds an accessor with a view of its own. members is more JSON for it, which starts with a comma.
func add[T number](b *builder, shape, members string, values ...T) int {
	component := map[string]componentType{
		"int8": typeByte, "uint8": typeUByte, "int16": typeShort, "uint16": typeUShort, "uint32": typeUInt,
		"float32": typeFloat,
	}[fmt.Sprintf("%T", values[0])]
	return b.accessor(`"bufferView":%d,"componentType":%d,"type":%q,"count":%d%s`,
		addView(b, "", values...), component, shape, len(values)/shapes[shape][0]/shapes[shape][1], members)
}

func (b *builder) accessor(format string, args ...any) int {
	b.accessors = append(b.accessors, "{"+fmt.Sprintf(format, args...)+"}")
	return len(b.accessors) - 1
}

func (b *builder) json(uri, members string) []byte {
	return fmt.Appendf(nil, `{"asset":{"version":"2.0"},"buffers":[{%s"byteLength":%d}],
		"bufferViews":[%s],"accessors":[%s],%s}`,
		uri, len(b.bin), strings.Join(b.views, ","), strings.Join(b.accessors, ","), members)
}

func (b *builder) gltf(members string) []byte {
	data := base64.StdEncoding.EncodeToString(b.bin)
	return b.json(`"uri":"data:application/octet-stream;base64,`+data+`",`, members)
}

func (b *builder) glb(members string) []byte { return b.wrap(b.json("", members)) }

func (b *builder) wrap(json []byte) []byte {
	json = append(json, "   "[:-len(json)&3]...)
	word := func(n int) []byte { return le.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), word(2), word(28+len(json)+len(b.bin)),
		word(len(json)), []byte("JSON"), json, word(len(b.bin)), []byte("BIN\x00"), b.bin)
}

// square is a primitive of two triangles.
const square = `{"attributes":{"POSITION":0,"NORMAL":1},"mode":5}`

// oneMesh returns the members of a file with one node whose mesh has the given primitives.
func oneMesh(primitives ...string) string {
	return `"nodes":[{"mesh":0}],"meshes":[{"primitives":[` + strings.Join(primitives, ",") + `]}]`
}

// readFiles reads data as models/a.gltf, beside other files given as pairs of path and content.
func readFiles(ctx context.Context, data []byte, others ...string) (*model.File, error) {
	files := fstest.MapFS{"models/a.gltf": {Data: data}}
	for pair := range slices.Chunk(others, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return Read(ctx, assetfs.New(files).Source(nil), "models/a.gltf")
}

func mustRead(t *testing.T, data []byte, others ...string) *model.File {
	t.Helper()
	f, err := readFiles(t.Context(), data, others...)
	if err != nil {
		t.Fatal(err)
	}
	checkContract(t, f)
	return f
}

func wantError(t *testing.T, want string, data []byte, others ...string) {
	t.Helper()
	_, err := readFiles(t.Context(), data, others...)
	if err == nil || !strings.HasPrefix(err.Error(), "models/a.gltf: ") || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func wantWarnings(t *testing.T, f *model.File, want ...string) {
	t.Helper()
	if !slices.EqualFunc(f.Model.Warnings, want, strings.Contains) {
		t.Errorf("got the warnings %q, want %q", f.Model.Warnings, want)
	}
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// checkContract checks all that users of a model.File rely on.
func checkContract(t *testing.T, f *model.File) {
	t.Helper()
	holds := func(ok bool, what string) {
		if !ok {
			t.Helper()
			t.Fatal("broken:", what)
		}
	}
	within := func(i, length int) bool { return i >= model.None && i < length }
	unit := func(square float32) bool { return geom.Abs(square-1) < 1e-4 }
	for _, m := range f.Meshes {
		mesh := m.Mesh
		holds(len(mesh.Indices) > 0 && len(mesh.Normals) > 0 && len(mesh.Parts) > 0, "meshes are complete")
		holds(meshgen.Complete(&mesh) == nil, "meshes are valid")
		holds(len(m.PartMaterial) == len(mesh.Parts) && slices.Min(m.PartMaterial) >= 0 &&
			slices.Max(m.PartMaterial) < len(f.Materials), "parts have materials")
		used := make([]bool, len(mesh.Positions))
		for _, i := range mesh.Indices {
			used[i] = true
		}
		holds(!slices.Contains(used, false), "vertices are used")
		for _, n := range mesh.Normals {
			holds(unit(n.Dot(n)), "normals have length 1")
		}
		for _, v := range mesh.Tangents {
			holds(unit(v.XYZ().Dot(v.XYZ())) && geom.Abs(v.W) == 1, "tangents have length 1")
		}
		for _, w := range mesh.Weights {
			holds(unit(w.X+w.Y+w.Z+w.W), "weights sum to 1")
		}
	}
	for _, m := range f.Materials {
		holds(slices.Min(m.MapImage[:]) >= model.None && slices.Max(m.MapImage[:]) < len(f.Images), "maps have images")
	}
	nodes := f.Model.Nodes
	holds(len(f.NodeMesh) == len(nodes), "each node has an entry in NodeMesh")
	for i, n := range nodes {
		holds(within(n.Parent, i) && within(f.NodeMesh[i], len(f.Meshes)) && within(n.Skeleton, len(f.Model.Skeletons)),
			"nodes refer to what exists")
		holds(n.Position.Finite() && n.Scale.Finite() && unit(n.Rotation.Dot(n.Rotation)), "poses are sound")
		if n.Skeleton != model.None {
			for _, joints := range f.Meshes[f.NodeMesh[i]].Mesh.Joints {
				holds(int(slices.Max(joints[:])) < len(f.Model.Skeletons[n.Skeleton].Joints), "joints are in range")
			}
		}
	}
	for _, s := range f.Model.Skeletons {
		holds(len(s.InverseBind) == len(s.Joints) && slices.Min(s.Joints) >= 0 && slices.Max(s.Joints) < len(nodes),
			"skeletons are whole")
	}
	for _, clip := range f.Model.Clips {
		for _, track := range clip.Tracks {
			holds(track.Node >= 0 && track.Node < len(nodes) && slices.IsSorted(track.Times), "tracks are sound")
		}
	}
}
