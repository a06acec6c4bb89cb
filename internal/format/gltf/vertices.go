package gltf

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/meshgen"
)

// buildGroup returns a group as a complete mesh with one part for each primitive.
func (r *reader) buildGroup(g *group) gfx.Mesh {
	m := gfx.Mesh{Indices: make([]uint32, 0, g.corners)}
	for _, p := range g.primitives {
		must(r.ctx.Err())
		m.Parts = append(m.Parts, gfx.Part{First: len(m.Indices), Count: p.corners, Topology: p.mode.topology()})
		m.Indices = p.appendIndices(m.Indices, g.position.count)
	}
	used := renumber(m.Indices)
	m.Positions = as[geom.Vec3](g.position.finiteFloats(g.position.ref, used, 3))
	m.Normals, m.Tangents = as[geom.Vec3](r.mended(g.normal, used, 3)), as[geom.Vec4](r.mended(g.tangent, used, 4))
	m.UVs, m.UVs2 = as[geom.Vec2](r.mended(g.uvs[0], used, 2)), as[geom.Vec2](r.mended(g.uvs[1], used, 2))
	m.Colors = r.readColors(g.color, used)
	m.Joints, m.Weights = r.readInfluences(g.influences, used)
	for _, t := range g.targets {
		morph := gfx.Morph{Positions: as[geom.Vec3](r.mended(t[0], used, 3))}
		if m.Normals != nil {
			morph.Normals = as[geom.Vec3](r.mended(t[1], used, 3))
		}
		if m.Tangents != nil {
			morph.Tangents = as[geom.Vec3](r.mended(t[2], used, 3))
		}
		m.Morphs = append(m.Morphs, morph)
	}

	if m.Normals == nil {
		meshgen.FlatNormals(&m)
	} else if bad := repairNormals(&m); bad > 0 {
		r.warn(g.normal.ref, "%d normals have no length, and are made from the triangles", bad)
	}
	must(r.ctx.Err())
	// Some writers fill the list with zeros when they have no tangents.
	if bad := repairTangents(m.Tangents, m.Normals); g.needsTangents && bad == len(m.Tangents) {
		meshgen.Tangents(&m, g.secondUV)
	}
	return m
}

// mended returns an attribute's numbers, or nil if it is absent, with 0 in place of any that is not finite.
func (r *reader) mended(a attribute, used selection, width int) []float32 {
	if a.accessor == nil {
		return nil
	}
	must(r.ctx.Err())
	numbers, bad := a.floats(used, width), 0
	for i, v := range numbers {
		if !isFinite(v) {
			numbers[i] = 0
			bad++
		}
	}
	if bad > 0 {
		r.warn(a.ref, "%d numbers are NaN or infinite, and are read as 0", bad)
	}
	return numbers
}

func (r *reader) readColors(a attribute, used selection) []geom.Color {
	if a.accessor == nil {
		return nil
	}
	colors := as[geom.Color](r.mended(attribute{a.asFractions(), a.ref}, used, 4))
	for i := 0; i < len(colors) && a.rows == 3; i++ {
		colors[i].A = 1
	}
	return colors
}

// direction returns v at length 1, or zero. One that is near enough keeps its exact numbers.
func direction(v geom.Vec3) geom.Vec3 {
	if square := v.Dot(v); square > 1-1e-5 && square < 1+1e-5 {
		return v
	}
	return meshgen.Unit(v, geom.Vec3{})
}

// repairNormals brings m's normals to length 1, and returns how many had to be made from the triangles.
func repairNormals(m *gfx.Mesh) (bad int) {
	smooth := gfx.Mesh{Positions: m.Positions, Indices: m.Indices, Parts: m.Parts}
	for i, n := range m.Normals {
		if m.Normals[i] = direction(n); m.Normals[i] == (geom.Vec3{}) {
			if bad++; bad == 1 {
				must(meshgen.Complete(&smooth))
			}
			m.Normals[i] = smooth.Normals[i]
		}
	}
	return bad
}

// repairTangents brings tangents to length 1 with a W of 1 or -1, and returns how many had no direction.
func repairTangents(tangents []geom.Vec4, normals []geom.Vec3) (bad int) {
	for i, t := range tangents {
		v, w := direction(t.XYZ()), float32(1)
		if v == (geom.Vec3{}) {
			v = normals[i].Perpendicular()
			bad++
		}
		if t.W < 0 {
			w = -1
		}
		tangents[i] = geom.V4(v.X, v.Y, v.Z, w)
	}
	return bad
}

// readInfluences returns each vertex's four strongest joints, strongest first, with weights that sum to 1.
// A vertex with no weight follows joint 0. The index beside a weight of 0 is often junk, and is not looked at.
func (r *reader) readInfluences(sets [][2]attribute, used selection) ([][4]uint16, []geom.Vec4) {
	if len(sets) == 0 {
		return nil, nil
	}
	joints, weights := make([][4]uint16, used.count), make([]float32, 4*used.count)
	for _, set := range sets {
		indices := set[0].floats(used, 4)
		for i, weight := range r.mended(attribute{set[1].asFractions(), set[1].ref}, used, 4) {
			if weight <= 0 {
				continue
			}
			if joint := float64(indices[i]); joint < 0 || joint > math.MaxUint16 || joint != math.Trunc(joint) {
				set[0].ref.fail("element %d of %s holds %v, which is no joint index", used.element(i/4),
					set[0].at.path(), joint)
			}
			joint, strongest := uint16(indices[i]), weights[i&^3:][:4]
			for slot := range strongest {
				if weight > strongest[slot] {
					strongest[slot], weight = weight, strongest[slot]
					joints[i/4][slot], joint = joint, joints[i/4][slot]
				}
			}
		}
	}
	vectors := as[geom.Vec4](weights)
	for i, w := range vectors {
		if vectors[i] = (geom.Vec4{X: 1}); w.X > 0 {
			y, z, last := w.Y/w.X, w.Z/w.X, w.W/w.X // relative to the largest, so the sum can't overflow
			sum := 1 + y + z + last
			vectors[i] = geom.V4(1/sum, y/sum, z/sum, last/sum)
		}
	}
	return joints, vectors
}
