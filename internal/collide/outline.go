package collide

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
)

// Outline calls line for each line of a wire model of s.
func (s *Shape) Outline(line func(from, to geom.Vec3)) {
	local := func(from, to vec) { line(s.Point(from), s.Point(to)) }
	switch s.Kind {
	case Box:
		for _, e := range boxEdges {
			local(boxVertex(s.Half, int(e.from)), boxVertex(s.Half, int(e.to)))
		}
	case Convex:
		for _, e := range s.Hull.edges {
			local(s.Hull.vertices[e.from], s.Hull.vertices[e.to])
		}
	case Triangles:
		m := s.Mesh.mesh
		for _, t := range m.triangles {
			for k, from := range t.corners {
				if to := t.corners[(k+1)%3]; from < to || t.wings[k] == noWing { // a neighbour draws the others
					local(s.Mesh.stretch.Apply(m.vertices[from]), s.Mesh.stretch.Apply(m.vertices[to]))
				}
			}
		}
	default:
		s.outlineRound(local)
	}
}

func (s *Shape) outlineRound(line func(from, to vec)) {
	halfCircle := func(center, from, through vec) {
		const steps = 12
		last := center.Add(from)
		for i := range steps {
			sin, cos := geom.Sincos(float32(i+1) * math.Pi / steps)
			next := center.Add(from.Scale(cos)).Add(through.Scale(sin))
			line(last, next)
			last = next
		}
	}
	x, z := vec{X: s.Radius}, vec{Z: s.Radius}
	for _, side := range [2]float32{-1, 1} {
		end, out := vec{Y: side * s.Half.Y}, vec{Y: side * s.Radius}
		halfCircle(end, x, out)
		halfCircle(end, z, out)
		halfCircle(end, x, z.Scale(side))
		if s.Half.Y > 0 {
			halfCircle(end, x, z.Scale(-side))
			line(end.Add(x.Scale(side)), x.Scale(side).Sub(end))
			line(end.Add(z.Scale(side)), z.Scale(side).Sub(end))
		}
	}
}
