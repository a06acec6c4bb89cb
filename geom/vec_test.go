package geom

import (
	"math"
	"testing"
)

func TestVec2(t *testing.T) {
	a, b := V2(3, -4), V2(1, 2)
	equal(t, [4]Vec2{a.Add(b), a.Sub(b), a.Mul(b), a.Scale(2)}, [4]Vec2{{4, -2}, {2, -6}, {3, -8}, {6, -8}})
	equal(t, V2(a.Dot(b), a.Len()), V2(-5, 5))
	equal(t, a.Lerp(b, 0.5), V2(2, -1))
}

func TestRectHoldsItsTopAndLeftEdges(t *testing.T) {
	for p, want := range map[Vec2]bool{
		{1, 2}: true, {3.9, 5.9}: true, {4, 3}: false, {2, 6}: false, {0, 3}: false, {2, 1}: false,
	} {
		equal(t, Rect{1, 2, 3, 4}.Contains(p), want)
	}
}

func TestVec3(t *testing.T) {
	a, b := V3(2, -3, 6), V3(1, 2, 4)
	equal(t, [3]Vec3{a.Add(b), a.Sub(b), a.Mul(b)}, [3]Vec3{{3, -1, 10}, {1, -5, 2}, {2, -6, 24}})
	equal(t, [4]Vec3{a.Neg(), a.Abs(), a.Min(b), a.Max(b)}, [4]Vec3{{-2, 3, -6}, {2, 3, 6}, {1, -3, 4}, {2, 2, 6}})
	equal(t, V3(a.Dot(b), a.Len(), a.Add(b).Dist(b)), V3(20, 7, 7))
	equal(t, a.Cross(b), V3(-24, -2, 7))
	equal(t, Right().Cross(Up()), Forward().Neg())
	equal(t, a.Lerp(b, 0.5), V3(1.5, -0.5, 5))
	equal(t, a.Reflect(Up()), V3(2, 3, 6))
	equal(t, V4(2, -3, 6, 1).XYZ(), a)
	equal(t, a.Finite(), true)
	equal(t, V3(0, float32(math.NaN()), 0).Finite() || V3(0, 0, float32(math.Inf(-1))).Finite(), false)
}

func TestNormalizeAtAnyLength(t *testing.T) {
	for _, length := range []float32{1e-40, 1e-30, 1e-22, 1e-10, 1, 1e10, 1e20, 5e37} {
		near(t, V3(2, -3, 6).Scale(length).Normalize(), V3(2.0/7, -3.0/7, 6.0/7))
		near(t, V2(3, -4).Scale(length).Normalize(), V2(0.6, -0.8))
	}
	equal(t, Vec3{}.Normalize(), Vec3{})
	equal(t, Vec2{}.Normalize(), Vec2{})
}

func TestMoveToward(t *testing.T) {
	near(t, V3(1, 0, 0).MoveToward(V3(1, 3, 4), 2.5), V3(1, 1.5, 2))
	equal(t, V3(1, 0, 0).MoveToward(V3(0.1, 3, 4), 6), V3(0.1, 3, 4))
	equal(t, Up().MoveToward(Up(), 0), Up())
}

func TestVec3Angle(t *testing.T) {
	near(t, Right().Angle(V3(5, 5, 0)), 45*Degree)
	near(t, Right().Angle(V3(-2, 0, 0)), math.Pi)
	near(t, Right().Angle(V3(1, 1e-6, 0))*1e6, 1)
	equal(t, Vec3{}.Angle(Splat(-1)), 0)
}

func TestPerpendicular(t *testing.T) {
	forAll(t, func(s sample) {
		v := s.vec().Mul(V3(float32(s.IntN(2)), float32(s.IntN(2)), float32(s.IntN(2))))
		near(t, V2(v.Perpendicular().Len(), v.Perpendicular().Dot(v)), V2(1, 0))
	})
}
