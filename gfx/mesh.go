// Package gfx holds what can be drawn, as plain data: meshes, textures, materials, and models with their skeletons
// and clips. Package asset loads these from files and hands them to the GPU.
//
// A field shown as handle.Handle[T] is an asset.Handle[T].
package gfx

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/handle"
)

// Mesh is geometry. Only Positions is required; every other vertex list is empty or as long as Positions.
// Triangles face the side from which their corners run counter-clockwise.
type Mesh struct {
	Positions []geom.Vec3
	Normals   []geom.Vec3  // unit length; made from the triangles if empty
	Tangents  []geom.Vec4  // W is 1 or -1: the bitangent is W * normal x tangent, as in glTF
	UVs       []geom.Vec2  // (0, 0) is a texture's top left corner
	UVs2      []geom.Vec2  // a second set, for maps whose SecondUV is set
	Colors    []geom.Color // multiplies the material's colour
	Joints    [][4]uint16  // indices into a Skeleton's Joints
	Weights   []geom.Vec4  // how much each of those joints moves the vertex; they are scaled to sum to 1

	Indices []uint32 // if empty, the vertices are used in order
	Parts   []Part   // if empty, one part of triangles with the default material
	Morphs  []Morph
}

// Part is a range of a mesh's indices that is drawn with one material.
type Part struct {
	First, Count int
	Topology     Topology
	Material     handle.Handle[Material] // zero means the default material
}

// Topology says what a part's indices form.
type Topology uint8

// The topologies take three, two and one index for each shape.
const (
	Triangles Topology = iota
	Lines
	Points
)

// Morph is a morph target: offsets that are added to a mesh's vertices in proportion to a weight.
// Each list is empty or as long as the mesh's Positions.
type Morph struct {
	Name                         string
	Weight                       float32 // at rest
	Positions, Normals, Tangents []geom.Vec3
}

// TriangleCount returns the number of triangles in m.
func (m *Mesh) TriangleCount() int {
	if len(m.Parts) == 0 {
		if len(m.Indices) == 0 {
			return len(m.Positions) / 3
		}
		return len(m.Indices) / 3
	}
	n := 0
	for _, p := range m.Parts {
		if p.Topology == Triangles {
			n += p.Count / 3
		}
	}
	return n
}

// Bounds returns the smallest box around m's positions.
func (m *Mesh) Bounds() geom.Box {
	// Plain comparisons run several times as fast as min and max, which have to order NaN and -0.
	b := geom.EmptyBox()
	for _, p := range m.Positions {
		widen(&b.Min.X, &b.Max.X, p.X)
		widen(&b.Min.Y, &b.Max.Y, p.Y)
		widen(&b.Min.Z, &b.Max.Z, p.Z)
	}
	return b
}

func widen(lo, hi *float32, v float32) {
	if v < *lo {
		*lo = v
	}
	if v > *hi {
		*hi = v
	}
}
