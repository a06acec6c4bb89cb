// Package bvh holds bounding-volume hierarchies over numbered items: one that is built once, for the triangles of
// a mesh, and one that changes, for the shapes of a world. Searches allocate nothing, and any number may run at once.
package bvh

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
)

// node is a branch with the children a and b, or a leaf of -a items that are numbered from b on.
type node struct {
	box  geom.Box
	a, b int32
}

func (n *node) leaf() bool { return n.a < 0 }

// none is the index of no node.
const none = 0

// Index is a hierarchy that can be searched. The zero Index is empty.
type Index struct {
	nodes []node
	root  int32
}

// Bounds returns the box around all items.
func (x *Index) Bounds() geom.Box {
	if x.root == none {
		return geom.EmptyBox()
	}
	return x.nodes[x.root].box
}

// Overlap calls visit, until it returns false, for each item whose leaf overlaps box.
func (x *Index) Overlap(box *geom.Box, visit func(item int32) bool) {
	if x.root == none {
		return
	}
	var room [64]int32
	for stack := append(room[:0], x.root); len(stack) > 0; {
		n := &x.nodes[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		switch {
		case !Overlaps(&n.box, box):
		case n.leaf():
			for item := n.b; item < n.b-n.a; item++ {
				if !visit(item) {
					return
				}
			}
		default:
			stack = append(stack, n.b, n.a)
		}
	}
}

// Cast moves a box with the given half size along a ray, and calls visit for each item whose leaf it meets within
// reach, roughly from near to far. visit returns the reach from then on.
func (x *Index) Cast(ray geom.Ray, half geom.Vec3, reach float32, visit func(item int32, reach float32) float32) {
	if x.root == none {
		return
	}
	type entry struct{ node, distance int32 }
	var room [48]entry
	var s slabs
	s.aim(ray, half)
	limit, nodes := ordered(reach), x.nodes
	for stack := append(room[:0], entry{x.root, s.enter(&nodes[x.root].box)}); len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for at.distance <= limit {
			n := &nodes[at.node]
			if n.leaf() {
				for item := n.b; item < n.b-n.a; item++ {
					reach = visit(item, reach)
				}
				limit = ordered(reach)
				break
			}
			near, far := entry{n.a, s.enter(&nodes[n.a].box)}, entry{n.b, s.enter(&nodes[n.b].box)}
			if far.distance < near.distance {
				near, far = far, near
			}
			if at = near; far.distance <= limit {
				stack = append(stack, far)
			}
		}
	}
}

// ordered returns an integer that compares as v does, unless both sides are negative. The least of several integers
// is found with no branch, and with no care for NaN.
func ordered(v float32) int32 { return int32(math.Float32bits(v)) }

// slabs is a ray made ready for many boxes.
type slabs struct{ low, high, inverse geom.Vec3 }

func (s *slabs) aim(ray geom.Ray, half geom.Vec3) {
	invert := func(v float32) float32 {
		if geom.Abs(v) < 1e-18 {
			return 1e18
		}
		return 1 / v
	}
	// A little more than the rounding, so that a ray in the very plane between two boxes meets both.
	half = half.Add(ray.Origin.Abs().Scale(4e-7)).Add(geom.Splat(1e-6))
	s.low, s.high = ray.Origin.Add(half), ray.Origin.Sub(half)
	s.inverse = geom.V3(invert(ray.Direction.X), invert(ray.Direction.Y), invert(ray.Direction.Z))
}

// enter returns the ordered distance at which the ray enters b, or one beyond any if it never does.
func (s *slabs) enter(b *geom.Box) int32 {
	x0, x1 := ordered((b.Min.X-s.low.X)*s.inverse.X), ordered((b.Max.X-s.high.X)*s.inverse.X)
	y0, y1 := ordered((b.Min.Y-s.low.Y)*s.inverse.Y), ordered((b.Max.Y-s.high.Y)*s.inverse.Y)
	z0, z1 := ordered((b.Min.Z-s.low.Z)*s.inverse.Z), ordered((b.Max.Z-s.high.Z)*s.inverse.Z)
	in := max(min(x0, x1), min(y0, y1), min(z0, z1), 0)
	const rounding = 4 // in the last place
	if in-rounding > min(max(x0, x1), max(y0, y1), max(z0, z1)) {
		return math.MaxInt32
	}
	return in
}
