package collide

import (
	"slices"

	"github.com/kodiak3d/kodiak/geom"
)

// face writes the face of s's core that looks most along a direction into room, counter-clockwise and relative to
// origin, and returns it with its normal. A capsule's is its segment, and has no normal.
func (s *Shape) face(direction, origin vec, room []vec) (corners []vec, normal vec) {
	at, x := s.Position.Sub(origin), &s.Axes
	switch s.Kind {
	case Capsule:
		return append(room, at.Sub(x.Y.Scale(s.Half.Y)), at.Add(x.Y.Scale(s.Half.Y))), vec{}
	case triangle:
		return append(room, at.Add(x.X), at.Add(x.Y), at.Add(x.Z)), s.facing()
	case Box:
		d := x.Project(direction)
		normal, side := x.X, d.X
		out, u, v := x.X.Scale(s.Half.X), x.Y.Scale(s.Half.Y), x.Z.Scale(s.Half.Z)
		if size := d.Abs(); size.Y > size.X && size.Y > size.Z {
			normal, side, out, u, v = x.Y, d.Y, u, v, out
		} else if size.Z > size.X {
			normal, side, out, u, v = x.Z, d.Z, v, out, u
		}
		if side < 0 {
			normal, out, u = normal.Neg(), out.Neg(), u.Neg()
		}
		at = at.Add(out)
		return append(room, at.Add(u).Add(v), at.Sub(u).Add(v), at.Sub(u).Sub(v), at.Add(u).Sub(v)), normal
	}
	h, d := s.Hull, x.Project(direction)
	tip, best, most := uint8(farthest(h.vertices, d)), 0, float32(-2)
	for i, n := range h.normals {
		if cos := n.Dot(d); cos > most && slices.Contains(h.faces[i], tip) {
			best, most = i, cos
		}
	}
	for _, i := range h.faces[best] {
		room = append(room, at.Add(x.Apply(h.vertices[i])))
	}
	return room, x.Apply(h.normals[best])
}

// clipFaces returns the corners of the overlap, as seen along normal, of the faces that two shapes turn to each other,
// where those are within margin. flat says that normal is that of one of the faces, which is then made smaller by inset.
func (x *Scratch) clipFaces(a, b *Shape, normal vec, margin, inset float32) (points []Point, flat bool) {
	reference, plane := a.face(normal, b.Position, x.faces[0][:0])
	incident, other := b.face(normal.Neg(), b.Position, x.faces[1][:0])
	out, onB := normal, true
	if a.Kind == Capsule || b.Kind != Capsule && -other.Dot(normal) > plane.Dot(normal)+1e-6 {
		reference, incident, plane, out, onB = incident, reference, other, normal.Neg(), false
	}
	cos := plane.Dot(out)
	if flat = cos > parallel; !flat {
		inset = 0
	}
	points = x.points[:0]
	if cos < 0.05 {
		return points, false
	}
	radius, perHeight := a.Radius+b.Radius, 1/cos
	for _, p := range x.clip(incident, reference, out, inset) {
		height := p.Sub(reference[0]).Dot(plane) * perHeight
		if height-radius > margin {
			continue
		}
		if !onB {
			p = p.Add(normal.Scale(height))
		}
		points = append(points, Point{p.Sub(normal.Scale(b.Radius)).Add(b.Position), height - radius})
	}
	return points, flat
}

// clip returns the part of a polygon or a segment that lies over a face, as seen from the direction out.
func (x *Scratch) clip(polygon, face []vec, out vec, inset float32) []vec {
	from, segment := face[len(face)-1], len(polygon) == 2
	for i, to := range face {
		side := to.Sub(from).Cross(out)
		limit := side.Dot(from) - inset*geom.Sqrt(square(side))
		kept := x.clipped[i%2][:0]
		last := polygon[len(polygon)-1]
		lastBeyond := last.Dot(side) - limit
		for j, p := range polygon {
			beyond := p.Dot(side) - limit
			if (beyond > 0) != (lastBeyond > 0) && (!segment || j > 0) {
				kept = append(kept, last.Lerp(p, lastBeyond/(lastBeyond-beyond)))
			}
			if beyond <= 0 {
				kept = append(kept, p)
			}
			last, lastBeyond = p, beyond
		}
		if polygon, from = kept, to; len(polygon) == 0 {
			break
		}
	}
	return polygon
}
