package anim_test

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

// This file poses a model as the glTF 2.0 specification says, in the plainest way, and shares no code with the engine.

func referenceSample(t gfx.Track, time float64) []float64 {
	cubic, width := t.Interpolation == gfx.InterpolateCubic, len(t.Values)/len(t.Times)
	if cubic {
		width /= 3
	}
	part := func(key, which int) (v []float64) { // of a cubic key: 0 in-tangent, 1 value, 2 out-tangent
		if cubic {
			key = 3*key + which
		}
		for _, n := range t.Values[key*width:][:width] {
			v = append(v, float64(n))
		}
		return v
	}
	k := 0
	for k+1 < len(t.Times) && float64(t.Times[k+1]) <= time {
		k++
	}
	if k+1 == len(t.Times) || time <= float64(t.Times[0]) || t.Interpolation == gfx.InterpolateStep {
		return part(k, 1)
	}
	span := float64(t.Times[k+1] - t.Times[k])
	u, a, b := (time-float64(t.Times[k]))/span, part(k, 1), part(k+1, 1)
	wa, wb := 1-u, u
	if cubic {
		wa, wb = 2*u*u*u-3*u*u+1, -2*u*u*u+3*u*u
	} else if t.Property == gfx.AnimateRotation {
		dot := a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3]
		if angle := math.Acos(min(math.Abs(dot), 1)); angle > 1e-6 {
			wa, wb = math.Sin(angle*(1-u))/math.Sin(angle), math.Sin(angle*u)/math.Sin(angle)
		}
		wb = math.Copysign(wb, dot)
	}
	for i := range a {
		if a[i] = wa*a[i] + wb*b[i]; cubic {
			a[i] += span*(u*u*u-2*u*u+u)*part(k, 2)[i] + span*(u*u*u-u*u)*part(k+1, 0)[i]
		}
	}
	return a
}

// referencePose returns each node's global transform and morph weights. A nil clip gives the rest pose.
func referencePose(m *gfx.Model, clip *gfx.Clip, time float32) (globals []geom.Affine, weights [][]float32) {
	for i, node := range m.Nodes {
		local, morphs := node.Pose, node.MorphWeights
		for j := 0; clip != nil && j < len(clip.Tracks); j++ {
			if clip.Tracks[j].Node != i {
				continue
			}
			var v []float32
			for _, n := range referenceSample(clip.Tracks[j], float64(time)) {
				v = append(v, float32(n))
			}
			switch clip.Tracks[j].Property {
			case gfx.AnimatePosition:
				local.Position = geom.V3(v[0], v[1], v[2])
			case gfx.AnimateRotation:
				local.Rotation = geom.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]}.Normalize()
			case gfx.AnimateScale:
				local.Scale = geom.V3(v[0], v[1], v[2])
			case gfx.AnimateMorphs:
				morphs = v
			}
		}
		global := local.Matrix()
		if node.Parent >= 0 {
			global = globals[node.Parent].Mul(global)
		}
		globals, weights = append(globals, global), append(weights, morphs)
	}
	return globals, weights
}

// referenceMeshes returns a rigid mesh, in the model's space, for each node that has a mesh.
func referenceMeshes(m *gfx.Model, clip *gfx.Clip, time float32) (meshes []gfx.Mesh) {
	globals, weights := referencePose(m, clip, time)
	for i, node := range m.Nodes {
		from := node.Mesh.Get()
		if from == nil {
			continue
		}
		to := gfx.Mesh{Indices: from.Indices, Parts: from.Parts, UVs: from.UVs, Colors: from.Colors}
		for v, p := range from.Positions {
			n := from.Normals[v]
			for target, morph := range from.Morphs {
				weight := morph.Weight
				if target < len(weights[i]) {
					weight = weights[i][target]
				}
				if len(morph.Positions) > 0 {
					p = p.Add(morph.Positions[v].Scale(weight))
				}
				if len(morph.Normals) > 0 {
					n = n.Add(morph.Normals[v].Scale(weight))
				}
			}
			matrix := globals[i]
			if node.Skeleton >= 0 && len(from.Joints) > 0 {
				matrix = referenceSkin(&m.Skeletons[node.Skeleton], globals, from.Joints[v], from.Weights[v])
			}
			inverse, _ := matrix.Inverse()
			x, y, z := inverse.Axes()
			to.Positions = append(to.Positions, matrix.Point(p))
			to.Normals = append(to.Normals, geom.V3(x.Dot(n), y.Dot(n), z.Dot(n)).Normalize())
		}
		meshes = append(meshes, to)
	}
	return meshes
}

func referenceSkin(s *gfx.Skeleton, globals []geom.Affine, joints [4]uint16, w geom.Vec4) (sum geom.Affine) {
	for k, weight := range []float32{w.X, w.Y, w.Z, w.W} {
		for i, n := range globals[s.Joints[joints[k]]].Mul(s.InverseBind[joints[k]]) {
			sum[i] += weight * n
		}
	}
	return sum
}
