package geom

import "math"

// Vec3 is a point or a direction in space.
type Vec3 struct{ X, Y, Z float32 }

// V3 returns the vector (x, y, z).
func V3(x, y, z float32) Vec3 { return Vec3{x, y, z} }

// Splat returns the vector (s, s, s).
func Splat(s float32) Vec3 { return Vec3{s, s, s} }

// Right returns +X.
func Right() Vec3 { return Vec3{X: 1} }

// Up returns +Y.
func Up() Vec3 { return Vec3{Y: 1} }

// Forward returns -Z, the way that an unrotated camera looks.
func Forward() Vec3 { return Vec3{Z: -1} }

// Add returns v + o.
func (v Vec3) Add(o Vec3) Vec3 { return Vec3{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v - o.
func (v Vec3) Sub(o Vec3) Vec3 { return Vec3{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Mul multiplies component by component.
func (v Vec3) Mul(o Vec3) Vec3 { return Vec3{v.X * o.X, v.Y * o.Y, v.Z * o.Z} }

// Scale returns v times s.
func (v Vec3) Scale(s float32) Vec3 { return Vec3{v.X * s, v.Y * s, v.Z * s} }

// Neg returns -v.
func (v Vec3) Neg() Vec3 { return Vec3{-v.X, -v.Y, -v.Z} }

// Abs returns v with no negative components.
func (v Vec3) Abs() Vec3 { return Vec3{Abs(v.X), Abs(v.Y), Abs(v.Z)} }

// Min returns the smaller of each component.
func (v Vec3) Min(o Vec3) Vec3 { return Vec3{min(v.X, o.X), min(v.Y, o.Y), min(v.Z, o.Z)} }

// Max returns the larger of each component.
func (v Vec3) Max(o Vec3) Vec3 { return Vec3{max(v.X, o.X), max(v.Y, o.Y), max(v.Z, o.Z)} }

// Dot returns the dot product.
func (v Vec3) Dot(o Vec3) float32 { return v.X*o.X + v.Y*o.Y + v.Z*o.Z }

// Cross returns the cross product: X cross Y is Z.
func (v Vec3) Cross(o Vec3) Vec3 {
	return Vec3{v.Y*o.Z - v.Z*o.Y, v.Z*o.X - v.X*o.Z, v.X*o.Y - v.Y*o.X}
}

// Len returns the length.
func (v Vec3) Len() float32 { return Sqrt(v.Dot(v)) }

// Dist returns the distance between two points.
func (v Vec3) Dist(o Vec3) float32 { return v.Sub(o).Len() }

// Normalize returns v at length 1, or the zero vector if v has no length.
func (v Vec3) Normalize() Vec3 {
	if square := v.Dot(v); square > 1e-30 && square < 1e30 {
		return v.Scale(1 / Sqrt(square))
	}
	// The square of a very short or very long vector does not fit in a float32.
	x, y, z := float64(v.X), float64(v.Y), float64(v.Z)
	if l := math.Sqrt(x*x + y*y + z*z); l > 0 {
		return Vec3{float32(x / l), float32(y / l), float32(z / l)}
	}
	return Vec3{}
}

// Lerp returns v at t = 0 and o at t = 1.
func (v Vec3) Lerp(o Vec3, t float32) Vec3 { return v.Add(o.Sub(v).Scale(t)) }

// MoveToward returns v moved by at most step toward target, without passing it.
func (v Vec3) MoveToward(target Vec3, step float32) Vec3 {
	if d := v.Dist(target); d > step && d > 0 {
		return v.Lerp(target, step/d)
	}
	return target
}

// Reflect returns v bounced off a surface with the given unit normal.
func (v Vec3) Reflect(normal Vec3) Vec3 { return v.Sub(normal.Scale(2 * v.Dot(normal))) }

// Angle returns the angle between two directions, from 0 to pi. It is 0 if either has no length.
func (v Vec3) Angle(o Vec3) float32 {
	sin, cos := v.Cross(o).Len(), v.Dot(o)
	if sin == 0 && cos == 0 {
		return 0 // atan2 would give pi for a cosine of -0
	}
	return atan2(sin, cos)
}

// Perpendicular returns some unit vector at a right angle to v.
func (v Vec3) Perpendicular() Vec3 {
	if Abs(v.X) > Abs(v.Z) {
		return Vec3{-v.Y, v.X, 0}.Normalize()
	}
	if v.Y == 0 && v.Z == 0 {
		return Right()
	}
	return Vec3{0, -v.Z, v.Y}.Normalize()
}

// Finite reports whether no component is NaN or infinite.
func (v Vec3) Finite() bool { return finite(v.X) && finite(v.Y) && finite(v.Z) }

// Vec4 is four numbers: a point in homogeneous coordinates, a tangent with its sign, or four weights.
type Vec4 struct{ X, Y, Z, W float32 }

// V4 returns the vector (x, y, z, w).
func V4(x, y, z, w float32) Vec4 { return Vec4{x, y, z, w} }

// XYZ returns the first three components.
func (v Vec4) XYZ() Vec3 { return Vec3{v.X, v.Y, v.Z} }
