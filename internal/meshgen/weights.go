package meshgen

import (
	"fmt"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

func checkWeights(m *gfx.Mesh) error {
	for i, w := range m.Weights {
		if sum := w.X + w.Y + w.Z + w.W; sum*0 != 0 || min(w.X, w.Y, w.Z, w.W) < -1e-4 {
			return fmt.Errorf("the entry Weights[%d] is %v; each must be finite and not below 0", i, w)
		}
	}
	for i, morph := range m.Morphs {
		if morph.Weight*0 != 0 {
			return fmt.Errorf("the weight of Morphs[%d] is %v; it must be finite", i, morph.Weight)
		}
	}
	return nil
}

// normalizeWeights makes each vertex's weights sum to 1, in copies. One with no weight follows its first joint, and
// an index that has no weight becomes 0, so that it can't be out of range.
func normalizeWeights(m *gfx.Mesh) {
	m.Joints, m.Weights = slices.Clone(m.Joints), slices.Clone(m.Weights)
	for i, v := range m.Weights {
		w := [4]float32{max(v.X, 0), max(v.Y, 0), max(v.Z, 0), max(v.W, 0)}
		sum := w[0] + w[1] + w[2] + w[3]
		if sum == 0 {
			w[0], sum = 1, 1
		}
		for k := range w {
			if w[k] /= sum; w[k] == 0 {
				m.Joints[i][k] = 0
			}
		}
		m.Weights[i] = geom.V4(w[0], w[1], w[2], w[3])
	}
}
