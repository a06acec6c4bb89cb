package geom

import "testing"

// orMiss gives a miss the distance -1.
func orMiss(distance float32, hit bool) float32 {
	if !hit {
		return -1
	}
	return distance
}

func TestRayHits(t *testing.T) {
	plane, ball := PlaneAt(V3(0, 0, -4), V3(0, 0, 3)), Sphere{V3(0, 0, -10), 5}
	box := Box{V3(-3, -1, -8), V3(3, 1, -6)}
	near(t, plane.Distance(V3(7, 7, -5)), -1)
	for _, c := range []struct {
		ray              Ray
		plane, ball, box float32
	}{
		{Ray{Vec3{}, Forward()}, 4, 5, 6},
		{Ray{Vec3{}, V3(0, 0, -2)}, 2, 2.5, 3},
		{Ray{V3(3, 0, 0), Forward()}, 4, 6, 6}, // along a face of the box
		{Ray{V3(6, 0, 0), Forward()}, 4, -1, -1},
		{Ray{Vec3{}, V3(0, 0, 1)}, -1, -1, -1},
		{Ray{V3(0, 0, -7), V3(0, 0, 1)}, 3, 0, 0},
		{Ray{V3(-9, 0, -7), Right()}, -1, 5, 6},
		{Ray{V3(0, 0, 1e5), Forward()}, 100004, 100005, 100006},
		{Ray{}, -1, -1, -1},
	} {
		near(t, V3(orMiss(c.ray.HitPlane(plane)), orMiss(c.ray.HitSphere(ball)), orMiss(c.ray.HitBox(box))),
			V3(c.plane, c.ball, c.box))
	}
	equal(t, orMiss(Ray{Vec3{}, Splat(1)}.HitBox(EmptyBox())), -1)
}

func TestARayAimedInsideEntersAtTheSurface(t *testing.T) {
	forAll(t, func(s sample) {
		center, half := s.vec(), s.scale().Abs()
		origin := center.Add(s.unit().Scale(8))
		ray := Ray{origin, center.Add(s.unit().Scale(0.25)).Sub(origin)} // inside both at distance 1
		toBall := orMiss(ray.HitSphere(Sphere{center, half.X}))
		near(t, ray.At(toBall).Dist(center), half.X)
		toBox := orMiss(ray.HitBox(Box{center.Sub(half), center.Add(half)}))
		out := ray.At(toBox).Sub(center).Abs().Sub(half)
		near(t, max(out.X, out.Y, out.Z), 0)
		equal(t, max(toBall, toBox) < 1, true)
	})
}
