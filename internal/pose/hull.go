package pose

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

// Hull is what it takes to bound a mesh in any pose without looking at its vertices.
type Hull struct {
	// Joints is how many a skeleton needs for this mesh, and 0 if the mesh has no skin.
	Joints int
	// Rest holds the weight of each morph target at rest.
	Rest []float32

	cells []cell
	whole geom.Box
	pulls []float32 // for each morph target, the farthest that it moves a vertex
}

// cell is the box, in the mesh's space, around the vertices that one joint moves.
type cell struct {
	center geom.Vec3
	joint  uint32
	half   geom.Vec3
	_      float32
}

// NewHull returns the hull of a complete mesh, or nil if nothing can bend that.
func NewHull(m *gfx.Mesh) *Hull {
	if len(m.Joints) == 0 && len(m.Morphs) == 0 {
		return nil
	}
	h := &Hull{whole: m.Bounds()}
	for _, morph := range m.Morphs {
		var pull float32
		for _, offset := range morph.Positions {
			pull = max(pull, offset.Dot(offset))
		}
		h.Rest, h.pulls = append(h.Rest, morph.Weight), append(h.pulls, geom.Sqrt(pull))
	}
	var boxes []geom.Box
	for i, joints := range m.Joints {
		for k, weight := range weightsOf(m, i) {
			for int(joints[k]) >= len(boxes) {
				boxes = append(boxes, geom.EmptyBox())
			}
			if weight > 0 {
				boxes[joints[k]] = boxes[joints[k]].Include(m.Positions[i])
			}
		}
	}
	h.Joints = len(boxes)
	for joint, box := range boxes {
		if !box.Empty() {
			h.cells = append(h.cells, cell{center: box.Center(), joint: uint32(joint), half: box.Size().Scale(0.5)})
		}
	}
	return h
}

func weightsOf(m *gfx.Mesh, vertex int) [4]float32 {
	w := m.Weights[vertex]
	return [4]float32{w.X, w.Y, w.Z, w.W}
}

// Weight returns the weight of a morph target: the given one if that is there and finite, or else that at rest.
func (h *Hull) Weight(given []float32, target int) float32 {
	if target < len(given) && given[target]*0 == 0 {
		return given[target]
	}
	return h.Rest[target]
}

// Slack returns the farthest that the morph targets move any vertex with the given weights.
func (h *Hull) Slack(weights []float32) (slack float32) {
	for i, pull := range h.pulls {
		slack += pull * geom.Abs(h.Weight(weights, i))
	}
	return slack
}

// Bounds returns a box around the mesh, bent by joints unless there are none. A skinned vertex is a mean of the
// places that its joints take it to, so it stays in the box around their cells.
func (h *Hull) Bounds(joints []geom.Affine, slack float32) geom.Box {
	if len(joints) == 0 || h.Joints == 0 {
		return geom.Box{Min: h.whole.Min.Sub(geom.Splat(slack)), Max: h.whole.Max.Add(geom.Splat(slack))}
	}
	return enclose(joints[:h.Joints], h.cells, slack)
}

// Bend appends the positions of the hull's mesh as the shaders compute them: morphed, and then skinned if there are
// joints.
func (h *Hull) Bend(to []geom.Vec3, m *gfx.Mesh, weights []float32, joints []geom.Affine) []geom.Vec3 {
	to = append(to, m.Positions...)
	bent := to[len(to)-len(m.Positions):]
	for target, morph := range m.Morphs {
		weight := h.Weight(weights, target)
		for i, offset := range morph.Positions {
			bent[i] = bent[i].Add(offset.Scale(weight))
		}
	}
	for i := 0; len(joints) > 0 && i < len(m.Joints); i++ {
		var sum geom.Vec3
		for k, weight := range weightsOf(m, i) {
			sum = sum.Add(joints[m.Joints[i][k]].Point(bent[i]).Scale(weight))
		}
		bent[i] = sum
	}
	return to
}
