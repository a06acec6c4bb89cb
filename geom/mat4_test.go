package geom

import "testing"

func TestProjections(t *testing.T) {
	perspective := Perspective(quarter, 2, 1, 10)
	near(t, perspective.Point(V3(2, 1, -1)), V3(1, 1, 0))
	near(t, perspective.Point(V3(-10, -10, -10)), V3(-0.5, -1, 1))
	reversed := Perspective(quarter, 2, 10, 1)
	near(t, V2(reversed.Point(V3(0, 0, -1)).Z, reversed.Point(V3(0, 0, -10)).Z), V2(1, 0))
	parallel := Orthographic(8, 4, 1, 11)
	near(t, parallel.Point(V3(4, -2, -1)), V3(1, -1, 0))
	near(t, parallel.Point(V3(2, 1, -11)), V3(0.5, 0.5, 1))
}

func TestMat4AgreesWithAffine(t *testing.T) {
	equal(t, TRS(V3(1, 2, 3), Identity(), Splat(1)).Mat4(), Mat4{0: 1, 5: 1, 10: 1, 12: 1, 13: 2, 14: 3, 15: 1})
	forAll(t, func(s sample) {
		a, b, p := s.affine(), s.affine(), s.vec()
		equal(t, a.Mat4().Affine(), a)
		near(t, a.Mat4().Point(p), a.Point(p))
		near(t, a.Mat4().Mul(b.Mat4()), a.Mul(b).Mat4())
	})
}

func TestMat4Inverse(t *testing.T) {
	forAll(t, func(s sample) {
		m := Perspective(s.between(0.5, 2), s.between(0.5, 2), 0.5, 1000).Mul(s.affine().Mat4())
		inverse, ok := m.Inverse()
		equal(t, ok, true)
		near(t, m.Mul(inverse), IdentityMat4())
	})
	inverse, _ := Perspective(quarter, 1, 1e6, 1e-3).Inverse()
	near(t, inverse.Point(V3(1, 1, 0)), V3(1e6, 1e6, -1e6))
}

func TestASingularMat4HasNoInverse(t *testing.T) {
	forAll(t, func(s sample) {
		var m Mat4
		for i := range 12 {
			m[i] = float32(s.IntN(19) - 9)
			m[12+i%4] += m[i] // the last column is the sum of the others
		}
		inverse, ok := m.Inverse()
		equal(t, ok, false)
		equal(t, inverse, IdentityMat4())
	})
}
