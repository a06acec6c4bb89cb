package meshgen

import (
	"math"
	"reflect"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

var shapes = []struct {
	name         string
	make         func() gfx.Mesh
	size         geom.Vec3
	volume, area float64
	tolerance    float64 // flat facets lie inside a round shape
}{
	{"cube", Cube, geom.V3(1, 1, 1), 1, 6, 1e-6},
	{"quad", Quad, geom.V3(1, 1, 0), 0, 1, 1e-6},
	{"plane", Plane, geom.V3(10, 0, 10), 0, 100, 1e-6},
	{"sphere", Sphere, geom.V3(1, 1, 1), math.Pi / 6, math.Pi, 0.02},
	{"capsule", Capsule, geom.V3(1, 2, 1), math.Pi/6 + math.Pi/4, 2 * math.Pi, 0.02},
	{"cylinder", Cylinder, geom.V3(1, 2, 1), math.Pi / 2, 2.5 * math.Pi, 0.01},
}

func TestShapesHaveTheirSizeAndFaceOutward(t *testing.T) {
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) {
			m := shape.make()
			if err := Complete(&m); err != nil || !reflect.DeepEqual(m, shape.make()) {
				t.Fatalf("not complete as made; error %v", err)
			}
			if b := m.Bounds(); b.Size() != shape.size || b.Center() != (geom.Vec3{}) {
				t.Errorf("bounds %v, want size %v around the origin", b, shape.size)
			}
			var volume, area float64
			edges := map[[2]geom.Vec3]int{}
			for tri := m.Indices; len(tri) > 0; tri = tri[3:] {
				a, b, c := m.Positions[tri[0]], m.Positions[tri[1]], m.Positions[tri[2]]
				face := areaNormal(a, b, c)
				volume += float64(a.Dot(face)) / 6
				area += float64(face.Len()) / 2
				for i, v := range tri[:3] {
					if n := m.Normals[v]; n.Dot(face.Normalize()) < 0.98 || geom.Abs(n.Len()-1) > 1e-6 {
						t.Fatalf("vertex %d has normal %v on a face toward %v", v, n, face.Normalize())
					}
					edges[[2]geom.Vec3{m.Positions[v], m.Positions[tri[(i+1)%3]]}]++
				}
			}
			if math.Abs(volume-shape.volume) > shape.tolerance*shape.volume ||
				math.Abs(area/shape.area-1) > shape.tolerance {
				t.Errorf("volume %v and area %v, want %v and %v", volume, area, shape.volume, shape.area)
			}
			for e, n := range edges {
				if shape.volume > 0 && (n != 1 || edges[[2]geom.Vec3{e[1], e[0]}] != 1) {
					t.Fatalf("the surface is open at edge %v", e)
				}
			}
		})
	}
}

func TestShapesShowTheirTextureUnmirrored(t *testing.T) {
	for _, shape := range shapes {
		m, derived := shape.make(), shape.make()
		Tangents(&derived, false)
		if len(derived.Positions) != len(m.Positions) {
			t.Fatalf("%s: some triangles are mirrored", shape.name)
		}
		for i, want := range derived.Tangents {
			if got := m.Tangents[i]; got.W != 1 || want.W != 1 || got.XYZ().Dot(want.XYZ()) < 0.99 {
				t.Fatalf("%s: vertex %d has tangent %v, but its UVs give %v", shape.name, i, got, want)
			}
			if uv := m.UVs[i]; min(uv.X, uv.Y) < 0 || max(uv.X, uv.Y) > 1 {
				t.Fatalf("%s: vertex %d has UV %v", shape.name, i, uv)
			}
		}
	}
}

func TestFlatShapesFaceTheirWay(t *testing.T) {
	if q := Quad(); q.Normals[0] != geom.V3(0, 0, 1) || q.Positions[0] != geom.V3(-0.5, 0.5, 0) ||
		q.UVs[0] != geom.V2(0, 0) {
		t.Errorf("the quad does not show its texture upright toward +Z: %+v", q)
	}
	if n := Plane().Normals[0]; n != geom.Up() {
		t.Errorf("the plane faces %v", n)
	}
	if n := len(Cube().Positions); n != 24 {
		t.Errorf("the cube has %d vertices", n)
	}
}
