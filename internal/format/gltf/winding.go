package gltf

import (
	"slices"

	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
)

// rewindSkins turns the triangles of skinned meshes that go round clockwise because their nodes are mirrored, as those
// of a mirrored armature from Blender do. In glTF such a node has no say in where its mesh goes, but still decides
// which side is the front. From here on only the joints count.
func (r *reader) rewindSkins() {
	rest, clockwise := r.out.Rest(), map[int]bool{}
	for node, mesh := range r.out.NodeMesh {
		if soFar, met := clockwise[mesh]; mesh != model.None && len(r.out.Model.Skeletons) > 0 {
			clockwise[mesh] = (soFar || !met) && rest.MirroredAlone(node)
		}
	}
	for i := range r.out.Meshes {
		if m := &r.out.Meshes[i].Mesh; clockwise[i] && opposesNormals(m) {
			m.Indices = slices.Clone(m.Indices)
			eachTriangle(m, func(t []uint32) { t[0], t[1] = t[1], t[0] })
		}
	}
}

// opposesNormals reports whether m's triangles, taken as anticlockwise, mostly face away from its normals.
func opposesNormals(m *gfx.Mesh) bool {
	var sum float64
	eachTriangle(m, func(t []uint32) {
		a, b, c := m.Positions[t[0]], m.Positions[t[1]], m.Positions[t[2]]
		sum += float64(b.Sub(a).Cross(c.Sub(a)).Dot(m.Normals[t[0]]))
	})
	return sum < 0
}

func eachTriangle(m *gfx.Mesh, visit func([]uint32)) {
	for _, part := range m.Parts {
		for i := part.First; part.Topology == gfx.Triangles && i+3 <= part.First+part.Count; i += 3 {
			visit(m.Indices[i : i+3])
		}
	}
}
