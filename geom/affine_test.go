package geom

import (
	"math"
	"testing"
)

func TestTRSScalesThenRotatesThenMoves(t *testing.T) {
	a := TRS(V3(1, 2, 3), AxisAngle(Up(), quarter), V3(2, 3, -4))
	near(t, a, Affine{0, 0, -4, 1, 0, 3, 0, 2, -2, 0, 0, 3})
	near(t, a.Det(), -24)
	forAll(t, func(s sample) {
		move, turn, scale, p := s.vec(), s.quat(), s.scale(), s.vec()
		a, b := TRS(move, turn, scale), s.affine()
		near(t, a.Vector(p), turn.Rotate(p.Mul(scale)))
		near(t, a.Point(p), turn.Rotate(p.Mul(scale)).Add(move))
		near(t, a.Mul(b).Point(p), a.Point(b.Point(p)))
	})
}

func TestAffineInverse(t *testing.T) {
	forAll(t, func(s sample) {
		a := s.affine().Mul(s.affine()) // with shear
		inverse, ok := a.Inverse()
		equal(t, ok, true)
		near(t, inverse.Mul(a), IdentityAffine())

		// Thin is not flat.
		for _, scale := range []Vec3{Splat(1e-6), Splat(1e6), {1, 1e-4, 1}} {
			_, ok = TRS(s.vec(), s.quat(), scale).Mul(s.affine()).Inverse()
			equal(t, ok, true)
		}
	})
}

func TestAFlatTransformHasNoInverse(t *testing.T) {
	forAll(t, func(s sample) {
		flat := TRS(s.vec(), s.quat(), V3(1, 0, 2))
		lost := TRS(V3(float32(math.NaN()), 0, 0), s.quat(), s.scale())
		for _, a := range []Affine{flat, flat.Mul(s.affine()), lost} {
			inverse, ok := a.Inverse()
			equal(t, ok, false)
			equal(t, inverse, IdentityAffine())
		}
	})
}

func TestDecompose(t *testing.T) {
	_, _, scale := TRS(Vec3{}, Identity(), V3(1, -2, 3)).Decompose()
	equal(t, scale, V3(-1, 2, 3))
	forAll(t, func(s sample) {
		turn, size := s.quat(), s.scale().Abs()
		_, gotTurn, gotSize := TRS(s.vec(), turn, size).Decompose()
		near(t, gotTurn, turn)
		near(t, gotSize, size)

		for zeros := range 8 { // any of the axes may be flat
			a := TRS(s.vec(), turn, s.scale().Mul(V3(float32(zeros&1), float32(zeros>>1&1), float32(zeros>>2))))
			near(t, TRS(a.Decompose()), a)
		}
	})
}
