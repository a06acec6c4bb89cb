package meshgen

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

// Unit returns v at length 1 however small or large it is, or fallback if v is zero or not finite.
func Unit(v, fallback geom.Vec3) geom.Vec3 {
	x, y, z := float64(v.X), float64(v.Y), float64(v.Z)
	square := x*x + y*y + z*z
	if square > 0 && square <= math.MaxFloat64 {
		s := 1 / math.Sqrt(square)
		return geom.V3(float32(x*s), float32(y*s), float32(z*s))
	}
	return fallback
}

// areaNormal returns a triangle's normal, at a length of twice its area.
func areaNormal(a, b, c geom.Vec3) geom.Vec3 { return b.Sub(a).Cross(c.Sub(a)) }

// triangles returns p's range of indices if it holds triangles.
func triangles(indices []uint32, p gfx.Part) []uint32 {
	if p.Topology != gfx.Triangles {
		return nil
	}
	return indices[p.First : p.First+p.Count]
}

// smoothNormals averages the triangles at each vertex by area. Vertices are not merged by position, so a mesh
// makes a hard edge by repeating them. A vertex of no triangle points up.
func smoothNormals(m *gfx.Mesh) []geom.Vec3 {
	positions := m.Positions
	normals := make([]geom.Vec3, len(positions))
	for _, p := range m.Parts {
		for t := triangles(m.Indices, p); len(t) >= 3; t = t[3:] {
			a, b, c := t[0], t[1], t[2]
			n := positions[b].Sub(positions[a]).Cross(positions[c].Sub(positions[a]))
			normals[a] = normals[a].Add(n)
			normals[b] = normals[b].Add(n)
			normals[c] = normals[c].Add(n)
		}
	}
	for i, n := range normals {
		normals[i] = Unit(n, geom.Up())
	}
	return normals
}

// FlatNormals gives each triangle of a valid mesh its own normal, in every morph target too, and drops the
// tangents. Vertices are repeated as needed and unused ones are dropped; those of lines and points face up.
// The mesh needs Indices, and Parts that cover them without overlapping. The slices that m came with are not written.
func FlatNormals(m *gfx.Mesh) {
	var sources []uint32 // the old vertex of each new one
	var normals []geom.Vec3
	indices := make([]uint32, len(m.Indices))
	latest := make([]uint32, len(m.Positions)) // each old vertex's last copy, plus 1
	for _, p := range m.Parts {
		normal := geom.Up()
		// Triangles that lie in one plane at rest may part when they are morphed.
		share := p.Topology != gfx.Triangles || len(m.Morphs) == 0
		for i := range p.Count {
			corner := m.Indices[p.First+i:]
			if p.Topology == gfx.Triangles && i%3 == 0 {
				normal = Unit(areaNormal(m.Positions[corner[0]], m.Positions[corner[1]], m.Positions[corner[2]]), geom.Up())
			}
			old := corner[0]
			if !share || latest[old] == 0 || normals[latest[old]-1] != normal {
				sources, normals = append(sources, old), append(normals, normal)
				latest[old] = uint32(len(sources))
			}
			indices[p.First+i] = latest[old] - 1
		}
	}
	m.Normals, m.Tangents = nil, nil
	selectVertices(m, sources)
	m.Indices, m.Normals = indices, normals
	for i := range m.Morphs {
		t := &m.Morphs[i]
		t.Normals, t.Tangents = flatOffsets(m, t.Positions), nil
	}
}

// flatOffsets returns how m's flat normals change when its vertices are moved by offsets.
func flatOffsets(m *gfx.Mesh, offsets []geom.Vec3) []geom.Vec3 {
	if len(offsets) == 0 {
		return nil
	}
	moved := func(i uint32) geom.Vec3 { return m.Positions[i].Add(offsets[i]) }
	changes := make([]geom.Vec3, len(offsets))
	for _, p := range m.Parts {
		for t := triangles(m.Indices, p); len(t) >= 3; t = t[3:] {
			rest := m.Normals[t[0]]
			change := Unit(areaNormal(moved(t[0]), moved(t[1]), moved(t[2])), rest).Sub(rest)
			changes[t[0]], changes[t[1]], changes[t[2]] = change, change, change
		}
	}
	return changes
}
