package pose

import "github.com/kodiak3d/kodiak/geom"

// These are the functions of kernels.go in SSE2, which every amd64 processor has and rounds alike. They check no
// index: the first slice gives the count, and the callers have cut the others to fit.

//go:noescape
func slerpNear(locals *Local, lanes []lane, key int, s *series) int

//go:noescape
func lerp(locals *Local, lanes []lane, key int, share float32)

//go:noescape
func blend(into, from []Local, share float32)

//go:noescape
func chain(matrices []geom.Affine, locals []Local, parents []int32)

//go:noescape
func bind(joints, matrices []geom.Affine, slots []int32, inverse []geom.Affine)

//go:noescape
func encloseInto(corners *[2]geom.Vec4, joints []geom.Affine, cells []cell, slack float32)

func enclose(joints []geom.Affine, cells []cell, slack float32) geom.Box {
	empty := geom.EmptyBox()
	corners := [2]geom.Vec4{geom.V4(empty.Min.X, empty.Min.Y, empty.Min.Z, 0), geom.V4(empty.Max.X, empty.Max.Y, empty.Max.Z, 0)}
	encloseInto(&corners, joints, cells, slack)
	return geom.Box{Min: corners[0].XYZ(), Max: corners[1].XYZ()}
}
