package geom

import "testing"

func TestBox(t *testing.T) {
	b := EmptyBox().Include(V3(3, 0, -1)).Include(V3(1, 4, 5))
	equal(t, b, Box{V3(1, 0, -1), V3(3, 4, 5)})
	equal(t, [2]Vec3{b.Center(), b.Size()}, [2]Vec3{{2, 2, 2}, {2, 4, 6}})
	equal(t, b.Union(Box{}), Box{V3(0, 0, -1), V3(3, 4, 5)})
	equal(t, b.Contains(b.Max) && !b.Contains(V3(2, 4.1, 2)), true)
	equal(t, b.Overlaps(Box{V3(3, 1, 1), Splat(9)}) && !b.Overlaps(Box{V3(1, 1, 5.1), Splat(9)}), true)
}

func TestEmptyBox(t *testing.T) {
	empty, b := EmptyBox(), Box{Splat(-1), Splat(1)}
	equal(t, empty.Empty() && !Box{}.Empty(), true)
	equal(t, empty.Overlaps(b) || empty.Contains(Vec3{}), false)
	equal(t, [2]Vec3{empty.Size(), empty.Center()}, [2]Vec3{})
	equal(t, empty.Union(b), b)
	equal(t, empty.Transform(TRS(Up(), Identity(), Splat(-2))), empty)
}

func TestATransformedBoxIsThatOfItsCorners(t *testing.T) {
	forAll(t, func(s sample) {
		b, a, want := EmptyBox().Include(s.vec()).Include(s.vec()), s.affine(), EmptyBox()
		for i := range 8 {
			corner := b.Min.Add(b.Size().Mul(V3(float32(i&1), float32(i>>1&1), float32(i>>2))))
			want = want.Include(a.Point(corner))
		}
		near(t, b.Transform(a), want)
	})
}
