package meshgen

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

func TestCompleteNamesWhatIsWrong(t *testing.T) {
	nan := float32(math.NaN())
	for want, spoil := range map[string]func(*gfx.Mesh){
		"Normals has 3 entries but Positions has 4": func(m *gfx.Mesh) { m.Normals = m.Normals[:3] },
		"Tangents has 1":                    func(m *gfx.Mesh) { m.Tangents = m.Tangents[:1] },
		"UVs2 has 5":                        func(m *gfx.Mesh) { m.UVs2 = make([]geom.Vec2, 5) },
		"Colors has 1":                      func(m *gfx.Mesh) { m.Colors = make([]geom.Color, 1) },
		"one of Joints and Weights":         func(m *gfx.Mesh) { m.Joints = make([][4]uint16, 4) },
		"Morphs[1].Normals has 2":           func(m *gfx.Mesh) { m.Morphs = []gfx.Morph{{}, {Normals: m.Normals[:2]}} },
		"index 4 at Indices[5]":             func(m *gfx.Mesh) { m.Indices[5] = 4 },
		"index 0 at Indices[0]":             func(m *gfx.Mesh) { *m = gfx.Mesh{Indices: m.Indices} },
		"Indices has 5 entries":             func(m *gfx.Mesh) { m.Indices, m.Parts = m.Indices[:5], nil },
		"Positions has 4 entries, which":    func(m *gfx.Mesh) { m.Indices, m.Parts = nil, nil },
		"First 3, Count 6":                  func(m *gfx.Mesh) { m.Parts[0].First = 3 },
		"First -3":                          func(m *gfx.Mesh) { m.Parts[0].First = -3 },
		"range of Parts[0]":                 func(m *gfx.Mesh) { m.Parts[0].First = math.MaxInt },
		"for Lines make it a multiple of 2": func(m *gfx.Mesh) { m.Parts[0] = gfx.Part{Count: 3, Topology: gfx.Lines} },
		"Parts[0].Topology is 9":            func(m *gfx.Mesh) { m.Parts[0].Topology = 9 },
		"Positions[2] is":                   func(m *gfx.Mesh) { m.Positions[2].Y = float32(math.Inf(1)) },
		"Normals[1] is":                     func(m *gfx.Mesh) { m.Normals[1].Z = nan },
	} {
		m := Quad()
		spoil(&m)
		if err := Complete(&m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestCompleteFillsWhatIsMissing(t *testing.T) {
	for _, scale := range []float32{1, 1e-15, 1e15} {
		spare := make([]geom.Vec3, 3)
		m := gfx.Mesh{Positions: []geom.Vec3{{}, {X: scale}, {Y: scale}}, Normals: spare[:0]}
		if err := Complete(&m); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(m.Indices, []uint32{0, 1, 2}) || !slices.Equal(m.Parts, []gfx.Part{{Count: 3}}) ||
			m.Normals[1] != geom.V3(0, 0, 1) {
			t.Errorf("at scale %v got %+v", scale, m)
		}
		if spare[0] != (geom.Vec3{}) {
			t.Error("the caller's memory was written")
		}
	}
}

func TestCompleteAcceptsAnEmptyMesh(t *testing.T) {
	for _, m := range []gfx.Mesh{{}, {Parts: []gfx.Part{{}}}} {
		if err := Complete(&m); err != nil || m.TriangleCount() != 0 {
			t.Errorf("got %+v, %v", m, err)
		}
	}
}

func TestSmoothNormalsOfASphere(t *testing.T) {
	m := Sphere()
	m.Normals = nil
	m.Positions = append(m.Positions, geom.Up()) // belongs to no triangle
	m.UVs, m.Tangents = nil, nil
	if err := Complete(&m); err != nil {
		t.Fatal(err)
	}
	for i, n := range m.Normals {
		if n.Dot(m.Positions[i].Normalize()) < 0.99 || geom.Abs(n.Len()-1) > 1e-6 {
			t.Fatalf("normal %v at %v", n, m.Positions[i])
		}
	}
}

func TestFlatNormals(t *testing.T) {
	// A cube whose faces share its eight corners.
	cube := Cube()
	m := gfx.Mesh{Parts: cube.Parts}
	for _, i := range cube.Indices {
		if !slices.Contains(m.Positions, cube.Positions[i]) {
			m.Positions = append(m.Positions, cube.Positions[i])
		}
		m.Indices = append(m.Indices, uint32(slices.Index(m.Positions, cube.Positions[i])))
	}
	FlatNormals(&m)
	if len(m.Positions) != 24 {
		t.Errorf("%d vertices, want 24", len(m.Positions))
	}
	for corner, i := range m.Indices {
		if j := cube.Indices[corner]; m.Positions[i] != cube.Positions[j] || m.Normals[i] != cube.Normals[j] {
			t.Fatalf("corner %d is at %v and faces %v", corner, m.Positions[i], m.Normals[i])
		}
	}
}

func TestFlatNormalsFollowMorphs(t *testing.T) {
	m := Quad()
	m.Morphs = []gfx.Morph{{Positions: []geom.Vec3{{Z: 1}, {}, {}, {}}}}
	before := m
	FlatNormals(&m)
	for corner, want := range map[int]geom.Vec3{0: geom.V3(1, -1, 1).Normalize(), 5: geom.V3(0, 0, 1)} {
		i := m.Indices[corner]
		if got := m.Normals[i].Add(m.Morphs[0].Normals[i]); got.Dist(want) > 1e-6 {
			t.Errorf("corner %d faces %v when morphed, want %v", corner, got, want)
		}
	}
	if !reflect.DeepEqual(before.Indices, Quad().Indices) || before.Morphs[0].Normals != nil {
		t.Error("the caller's memory was written")
	}
}

func terrain() gfx.Mesh {
	var m gfx.Mesh
	addGrid(&m, geom.Vec3{}, geom.Right(), geom.Forward(), 256)
	return onePart(m)
}

func BenchmarkComplete(b *testing.B) {
	source := terrain()
	for b.Loop() {
		if err := Complete(&gfx.Mesh{Positions: source.Positions, Indices: source.Indices}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*source.TriangleCount()), "ns/triangle")
}
