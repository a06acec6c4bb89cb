package gltf

import (
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
)

func (r *reader) buildMeshes(plans []*meshPlan) {
	var total, done float64
	for _, plan := range plans {
		total += plan.bytes
	}
	for _, plan := range plans {
		if len(plan.groups) == 0 {
			continue
		}
		plan.index, r.out.Meshes = len(r.out.Meshes), append(r.out.Meshes, r.buildMesh(plan))
		done += plan.bytes
		r.src.Progress(float32(0.1 + 0.8*done/total))
	}
}

func (r *reader) buildMesh(plan *meshPlan) model.Mesh {
	pieces, first := make([]gfx.Mesh, len(plan.groups)), 0
	for i, g := range plan.groups {
		pieces[i] = r.buildGroup(g)
		for n, p := range g.primitives {
			p.part = pieces[i].Parts[n]
			p.part.First += first
		}
		first += len(pieces[i].Indices)
	}
	out := model.Mesh{Name: plan.at.field("name").string(""), Mesh: merge(pieces, plan.morphs)}
	m := &out.Mesh
	m.Parts = nil
	for _, p := range plan.primitives {
		m.Parts, out.PartMaterial = append(m.Parts, p.part), append(out.PartMaterial, p.material)
	}
	for _, joints := range m.Joints {
		plan.joints = max(plan.joints, 1+int(slices.Max(joints[:])))
	}
	for i, weight := range r.morphWeights(plan.at.field("weights"), plan.morphs) {
		m.Morphs[i].Weight = weight
	}
	for i, name := range targetNames(plan.at) {
		if i < len(m.Morphs) && name.raw()[0] == '"' {
			m.Morphs[i].Name = name.string("")
		}
	}
	return out
}

// morphWeights returns a weight for each of count morph targets, or nil if v gives none.
func (r *reader) morphWeights(v value, count int) []float32 {
	items := v.items()
	if len(items) == 0 {
		return nil
	}
	if len(items) != count {
		r.warn(v, "there are %d weights for %d morph targets", len(items), count)
	}
	r.spend(v, count, 4)
	weights := make([]float32, count)
	for i, item := range items[:min(len(items), count)] {
		weights[i] = item.float(0)
	}
	return weights
}

// targetNames returns the names of a mesh's morph targets. By custom they are in its extras or, from some writers,
// in those of its first primitive. Extras may be anything, so nothing in them is a fault.
func targetNames(mesh value) []value {
	for _, owner := range [...]value{mesh, mesh.field("primitives").items()[0]} {
		if extras := owner.field("extras"); extras.exists() && extras.raw()[0] == '{' {
			if names := extras.field("targetNames"); names.exists() && names.raw()[0] == '[' {
				return names.items()
			}
		}
	}
	return nil
}

// merge joins meshes, all but their Parts. A list that only some have is filled with values that change nothing.
func merge(pieces []gfx.Mesh, morphs int) gfx.Mesh {
	if len(pieces) == 1 {
		return pieces[0]
	}
	m := gfx.Mesh{
		Positions: join(pieces, geom.Vec3{}, func(m *gfx.Mesh) []geom.Vec3 { return m.Positions }),
		Normals:   join(pieces, geom.Up(), func(m *gfx.Mesh) []geom.Vec3 { return m.Normals }),
		Tangents:  join(pieces, geom.Vec4{}, func(m *gfx.Mesh) []geom.Vec4 { return m.Tangents }),
		UVs:       join(pieces, geom.Vec2{}, func(m *gfx.Mesh) []geom.Vec2 { return m.UVs }),
		UVs2:      join(pieces, geom.Vec2{}, func(m *gfx.Mesh) []geom.Vec2 { return m.UVs2 }),
		Colors:    join(pieces, geom.White(), func(m *gfx.Mesh) []geom.Color { return m.Colors }),
		Joints:    join(pieces, [4]uint16{}, func(m *gfx.Mesh) [][4]uint16 { return m.Joints }),
		Weights:   join(pieces, geom.Vec4{X: 1}, func(m *gfx.Mesh) []geom.Vec4 { return m.Weights }),
	}
	repairTangents(m.Tangents, m.Normals)
	for i := range morphs {
		target := func(m *gfx.Mesh) gfx.Morph {
			if i < len(m.Morphs) {
				return m.Morphs[i]
			}
			return gfx.Morph{}
		}
		m.Morphs = append(m.Morphs, gfx.Morph{
			Positions: join(pieces, geom.Vec3{}, func(m *gfx.Mesh) []geom.Vec3 { return target(m).Positions }),
			Normals:   join(pieces, geom.Vec3{}, func(m *gfx.Mesh) []geom.Vec3 { return target(m).Normals }),
			Tangents:  join(pieces, geom.Vec3{}, func(m *gfx.Mesh) []geom.Vec3 { return target(m).Tangents }),
		})
	}
	indices, first := 0, uint32(0)
	for i := range pieces {
		indices += len(pieces[i].Indices)
	}
	m.Indices = make([]uint32, 0, indices)
	for i := range pieces {
		for _, index := range pieces[i].Indices {
			m.Indices = append(m.Indices, first+index)
		}
		first += uint32(len(pieces[i].Positions))
	}
	return m
}

// join returns one vertex list of all pieces, or nil if none has it.
func join[T any](pieces []gfx.Mesh, neutral T, list func(*gfx.Mesh) []T) []T {
	vertices, present := 0, false
	for i := range pieces {
		vertices, present = vertices+len(pieces[i].Positions), present || len(list(&pieces[i])) > 0
	}
	if !present {
		return nil
	}
	joined := make([]T, 0, vertices)
	for i := range pieces {
		own := list(&pieces[i])
		joined = append(joined, own...)
		for range len(pieces[i].Positions) - len(own) {
			joined = append(joined, neutral)
		}
	}
	return joined
}
