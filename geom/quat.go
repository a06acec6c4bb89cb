package geom

// Quat is a rotation as a unit quaternion. The zero Quat rotates nothing, but only [Identity] can be multiplied;
// a Transform turns the one into the other.
type Quat struct{ X, Y, Z, W float32 }

// Identity returns the rotation that changes nothing.
func Identity() Quat { return Quat{W: 1} }

// AxisAngle returns a turn about axis, counter-clockwise as seen from the axis's tip. The axis may have any length;
// a zero axis gives no rotation.
func AxisAngle(axis Vec3, radians float32) Quat {
	sin, cos := Sincos(radians / 2)
	v := axis.Normalize().Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}.Normalize()
}

// Euler returns the rotation that rolls about Z, then pitches about X, then yaws about Y.
func Euler(pitch, yaw, roll float32) Quat {
	return AxisAngle(Up(), yaw).Mul(AxisAngle(Right(), pitch)).Mul(AxisAngle(Vec3{Z: 1}, roll))
}

// LookRotation returns the rotation that points -Z along forward, with +Y as near to up as it can be.
// It gives a sound result when the two are parallel, and no rotation for a zero forward.
func LookRotation(forward, up Vec3) Quat {
	z := forward.Normalize().Neg()
	if z == (Vec3{}) {
		return Identity()
	}
	x := up.Normalize().Cross(z)
	if x.Dot(x) < 1e-10 {
		x = Right().Sub(z.Scale(z.X))
		if x.Dot(x) < 1e-6 {
			x = z.Perpendicular()
		}
	}
	x = squareTo(x, z)
	return fromAxes(x, z.Cross(x), z)
}

// FromTo returns the shortest rotation that turns the direction from into the direction to.
func FromTo(from, to Vec3) Quat {
	axis := from.Normalize().Cross(to.Normalize())
	if axis.Dot(axis) < 1e-12 {
		axis = from.Perpendicular()
	}
	return AxisAngle(squareTo(axis, from.Normalize()), from.Angle(to))
}

// squareTo returns the unit vector nearest to v that is at a right angle to unit. The cross product of nearly parallel
// vectors needs it, being mostly rounding error.
func squareTo(v, unit Vec3) Vec3 { return v.Sub(unit.Scale(v.Dot(unit))).Normalize() }

// fromAxes returns the rotation that takes the unit axes to the orthonormal x, y and z.
// It starts from the largest component, which keeps the precision.
func fromAxes(x, y, z Vec3) Quat {
	var q Quat
	switch {
	case x.X+y.Y+z.Z > 0:
		q = Quat{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z}
	case x.X >= y.Y && x.X >= z.Z:
		q = Quat{1 + x.X - y.Y - z.Z, x.Y + y.X, z.X + x.Z, y.Z - z.Y}
	case y.Y >= z.Z:
		q = Quat{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z}
	default:
		q = Quat{z.X + x.Z, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X}
	}
	return q.Normalize()
}

// Mul returns the rotation that applies o and then q.
func (q Quat) Mul(o Quat) Quat {
	return Quat{
		q.W*o.X + q.X*o.W + q.Y*o.Z - q.Z*o.Y,
		q.W*o.Y - q.X*o.Z + q.Y*o.W + q.Z*o.X,
		q.W*o.Z + q.X*o.Y - q.Y*o.X + q.Z*o.W,
		q.W*o.W - q.X*o.X - q.Y*o.Y - q.Z*o.Z,
	}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	x, y, z := 2*(q.Y*v.Z-q.Z*v.Y), 2*(q.Z*v.X-q.X*v.Z), 2*(q.X*v.Y-q.Y*v.X)
	return Vec3{v.X + q.W*x + q.Y*z - q.Z*y, v.Y + q.W*y + q.Z*x - q.X*z, v.Z + q.W*z + q.X*y - q.Y*x}
}

// Dot returns the dot product.
func (q Quat) Dot(o Quat) float32 { return q.X*o.X + q.Y*o.Y + q.Z*o.Z + q.W*o.W }

// Normalize returns q at length 1. The zero Quat gives [Identity].
func (q Quat) Normalize() Quat {
	square := q.Dot(q)
	if square == 0 {
		return Identity()
	}
	if Abs(square-1) < 4e-7 {
		return q // as near as float32 gets; scaling again would only change the last bit
	}
	s := 1 / Sqrt(square)
	return Quat{q.X * s, q.Y * s, q.Z * s, q.W * s}
}

// Angle returns the size of the smallest turn from q to o, from 0 to pi.
func (q Quat) Angle(o Quat) float32 {
	d := q.Inverse().Mul(o)
	return 2 * atan2(Vec3{d.X, d.Y, d.Z}.Len(), Abs(d.W))
}

// Slerp returns q at t = 0 and o at t = 1, turning at a steady rate by the shorter way.
func (q Quat) Slerp(o Quat, t float32) Quat {
	q, o = q.Normalize(), o.Normalize()
	a, b := 1-t, t
	if half := q.Angle(o) / 2; half > 1e-3 {
		a, _ = Sincos(a * half)
		b, _ = Sincos(b * half)
	}
	if q.Dot(o) < 0 {
		b = -b
	}
	return Quat{a*q.X + b*o.X, a*q.Y + b*o.Y, a*q.Z + b*o.Z, a*q.W + b*o.W}.Normalize()
}

// Euler returns angles that give q when passed to the function [Euler]. Pitch lies within a quarter turn of level.
func (q Quat) Euler() (pitch, yaw, roll float32) {
	x, y, z := q.Rotate(Right()), q.Rotate(Up()), q.Rotate(Vec3{Z: 1})
	level := Vec2{z.X, z.Z}.Len()
	pitch = atan2(-z.Y, level)
	if level < 1e-5 { // straight up or down, where yaw and roll are one turn
		return pitch, atan2(-x.Z, x.X), 0
	}
	// Roll is measured from the right that this yaw gives, so that near the poles it makes up for the yaw's error.
	right := Vec3{z.Z, 0, -z.X}
	return pitch, atan2(z.X, z.Z), atan2(-right.Dot(y), right.Dot(x))
}
