package geom

import (
	"math"
	"testing"
)

func TestTurnsAreCounterClockwise(t *testing.T) {
	near(t, AxisAngle(V3(0, 5, 0), quarter).Rotate(Right()), Forward())
	near(t, AxisAngle(Right(), quarter).Rotate(Forward()), Up())
	near(t, AxisAngle(V3(0, 0, 1), quarter).Rotate(Right()), Up())
	near(t, AxisAngle(Splat(1), 120*Degree).Rotate(V3(1, 2, 3)), V3(3, 1, 2))
	near(t, AxisAngle(Vec3{}, math.Pi), Identity())
	equal(t, Quat{}.Rotate(V3(1, 2, 3)), V3(1, 2, 3))
	equal(t, Quat{}.Normalize(), Identity())
}

func TestQuatAlgebra(t *testing.T) {
	forAll(t, func(s sample) {
		a, b, v := s.quat(), s.quat(), s.vec()
		near(t, a.Mul(b).Rotate(v), a.Rotate(b.Rotate(v)))
		near(t, a.Inverse().Rotate(a.Rotate(v)), v)
		near(t, a.Rotate(v).Len(), v.Len())
		equal(t, a.Normalize(), a)
		turn := s.between(0, 2*math.Pi)
		near(t, a.Angle(AxisAngle(v, turn).Mul(a)), min(turn, 2*math.Pi-turn))
	})
}

func TestEuler(t *testing.T) {
	near(t, Euler(30*Degree, quarter, 1).Rotate(Forward()), V3(-Sqrt(3)/2, 0.5, 0))
	near(t, Euler(0, quarter, quarter).Rotate(Right()), Up())
	forAll(t, func(s sample) {
		angles := V3(s.between(-1.5, 1.5), s.between(-3, 3), s.between(-3, 3))
		near(t, V3(Euler(angles.X, angles.Y, angles.Z).Euler()), angles)
		for _, pitch := range []float32{quarter - s.small(), s.small() - quarter} {
			q := Euler(pitch, angles.Y, angles.Z)
			near(t, Euler(q.Euler()), q)
		}
	})
}

func TestLookRotation(t *testing.T) {
	near(t, LookRotation(V3(-3, 0, 0), Up()), AxisAngle(Up(), quarter))
	near(t, LookRotation(Up().Neg(), Up()), AxisAngle(Right(), -quarter))
	near(t, LookRotation(Right(), Right()).Rotate(Forward()), Right())
	equal(t, LookRotation(Vec3{}, Up()), Identity())
	forAll(t, func(s sample) {
		q := s.quat()
		forward := q.Rotate(Forward())
		near(t, LookRotation(forward.Scale(3), q.Rotate(V3(0, 2, s.normal()))), q)
		near(t, LookRotation(forward, forward.Add(s.vec().Scale(s.small()))).Rotate(Forward()), forward)
		near(t, LookRotation(forward, Vec3{}).Rotate(Forward()), forward)
	})
}

func TestFromTo(t *testing.T) {
	near(t, FromTo(V3(2, 0, 0), V3(0, 3, 0)), AxisAngle(V3(0, 0, 1), quarter))
	near(t, FromTo(Vec3{}, Splat(-1)), Identity())
	forAll(t, func(s sample) {
		from, nudge := s.unit(), s.vec().Scale(s.small())
		for _, to := range []Vec3{s.vec(), from.Add(nudge), from.Neg().Add(nudge), from.Neg()} {
			q := FromTo(from, to)
			near(t, q.Rotate(from), to.Normalize())
			near(t, Identity().Angle(q), from.Angle(to))
		}
	})
}

func TestSlerpTurnsSteadilyTheShortWay(t *testing.T) {
	near(t, Quat{}.Slerp(AxisAngle(Up(), 270*Degree), 0.5), AxisAngle(Up(), -45*Degree))
	forAll(t, func(s sample) {
		start, axis, part := s.quat(), s.vec(), s.between(-0.2, 1.2)
		for _, turn := range []float32{s.between(0, 3.1), s.small()} {
			end, want := start.Mul(AxisAngle(axis, turn)), start.Mul(AxisAngle(axis, turn*part))
			near(t, start.Slerp(end, part), want)
			near(t, start.Slerp(Quat{-end.X, -end.Y, -end.Z, -end.W}, part), want)
		}
	})
}
