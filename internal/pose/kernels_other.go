//go:build !amd64

package pose

import "github.com/kodiak3d/kodiak/geom"

func slerpNear(locals *Local, lanes []lane, key int, s *series) int {
	return slerpNearGo(locals, lanes, key, s)
}

func lerp(locals *Local, lanes []lane, key int, share float32) { lerpGo(locals, lanes, key, share) }

func blend(into, from []Local, share float32) { blendGo(into, from, share) }

func chain(matrices []geom.Affine, locals []Local, parents []int32) {
	chainGo(matrices, locals, parents)
}

func bind(joints, matrices []geom.Affine, slots []int32, inverse []geom.Affine) {
	bindGo(joints, matrices, slots, inverse)
}

func enclose(joints []geom.Affine, cells []cell, slack float32) geom.Box {
	return encloseGo(joints, cells, slack)
}
