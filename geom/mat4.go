package geom

import "math"

// Mat4 is a 4x4 matrix stored column by column, as in glTF and GLSL. It multiplies column vectors.
type Mat4 [16]float32

// IdentityMat4 returns the matrix that changes nothing.
func IdentityMat4() Mat4 { return Mat4{0: 1, 5: 1, 10: 1, 15: 1} }

// Perspective returns a projection that looks down -Z, with the vertical field of view fov and the aspect ratio
// width / height. X and Y come out from -1 to 1, +Y up, and depth from 0 at near to 1 at far.
// Swapping near and far reverses the depth.
func Perspective(fov, aspect, near, far float32) Mat4 {
	f := float32(1 / math.Tan(float64(fov)/2))
	return Mat4{0: f / aspect, 5: f, 10: far / (near - far), 11: -1, 14: near * far / (near - far)}
}

// Orthographic returns a parallel projection of a view of the given size, with the ranges of [Perspective].
func Orthographic(width, height, near, far float32) Mat4 {
	return Mat4{0: 2 / width, 5: 2 / height, 10: 1 / (near - far), 14: near / (near - far), 15: 1}
}

// Mul returns the matrix that applies o and then m.
func (m Mat4) Mul(o Mat4) Mat4 {
	var r Mat4
	for c := 0; c < 16; c += 4 {
		v := m.MulVec4(Vec4{o[c], o[c+1], o[c+2], o[c+3]})
		r[c], r[c+1], r[c+2], r[c+3] = v.X, v.Y, v.Z, v.W
	}
	return r
}

// MulVec4 returns m times v.
func (m Mat4) MulVec4(v Vec4) Vec4 {
	return Vec4{
		m[0]*v.X + m[4]*v.Y + m[8]*v.Z + m[12]*v.W,
		m[1]*v.X + m[5]*v.Y + m[9]*v.Z + m[13]*v.W,
		m[2]*v.X + m[6]*v.Y + m[10]*v.Z + m[14]*v.W,
		m[3]*v.X + m[7]*v.Y + m[11]*v.Z + m[15]*v.W,
	}
}

// Point transforms a position and divides by the resulting W.
func (m Mat4) Point(p Vec3) Vec3 {
	v := m.MulVec4(Vec4{p.X, p.Y, p.Z, 1})
	return v.XYZ().Scale(1 / v.W)
}

// Affine returns m without its bottom row.
func (m Mat4) Affine() Affine {
	return Affine{m[0], m[4], m[8], m[12], m[1], m[5], m[9], m[13], m[2], m[6], m[10], m[14]}
}

// Inverse returns the matrix that undoes m. If there is none, ok is false and the result is the identity.
func (m Mat4) Inverse() (inverse Mat4, ok bool) {
	// Gauss-Jordan elimination in float64, since a projection's entries differ by many orders of magnitude.
	var rows [4][8]float64
	for i, v := range m {
		rows[i%4][i/4] = float64(v)
	}
	for i := range rows {
		rows[i][4+i] = 1
	}
	for c := range 4 {
		for r := c + 1; r < 4; r++ {
			if math.Abs(rows[r][c]) > math.Abs(rows[c][c]) {
				rows[r], rows[c] = rows[c], rows[r]
			}
		}
		pivot := rows[c][c]
		for k := range 8 {
			rows[c][k] /= pivot
		}
		for r := range 4 {
			if f := rows[r][c]; r != c {
				for k := range 8 {
					rows[r][k] = cancel(rows[r][k], f*rows[c][k])
				}
			}
		}
	}
	for i := range inverse {
		if inverse[i] = float32(rows[i%4][4+i/4]); !finite(inverse[i]) {
			return IdentityMat4(), false
		}
	}
	return inverse, true
}

// cancel returns a - b, or exactly zero if that is only rounding error, which must not be taken for a pivot.
func cancel(a, b float64) float64 {
	if math.Abs(a-b) < 1e-12*math.Abs(a) {
		return 0
	}
	return a - b
}
