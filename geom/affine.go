package geom

// Affine is a transform with no perspective: the top three rows of a 4x4 matrix, row by row.
// It is the form in which the engine keeps world transforms and hands them to the GPU.
type Affine [12]float32

// IdentityAffine returns the transform that changes nothing.
func IdentityAffine() Affine { return Affine{0: 1, 5: 1, 10: 1} }

// TRS returns the transform that scales, then rotates, then translates.
func TRS(translation Vec3, rotation Quat, scale Vec3) Affine {
	x, y, z, w := rotation.X, rotation.Y, rotation.Z, rotation.W
	return Affine{
		(1 - 2*(y*y+z*z)) * scale.X, 2 * (x*y - z*w) * scale.Y, 2 * (x*z + y*w) * scale.Z, translation.X,
		2 * (x*y + z*w) * scale.X, (1 - 2*(x*x+z*z)) * scale.Y, 2 * (y*z - x*w) * scale.Z, translation.Y,
		2 * (x*z - y*w) * scale.X, 2 * (y*z + x*w) * scale.Y, (1 - 2*(x*x+y*y)) * scale.Z, translation.Z,
	}
}

// Mul returns the transform that applies o and then a.
func (a Affine) Mul(o Affine) Affine {
	var r Affine
	for i := 0; i < 12; i += 4 {
		x, y, z := a[i], a[i+1], a[i+2]
		r[i] = x*o[0] + y*o[4] + z*o[8]
		r[i+1] = x*o[1] + y*o[5] + z*o[9]
		r[i+2] = x*o[2] + y*o[6] + z*o[10]
		r[i+3] = x*o[3] + y*o[7] + z*o[11] + a[i+3]
	}
	return r
}

// Point transforms a position.
func (a Affine) Point(p Vec3) Vec3 { return a.Vector(p).Add(a.Translation()) }

// Vector transforms a displacement: it is scaled and rotated, but not moved.
func (a Affine) Vector(v Vec3) Vec3 {
	return Vec3{a[0]*v.X + a[1]*v.Y + a[2]*v.Z, a[4]*v.X + a[5]*v.Y + a[6]*v.Z, a[8]*v.X + a[9]*v.Y + a[10]*v.Z}
}

// Translation returns where the origin goes.
func (a Affine) Translation() Vec3 { return Vec3{a[3], a[7], a[11]} }

// Axes returns where the unit vectors along X, Y and Z go.
func (a Affine) Axes() (x, y, z Vec3) {
	return Vec3{a[0], a[4], a[8]}, Vec3{a[1], a[5], a[9]}, Vec3{a[2], a[6], a[10]}
}

// Det returns the factor by which volumes grow. It is negative for a transform that mirrors.
func (a Affine) Det() float32 {
	x, y, z := a.Axes()
	return x.Dot(y.Cross(z))
}

// Inverse returns the transform that undoes a. If a flattens space or is not finite there is none: ok is false
// and the result is the identity.
func (a Affine) Inverse() (inverse Affine, ok bool) {
	// A flat transform that has been rotated has a determinant of rounding error, which is told from a small true one
	// by the size of the terms that were summed.
	terms := Abs(a[0])*(Abs(a[5]*a[10])+Abs(a[6]*a[9])) + Abs(a[1])*(Abs(a[4]*a[10])+Abs(a[6]*a[8])) +
		Abs(a[2])*(Abs(a[4]*a[9])+Abs(a[5]*a[8]))
	det, t := a.Det(), a.Translation()
	s := 1 / det
	if !finite(s) || s == 0 || Abs(det) < 5e-7*terms || !t.Finite() {
		return IdentityAffine(), false
	}
	x, y, z := a.Axes()
	p, q, r := y.Cross(z).Scale(s), z.Cross(x).Scale(s), x.Cross(y).Scale(s)
	return Affine{p.X, p.Y, p.Z, -p.Dot(t), q.X, q.Y, q.Z, -q.Dot(t), r.X, r.Y, r.Z, -r.Dot(t)}, true
}

// Decompose undoes [TRS]. Shear is lost, and a mirror shows as a negative X scale.
func (a Affine) Decompose() (translation Vec3, rotation Quat, scale Vec3) {
	x, y, z := a.Axes()
	scale = Vec3{x.Len(), y.Len(), z.Len()}
	x, y, z = x.Normalize(), y.Normalize(), z.Normalize()
	if x.Dot(y.Cross(z)) < 0 {
		x, scale.X = x.Neg(), -scale.X
	}
	// An axis of zero scale has no direction of its own, and takes one from the others.
	axes := [3]Vec3{x, y, z}
	for i := range axes {
		if axes[i] != (Vec3{}) {
			continue
		}
		next, last := axes[(i+1)%3], axes[(i+2)%3]
		if axes[i] = next.Cross(last).Normalize(); axes[i] == (Vec3{}) {
			axes[i] = next.Add(last).Perpendicular()
		}
	}
	if scale == (Vec3{}) {
		return a.Translation(), Identity(), scale
	}
	return a.Translation(), fromAxes(axes[0], axes[1], axes[2]), scale
}

// Mat4 returns a as a full matrix.
func (a Affine) Mat4() Mat4 {
	return Mat4{a[0], a[4], a[8], 0, a[1], a[5], a[9], 0, a[2], a[6], a[10], 0, a[3], a[7], a[11], 1}
}
