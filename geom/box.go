package geom

import "math"

// Box is a box whose edges follow the axes. The zero Box holds just the origin; start from [EmptyBox] to gather
// points.
type Box struct{ Min, Max Vec3 }

// EmptyBox returns the box that holds nothing.
func EmptyBox() Box { return Box{Splat(math.MaxFloat32), Splat(-math.MaxFloat32)} }

// Empty reports whether b holds no point.
func (b Box) Empty() bool { return !(b.Min.X <= b.Max.X && b.Min.Y <= b.Max.Y && b.Min.Z <= b.Max.Z) }

// Center returns the middle of b.
func (b Box) Center() Vec3 { return b.Min.Scale(0.5).Add(b.Max.Scale(0.5)) }

// Size returns the lengths of b's edges, which are zero if it is empty.
func (b Box) Size() Vec3 {
	if b.Empty() {
		return Vec3{}
	}
	return b.Max.Sub(b.Min)
}

// Include returns the smallest box that holds b and p.
func (b Box) Include(p Vec3) Box { return Box{b.Min.Min(p), b.Max.Max(p)} }

// Union returns the smallest box that holds b and o.
func (b Box) Union(o Box) Box { return Box{b.Min.Min(o.Min), b.Max.Max(o.Max)} }

// Contains reports whether p lies in b or on its surface.
func (b Box) Contains(p Vec3) bool { return b.Overlaps(Box{p, p}) }

// Overlaps reports whether b and o share a point.
func (b Box) Overlaps(o Box) bool { return !Box{b.Min.Max(o.Min), b.Max.Min(o.Max)}.Empty() }

// Transform returns the smallest box that holds b after the transform.
func (b Box) Transform(a Affine) Box {
	if b.Empty() {
		return b
	}
	center, half := a.Point(b.Center()), b.Size().Scale(0.5)
	x, y, z := a.Axes()
	reach := x.Abs().Scale(half.X).Add(y.Abs().Scale(half.Y)).Add(z.Abs().Scale(half.Z))
	return Box{center.Sub(reach), center.Add(reach)}
}

// Sphere is a ball.
type Sphere struct {
	Center Vec3
	Radius float32
}
