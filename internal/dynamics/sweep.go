package dynamics

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/bvh"
	"github.com/kodiak3d/kodiak/internal/collide"
)

// fast reports whether b's move in this step is long enough to take it into something, or through.
func (b *Body) fast() bool { return b.Dynamic() && b.move.Dot(b.move) > b.inner*b.inner/4 }

// sweepBodies cuts the move of each fast body short where it first hits something. It keeps its velocity, which
// the next step's contact deals with.
func (w *World) sweepBodies(worker, from, to int) {
	for _, b := range w.stepped[from:to] {
		if b.share, b.carried = 1, (vec{}); !b.fast() {
			continue
		}
		for s := b.shapes; s != nil; s = s.next {
			if s.weighs() {
				w.sweepShape(s, &w.workers[worker].scratch)
			}
		}
	}
}

func (w *World) sweepShape(s *Shape, x *collide.Scratch) {
	b := s.body
	// What it already slides on must not stop it, so it is taken a little smaller; and if even that starts inside,
	// only its middle counts.
	small := s.Geometry.Shrunk(min(collide.Slop, s.inner/4))
	middle := collide.Shape{Kind: collide.Sphere, Radius: s.inner / 4, Position: s.Geometry.Center()}
	visit := func(number int32) bool {
		other := w.shapes.At(number)
		o := other.body
		if other.trigger || o.Dynamic() && !b.def.Continuous || !wanted(s, other) {
			return true
		}
		move := b.move.Sub(o.move)
		length := move.Len()
		if length < s.inner/4 {
			return true
		}
		direction := move.Scale(1 / length)
		hit, found := x.Cast(&other.Geometry, &small, direction, length*b.share)
		if found && hit.Distance == 0 {
			hit, found = x.Cast(&other.Geometry, &middle, direction, length*b.share)
		}
		if found {
			// For the rest of the step it goes with what it has hit, unless that stops there too.
			if b.share, b.carried = hit.Distance/length, (vec{}); !o.def.Continuous || !o.fast() {
				b.carried = o.move.Scale(1 - b.share)
			}
		}
		return true
	}
	bounds := s.Geometry.Bounds()
	length := b.move.Len()
	path := geom.Ray{Origin: bounds.Center(), Direction: b.move.Scale(1 / length)}
	w.fixed.Cast(path, bounds.Size().Scale(0.5), length, func(number int32, _ float32) float32 {
		visit(number)
		return length * b.share
	})
	swept := bvh.Swept(bounds, b.move)
	w.moving.Overlap(&swept, visit)
}
