package collide

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
)

// Mass says how the matter of a shape is spread, in the shape's own space.
type Mass struct {
	Volume float32
	Center geom.Vec3
	// Spread is the mean of r times r's transpose, with r measured from Center. The inertia of a unit mass is its
	// trace less itself.
	Spread Basis
}

// Mass returns the mass of a convex s.
func (s *Shape) Mass() Mass {
	switch s.Kind {
	case Box:
		return Mass{Volume: 8 * s.Half.X * s.Half.Y * s.Half.Z, Spread: Diagonal(s.Half.Mul(s.Half).Scale(1.0 / 3))}
	case Convex:
		return s.Hull.mass
	}
	r, h := s.Radius, s.Half.Y
	ball, tube := 4*math.Pi/3*r*r*r, 2*math.Pi*r*r*h
	side := (ball*r*r/5 + tube*r*r/4) / (ball + tube)
	along := (ball*(r*r/5+h*h+3*h*r/4) + tube*h*h/3) / (ball + tube)
	return Mass{Volume: ball + tube, Spread: Diagonal(geom.V3(side, along, side))}
}

// measureMass sums the tetrahedra between each triangle of the surface and a point among the vertices.
func (h *Hull) measureMass() Mass {
	apex := widen(h.bounds.Center())
	var volume float64
	var first wide
	var second [3]wide
	addOuter := func(v wide, weight float64) {
		for i, along := range [3]float64{v.x, v.y, v.z} {
			second[i] = second[i].add(v.scale(along * weight))
		}
	}
	for _, face := range h.faces {
		corner := func(i int) wide { return widen(h.vertices[face[i]]).sub(apex) }
		for i := 2; i < len(face); i++ {
			a, b, c := corner(0), corner(i-1), corner(i)
			v, sum := a.dot(b.cross(c))/6, a.add(b).add(c)
			volume, first = volume+v, first.add(sum.scale(v/4))
			for _, each := range [4]wide{a, b, c, sum} {
				addOuter(each, v/20)
			}
		}
	}
	center := first.scale(1 / volume)
	addOuter(center, -volume)
	mean := func(i int) vec { return second[i].scale(1 / volume).narrow() }
	return Mass{float32(volume), center.add(apex).narrow(), Basis{mean(0), mean(1), mean(2)}}
}
