package bvh

import "github.com/kodiak3d/kodiak/geom"

// These are geom.Box's methods for boxes that are known to be finite, at a fraction of the cost.

// Overlaps reports whether two boxes share a point.
func Overlaps(a, b *geom.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z &&
		a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// Encloses reports whether all of inner lies in outer.
func Encloses(outer, inner *geom.Box) bool {
	return outer.Min.X <= inner.Min.X && outer.Min.Y <= inner.Min.Y && outer.Min.Z <= inner.Min.Z &&
		inner.Max.X <= outer.Max.X && inner.Max.Y <= outer.Max.Y && inner.Max.Z <= outer.Max.Z
}

// Grown returns b with a margin on every side.
func Grown(b geom.Box, margin float32) geom.Box {
	return geom.Box{Min: b.Min.Sub(geom.Splat(margin)), Max: b.Max.Add(geom.Splat(margin))}
}

// Swept returns the box around all the places that b passes on a move.
func Swept(b geom.Box, move geom.Vec3) geom.Box {
	include(&b, &geom.Box{Min: b.Min.Add(move), Max: b.Max.Add(move)})
	return b
}

func include(b, o *geom.Box) {
	lower := func(v *float32, to float32) {
		if to < *v {
			*v = to
		}
	}
	raise := func(v *float32, to float32) {
		if to > *v {
			*v = to
		}
	}
	lower(&b.Min.X, o.Min.X)
	lower(&b.Min.Y, o.Min.Y)
	lower(&b.Min.Z, o.Min.Z)
	raise(&b.Max.X, o.Max.X)
	raise(&b.Max.Y, o.Max.Y)
	raise(&b.Max.Z, o.Max.Z)
}

// area is half the surface, to which the chance that a search meets a box is in proportion.
func area(b *geom.Box) float32 {
	s := b.Max.Sub(b.Min)
	return s.X*s.Y + s.Y*s.Z + s.Z*s.X
}

func jointArea(a, b *geom.Box) float32 {
	both := *a
	include(&both, b)
	return area(&both)
}
