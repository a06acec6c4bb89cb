package dynamics

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/bvh"
	"github.com/kodiak3d/kodiak/internal/collide"
)

// Accept says whether a query looks at a shape.
type Accept func(*Shape) bool

// Visit is told of a hit, and returns the reach of the query from then on.
type Visit func(s *Shape, hit collide.Hit) (reach float32)

// Raycast calls visit for each shape that a ray with a unit direction enters within reach.
func (w *World) Raycast(ray geom.Ray, reach float32, accept Accept, visit Visit) {
	w.along(ray, vec{}, reach, func(number int32, reach float32) float32 {
		if s := w.shapes.At(number); accept(s) {
			if hit, found := s.Geometry.Raycast(ray, reach); found {
				return visit(s, hit)
			}
		}
		return reach
	})
}

// Cast calls visit for each shape that a convex one meets on a move along a unit direction.
func (w *World) Cast(moving *collide.Shape, direction geom.Vec3, reach float32, accept Accept, visit Visit) {
	bounds := moving.Bounds()
	path := geom.Ray{Origin: bounds.Center(), Direction: direction}
	w.along(path, bounds.Size().Scale(0.5), reach, func(number int32, reach float32) float32 {
		if s := w.shapes.At(number); accept(s) {
			if hit, found := w.scratch.Cast(&s.Geometry, moving, direction, reach); found {
				return visit(s, hit)
			}
		}
		return reach
	})
}

func (w *World) along(ray geom.Ray, half vec, reach float32, visit func(number int32, reach float32) float32) {
	w.commit()
	shorten := func(number int32, _ float32) float32 {
		reach = visit(number, reach)
		return reach
	}
	w.moving.Cast(ray, half, reach, shorten)
	w.fixed.Cast(ray, half, reach, shorten)
}

// Overlap calls visit, until it returns false, for each shape that shares a point with a convex one.
func (w *World) Overlap(with *collide.Shape, accept Accept, visit func(*Shape) bool) {
	w.within(with.Bounds(), func(s *Shape) bool {
		return !accept(s) || !w.scratch.Overlap(&s.Geometry, with) || visit(s)
	})
}

// Nearby is [collide.Scratch.Nearby] for all shapes.
func (w *World) Nearby(to *collide.Shape, margin float32, accept Accept, visit func(*Shape, collide.Hit)) {
	w.within(bvh.Grown(to.Bounds(), margin), func(s *Shape) bool {
		if accept(s) {
			w.scratch.Nearby(&s.Geometry, to, margin, func(hit collide.Hit) { visit(s, hit) })
		}
		return true
	})
}

func (w *World) within(box geom.Box, visit func(*Shape) bool) {
	w.commit()
	more := true
	each := func(number int32) bool {
		more = more && visit(w.shapes.At(number))
		return more
	}
	w.moving.Overlap(&box, each)
	w.fixed.Overlap(&box, each)
}
