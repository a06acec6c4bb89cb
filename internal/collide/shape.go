// Package collide is the geometry of physics: shapes, the points at which two of them touch, and rays and casts.
// It knows nothing of bodies or time. Every number that it is given must be finite.
//
// A convex shape is a core (a point, a segment or a polytope) with a radius around it. Cores that are apart are
// measured by GJK and ones that overlap by separating axes, and contact points come from clipping the two faces that
// meet.
package collide

import "github.com/kodiak3d/kodiak/geom"

// Kind is the form of a shape.
type Kind uint8

// The kinds. All but Triangles are convex.
const (
	Sphere Kind = iota
	Capsule
	Box
	Convex
	Triangles
	triangle // one of a mesh, whose corners are in Axes
)

// Shape is a shape in a place.
type Shape struct {
	Kind     Kind
	Radius   float32   // of a Sphere or a Capsule
	Half     geom.Vec3 // half a Box's size; Y is half the length of a Capsule's core
	Position geom.Vec3
	Axes     Basis // a rotation
	Hull     *Hull // of a Convex
	Mesh     *Stretched
}

// Place moves s.
func (s *Shape) Place(p Pose) {
	s.Position = p.Position
	s.Axes.SetRotation(p.Rotation)
}

// Round reports whether s is a sphere or a capsule.
func (s *Shape) Round() bool { return s.Kind <= Capsule }

// Point returns the place of a point of s's own space.
func (s *Shape) Point(v geom.Vec3) geom.Vec3 { return s.Position.Add(s.Axes.Apply(v)) }

// Center returns a point well inside a convex s.
func (s *Shape) Center() geom.Vec3 {
	if s.Kind == Convex {
		return s.Point(s.Hull.mass.Center)
	}
	return s.Position
}

// Bounds returns a box around s.
func (s *Shape) Bounds() geom.Box {
	center, half := s.Position, s.Half
	if s.Kind >= Convex {
		b := s.localBounds()
		center, half = s.Point(b.Center()), b.Max.Sub(b.Min).Scale(0.5)
	}
	half = s.Axes.extent(half).Add(geom.Splat(s.Radius))
	return geom.Box{Min: center.Sub(half), Max: center.Add(half)}
}

func (s *Shape) localBounds() *geom.Box {
	if s.Kind == Convex {
		return &s.Hull.bounds
	}
	return &s.Mesh.bounds
}

// Inner returns the radius of a ball about Center that lies inside s. It is 0 for triangles.
func (s *Shape) Inner() float32 {
	switch s.Kind {
	case Box:
		return min(s.Half.X, s.Half.Y, s.Half.Z)
	case Convex:
		return s.Hull.inner
	}
	return s.Radius
}

// Outer returns the radius of a ball about Position that holds s.
func (s *Shape) Outer() float32 {
	if s.Kind >= Convex {
		b := s.localBounds()
		return b.Min.Abs().Max(b.Max.Abs()).Len()
	}
	return s.Half.Len() + s.Radius
}

// Shrunk returns a convex s with about the given depth, which is less than Inner, taken off all round.
// It is good for casts only.
func (s *Shape) Shrunk(depth float32) Shape {
	small := *s
	switch s.Kind {
	case Box:
		small.Half = s.Half.Sub(geom.Splat(depth))
	case Convex:
		scale := Diagonal(geom.Splat(1 - depth/s.Hull.inner))
		small.Axes = s.Axes.Mul(&scale)
		small.Position = s.Center().Sub(small.Axes.Apply(s.Hull.mass.Center))
	default:
		small.Radius -= depth
	}
	return small
}

// support returns the point of s's core that lies farthest along a direction, relative to Position.
func (s *Shape) support(direction vec) vec {
	switch s.Kind {
	case Sphere:
		return vec{}
	case Capsule:
		return s.Axes.Y.Scale(withSign(s.Half.Y, s.Axes.Y.Dot(direction)))
	case triangle:
		return s.corners()[farthest(s.corners()[:], direction)]
	}
	d := s.Axes.Project(direction)
	if s.Kind == Box {
		return s.Axes.Apply(geom.V3(withSign(s.Half.X, d.X), withSign(s.Half.Y, d.Y), withSign(s.Half.Z, d.Z)))
	}
	return s.Axes.Apply(s.Hull.vertices[farthest(s.Hull.vertices, d)])
}

func (s *Shape) corners() *[3]vec { return &[3]vec{s.Axes.X, s.Axes.Y, s.Axes.Z} }

// farthest returns the index of the point that lies farthest along a direction.
func farthest(points []vec, direction vec) (best int) {
	most := points[0].Dot(direction)
	for i, p := range points {
		if d := p.Dot(direction); d > most {
			best, most = i, d
		}
	}
	return best
}

// Scratch is working memory, for one goroutine at a time.
type Scratch struct {
	facet    facet
	cores    [2]polytope
	faces    [2][maxHullVertices]vec
	clipped  [2][maxClipped]vec
	points   [maxClipped + maxGathered]Point
	patches  [MaxManifolds]patch
	gathered int // patches in use
}
