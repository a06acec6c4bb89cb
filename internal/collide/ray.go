package collide

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
)

// Hit is where a ray or a moving shape first meets a shape.
type Hit struct {
	Distance      float32
	Point, Normal geom.Vec3 // on the shape that was hit, and out of it
}

// Raycast returns where a ray with a unit direction enters s within reach. One that starts inside does not hit.
func (s *Shape) Raycast(ray geom.Ray, reach float32) (Hit, bool) {
	from, direction := s.Axes.Project(ray.Origin.Sub(s.Position)), s.Axes.Project(ray.Direction)
	var t float32
	var normal vec
	switch s.Kind {
	case Box:
		t, normal = rayBox(from, direction, s.Half)
	case Convex:
		t, normal = s.Hull.raycast(from, direction)
	case Triangles:
		t, normal = s.Mesh.raycast(from, direction, reach)
	default:
		t, normal = rayCapsule(from, direction, s.Half.Y, s.Radius)
	}
	if t < 0 || t > reach {
		return Hit{}, false
	}
	return Hit{t, ray.At(t), s.Axes.Apply(normal)}, true
}

// miss is the distance that the functions below give for no hit.
const miss = -1

// span is the part of a ray that is behind all the planes so far.
type span struct {
	enter, leave float32
	normal       vec
}

func wholeRay() span { return span{enter: miss, leave: math.MaxFloat32} }

// cut takes a plane, by the height of the ray's start over it and the rate at which the ray rises.
func (s *span) cut(normal vec, height, rise float32) {
	switch t := -height / rise; {
	case rise == 0:
		if height > 0 {
			s.leave = -math.MaxFloat32
		}
	case rise < 0:
		if t > s.enter {
			s.enter, s.normal = t, normal
		}
	case t < s.leave:
		s.leave = t
	}
}

func (s *span) result() (float32, vec) {
	if s.enter > s.leave {
		return miss, vec{}
	}
	return s.enter, s.normal
}

func rayBox(from, direction, half vec) (float32, vec) {
	s := wholeRay()
	for _, axis := range [3]vec{{X: 1}, {Y: 1}, {Z: 1}} {
		at, rise, size := from.Dot(axis), direction.Dot(axis), half.Dot(axis)
		s.cut(axis, at-size, rise)
		s.cut(axis.Neg(), -at-size, -rise)
	}
	return s.result()
}

func (h *Hull) raycast(from, direction vec) (float32, vec) {
	s := wholeRay()
	for i, n := range h.normals {
		s.cut(n, from.Dot(n)-h.offsets[i], direction.Dot(n))
	}
	return s.result()
}

func rayCapsule(from, direction vec, half, radius float32) (float32, vec) {
	fromCore := func(p vec) vec { return geom.V3(p.X, p.Y-geom.Clamp(p.Y, -half, half), p.Z) }
	if square(fromCore(from)) < radius*radius {
		return miss, vec{}
	}
	ray, best := geom.Ray{Origin: from, Direction: direction}, float32(miss)
	// Seen from above, the tube is a ball.
	level := geom.Ray{Origin: geom.V3(from.X, 0, from.Z), Direction: geom.V3(direction.X, 0, direction.Z)}
	if t, hit := level.HitSphere(geom.Sphere{Radius: radius}); hit && geom.Abs(ray.At(t).Y) < half {
		best = t
	}
	for _, end := range [2]float32{-half, half} {
		if t, hit := ray.HitSphere(geom.Sphere{Center: vec{Y: end}, Radius: radius}); hit && (best < 0 || t < best) {
			best = t
		}
	}
	normal := fromCore(ray.At(best)).Normalize()
	if best == 0 && normal.Dot(direction) >= 0 {
		return miss, vec{} // it leaves from the very surface
	}
	return best, normal
}

func (s *Stretched) raycast(from, direction vec, reach float32) (float32, vec) {
	// A linear map keeps distances along a ray, if its direction is not made a unit again.
	ray := geom.Ray{Origin: s.inverse.Apply(from), Direction: s.inverse.Apply(direction)}
	origin, d := widen(ray.Origin), widen(ray.Direction)
	best, normal, m := float32(miss), wide{}, s.mesh
	m.index.Cast(ray, vec{}, reach, func(number int32, reach float32) float32 {
		corners := &m.triangles[number].corners
		a := widen(m.vertices[corners[0]])
		u, v := widen(m.vertices[corners[1]]).sub(a), widen(m.vertices[corners[2]]).sub(a)
		n, to := u.cross(v), origin.sub(a)
		fall, turn := -n.dot(d), to.cross(d)
		slack := -1e-9 * fall // so that no ray slips between two triangles
		p, q := v.dot(turn), -u.dot(turn)
		if fall <= 0 || p < slack || q < slack || fall-p-q < slack {
			return reach
		}
		if t := float32(n.dot(to) / fall); t >= 0 && t <= reach {
			best, normal, reach = t, n, t
		}
		return reach
	})
	return best, s.inverse.Project(normal.narrow().Normalize()).Normalize()
}
