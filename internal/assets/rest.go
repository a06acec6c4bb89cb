package assets

import (
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
)

// placement is one appearance of a mesh.
type placement struct {
	mesh    int
	matrix  geom.Affine   // for a skinned mesh, that of its first joint
	joints  []geom.Affine // nil unless it is skinned
	weights []float32     // the node's own, for the morph targets
}

// placements returns where the file's meshes are drawn at rest, up to a limit.
func (f *modelFile) placements(limit int) (placed []placement) {
	rest := f.Rest()
	for node, matrix := range f.Model.Placements() {
		p := placement{f.NodeMesh[node], matrix, rest.Joints(node), f.Model.Nodes[node].MorphWeights}
		if len(p.joints) > 0 {
			p.matrix = p.joints[0]
		}
		if p.mesh != model.None {
			if placed = append(placed, p); len(placed) == limit {
				break
			}
		}
	}
	return placed
}

// asItIs reports whether the mesh looks here as it does alone.
func (p *placement) asItIs(mesh *gfx.Mesh) bool {
	for i, morph := range mesh.Morphs {
		if p.weight(mesh, i) != morph.Weight {
			return false
		}
	}
	if len(p.joints) == 0 {
		return p.matrix == geom.IdentityAffine()
	}
	const rounding = 1e-3 // a joint is the product of a long chain and its inverse
	size := mesh.Bounds().Size().Len()
	return !slices.ContainsFunc(p.joints, func(joint geom.Affine) bool {
		x, y, z := joint.Axes()
		bent := max(x.Dist(geom.V3(1, 0, 0)), y.Dist(geom.V3(0, 1, 0)), z.Dist(geom.V3(0, 0, 1)))
		return bent > rounding || joint.Translation().Len() > rounding*size
	})
}

func (p *placement) weight(mesh *gfx.Mesh, target int) float32 {
	if target < len(p.weights) {
		return p.weights[target]
	}
	return mesh.Morphs[target].Weight
}

// morph applies from's targets to its copy, which starts at vertex base of to.
func (p *placement) morph(to, from *gfx.Mesh, base int) {
	for target, morph := range from.Morphs {
		weight := p.weight(from, target)
		if weight == 0 {
			continue
		}
		for i, offset := range morph.Positions {
			to.Positions[base+i] = to.Positions[base+i].Add(offset.Scale(weight))
		}
		for i, offset := range morph.Normals {
			to.Normals[base+i] = to.Normals[base+i].Add(offset.Scale(weight))
		}
	}
}

// skin returns the transform of one vertex of a skinned mesh.
func (p *placement) skin(mesh *gfx.Mesh, vertex int) (sum geom.Affine) {
	w := mesh.Weights[vertex]
	for k, weight := range [...]float32{w.X, w.Y, w.Z, w.W} {
		for i := 0; weight > 0 && i < len(sum); i++ {
			sum[i] += weight * p.joints[mesh.Joints[vertex][k]][i]
		}
	}
	return sum
}
