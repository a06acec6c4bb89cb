package pose

import (
	"unsafe"

	"github.com/kodiak3d/kodiak/geom"
)

// These are the inner loops in plain Go. Where they have twins in assembly, a test holds the two together.

// slerpNearGo interpolates lanes up to the first whose keys are too far apart for the series, and returns its index.
func slerpNearGo(locals *Local, lanes []lane, key int, s *series) int {
	for i, l := range lanes {
		keys := (*[2]geom.Quat)(unsafe.Add(unsafe.Pointer(l.values), 16*key))
		p, q := &keys[0], &keys[1]
		dot := p.Dot(*q)
		d := geom.Abs(dot) - 1
		if d < seriesReach-1 {
			return i
		}
		a, b := s[0][0]+d*(s[1][0]+d*(s[2][0]+d*s[3][0])), s[0][1]+d*(s[1][1]+d*(s[2][1]+d*s[3][1]))
		if dot < 0 {
			b = -b
		}
		*(*geom.Quat)(unsafe.Add(unsafe.Pointer(locals), l.offset)) = weigh(p, q, a, b)
	}
	return len(lanes)
}

func lerpGo(locals *Local, lanes []lane, key int, share float32) {
	for _, l := range lanes {
		keys := (*[2]geom.Vec3)(unsafe.Add(unsafe.Pointer(l.values), 12*key))
		*(*geom.Vec3)(unsafe.Add(unsafe.Pointer(locals), l.offset)) = keys[0].Lerp(keys[1], share)
	}
}

func weigh(p, q *geom.Quat, a, b float32) geom.Quat {
	return geom.Quat{X: a*p.X + b*q.X, Y: a*p.Y + b*q.Y, Z: a*p.Z + b*q.Z, W: a*p.W + b*q.W}
}

// blendGo moves each of into a share of the way to its twin in from, by the shorter way round.
func blendGo(into, from []Local, share float32) {
	from = from[:len(into)]
	for i := range into {
		p, q, b := &into[i], &from[i], share
		if p.Rotation.Dot(q.Rotation) < 0 {
			b = -b
		}
		p.Rotation = weigh(&p.Rotation, &q.Rotation, 1-share, b)
		p.Position, p.Scale = p.Position.Lerp(q.Position, share), p.Scale.Lerp(q.Scale, share)
	}
}

// chainGo writes each slot's transform into the model's space.
func chainGo(matrices []geom.Affine, locals []Local, parents []int32) {
	for i := range matrices {
		l := &locals[i]
		if matrices[i] = geom.TRS(l.Position, l.Rotation.Normalize(), l.Scale); parents[i] != None {
			matrices[i] = matrices[parents[i]].Mul(matrices[i])
		}
	}
}

func bindGo(joints, matrices []geom.Affine, slots []int32, inverse []geom.Affine) {
	for i := range joints {
		joints[i] = matrices[slots[i]].Mul(inverse[i])
	}
}

// encloseGo returns the box around cells that are grown by slack and moved by their joints.
func encloseGo(joints []geom.Affine, cells []cell, slack float32) geom.Box {
	box := geom.EmptyBox()
	for i := range cells {
		c := &cells[i]
		half := c.half.Add(geom.Splat(slack))
		box = box.Union(geom.Box{Min: c.center.Sub(half), Max: c.center.Add(half)}.Transform(joints[c.joint]))
	}
	return box
}
