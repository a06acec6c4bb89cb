package geom

import "math"

// Ray is a half line. Distances along it are in lengths of Direction, so in metres when that is a unit vector.
type Ray struct{ Origin, Direction Vec3 }

// At returns the point at a distance along r.
func (r Ray) At(distance float32) Vec3 { return r.Origin.Add(r.Direction.Scale(distance)) }

// HitPlane returns the distance at which r meets p, from either side.
func (r Ray) HitPlane(p Plane) (distance float32, hit bool) {
	d := -p.Distance(r.Origin) / p.Normal.Dot(r.Direction)
	if d >= 0 && finite(d) {
		return d, true
	}
	return 0, false
}

// HitSphere returns the distance at which r enters s, which is 0 if it starts inside.
func (r Ray) HitSphere(s Sphere) (distance float32, hit bool) {
	to := s.Center.Sub(r.Origin)
	if to.Dot(to) <= s.Radius*s.Radius {
		return 0, true
	}
	square := r.Direction.Dot(r.Direction)
	nearest := to.Dot(r.Direction) / square
	miss := to.Sub(r.Direction.Scale(nearest))
	if inside := s.Radius*s.Radius - miss.Dot(miss); nearest > 0 && inside >= 0 {
		return nearest - Sqrt(inside/square), true
	}
	return 0, false
}

// HitBox returns the distance at which r enters b, which is 0 if it starts inside.
func (r Ray) HitBox(b Box) (distance float32, hit bool) {
	enter, leave := float32(0), float32(math.MaxFloat32)
	slab := func(origin, direction, lo, hi float32) bool {
		if direction == 0 {
			return origin >= lo && origin <= hi
		}
		from, to := (lo-origin)/direction, (hi-origin)/direction
		enter, leave = max(enter, min(from, to)), min(leave, max(from, to))
		return enter <= leave
	}
	if !b.Empty() && slab(r.Origin.X, r.Direction.X, b.Min.X, b.Max.X) &&
		slab(r.Origin.Y, r.Direction.Y, b.Min.Y, b.Max.Y) && slab(r.Origin.Z, r.Direction.Z, b.Min.Z, b.Max.Z) {
		return enter, true
	}
	return 0, false
}

// Plane is the points p for which Normal.Dot(p) + Offset is zero.
type Plane struct {
	Normal Vec3
	Offset float32
}

// PlaneAt returns the plane through point that faces along normal.
func PlaneAt(point, normal Vec3) Plane {
	normal = normal.Normalize()
	return Plane{normal, -normal.Dot(point)}
}

// Distance returns how far point lies in front of p; behind it the distance is negative.
func (p Plane) Distance(point Vec3) float32 { return p.Normal.Dot(point) + p.Offset }
