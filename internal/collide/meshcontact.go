package collide

import (
	"math"

	"github.com/kodiak3d/kodiak/internal/bvh"
)

const maxGathered = 24

// patch gathers the points of the triangles that push in about one direction.
type patch struct {
	normal  vec // of the deepest
	deepest float32
	points  [maxGathered]Point
	count   int
}

func (x *Scratch) meshContacts(mesh, b *Shape, near Approach, out []Manifold) []Manifold {
	x.gathered = 0
	center := b.Center().Sub(b.Position)
	x.eachTriangle(mesh, bvh.Grown(b.Bounds(), near.Margin), b.Position, func(t *facet) bool {
		if center.Sub(t.Axes.X).Dot(t.facing()) >= 0 {
			x.gather(x.triangleContact(t, b, near))
		}
		return true
	})
	for i := range x.patches[:x.gathered] {
		p := &x.patches[i]
		out = append(out, manifoldOf(p.normal, p.points[:p.count]))
	}
	return out
}

func (x *Scratch) triangleContact(t *facet, b *Shape, near Approach) (normal vec, points []Point) {
	own := t.facing()
	if b.support(own.Neg()).Sub(t.Axes.X).Dot(own)-b.Radius > near.Margin {
		return own, nil
	}
	g := x.measure(&t.Shape, b, b.Radius+near.Margin)
	separation, cos := g.distance-b.Radius, g.normal.Dot(own)
	switch {
	case separation > near.Margin:
		return own, nil
	case cos <= parallel && t.exposed(g.normal):
		if _, meets := x.foresee(&t.Shape, b, g, near.Move); !meets {
			return own, nil
		}
		return g.normal, x.touchPoints(&t.Shape, b, g, near.Margin, b.Inner())
	case b.Kind == Sphere && cos > parallel:
		return own, append(x.points[:0], Point{b.Position.Sub(own.Scale(b.Radius)), separation})
	case b.Kind == Sphere:
		return own, nil // a neighbour is nearer
	}
	// Only the face can push, and only on what lies over it.
	points, _ = x.clipFaces(&t.Shape, b, own, near.Margin, 0)
	if len(points) == 0 && cos > parallel && g.distance > 0 {
		points = append(points, Point{g.point.Sub(own.Scale(b.Radius)), separation})
	}
	for i := range points {
		points[i].Separation = max(points[i].Separation, separation)
	}
	return own, points
}

// gather adds points to the patch of their normal. When there are too many directions, the farthest gives way.
func (x *Scratch) gather(normal vec, points []Point) {
	if len(points) == 0 {
		return
	}
	if len(points) > 4 {
		points = reduce(normal, points)
	}
	deepest := float32(math.MaxFloat32)
	for _, p := range points {
		deepest = min(deepest, p.Separation)
	}
	p := x.patchFor(normal, deepest)
	if p == nil {
		return
	}
	if deepest < p.deepest {
		p.normal, p.deepest = normal, deepest
	}
	if p.count+len(points) > maxGathered {
		p.count = len(reduce(p.normal, p.points[:p.count]))
	}
	p.count += copy(p.points[p.count:], points)
}

// patchFor returns the patch for points with a normal, or nil if they matter less than all so far.
func (x *Scratch) patchFor(normal vec, deepest float32) *patch {
	// Normals that differ at all are kept apart while there is room. A body rocks on a patch whose normal is now
	// that of one triangle and now that of another.
	const same, alike = 0.999995, 0.995
	nearest, farthest, cos := &x.patches[0], &x.patches[0], float32(-1)
	for i := range x.patches[:x.gathered] {
		p := &x.patches[i]
		if c := p.normal.Dot(normal); c > cos {
			nearest, cos = p, c
		}
		if p.deepest > farthest.deepest {
			farthest = p
		}
	}
	switch {
	case cos > same:
		return nearest
	case x.gathered < MaxManifolds:
		farthest = &x.patches[x.gathered]
		x.gathered++
	case cos > alike && max(deepest, farthest.deepest) < Slop:
		return nearest
	case farthest.deepest <= deepest:
		return nil
	}
	farthest.normal, farthest.deepest, farthest.count = normal, deepest, 0
	return farthest
}
