package collide

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
)

// edge joins two vertices of a polytope. Its wings are one more vertex of each face beside it.
type edge struct{ from, to, wing1, wing2 uint8 }

// polytope is a shape's core, written out for the search for a separating axis.
type polytope struct {
	vertices, normals []vec
	edges             []edge

	vertexRoom [maxHullVertices]vec
	normalRoom [2 * maxHullVertices]vec
	edgeRoom   [3 * maxHullVertices]edge
}

var (
	segmentEdges  = []edge{{0, 1, 0, 0}}
	triangleEdges = []edge{{0, 1, 2, 2}, {1, 2, 0, 0}, {2, 0, 1, 1}}
	// Bits 0, 1 and 2 of the number of a box's vertex say whether it is on the positive side in X, Y and Z.
	boxEdges = []edge{
		{0, 1, 2, 4}, {2, 3, 0, 6}, {4, 5, 6, 0}, {6, 7, 4, 2}, {0, 2, 1, 4}, {1, 3, 0, 5},
		{4, 6, 5, 0}, {5, 7, 4, 1}, {0, 4, 1, 2}, {1, 5, 0, 3}, {2, 6, 3, 0}, {3, 7, 2, 1},
	}
)

func boxVertex(half vec, i int) vec {
	return half.Mul(geom.V3(float32(i&1*2-1), float32(i&2-1), float32(i&4/2-1)))
}

// set writes out the core of s, relative to origin.
func (p *polytope) set(s *Shape, origin vec) {
	v, n, at := p.vertexRoom[:0], p.normalRoom[:0], s.Position.Sub(origin)
	switch x := &s.Axes; s.Kind {
	case Sphere:
		v, p.edges = append(v, at), nil
	case Capsule:
		v, p.edges = append(v, at.Sub(x.Y.Scale(s.Half.Y)), at.Add(x.Y.Scale(s.Half.Y))), segmentEdges
	case triangle:
		v, p.edges = append(v, at.Add(x.X), at.Add(x.Y), at.Add(x.Z)), triangleEdges
		n = append(n, s.facing()) // a triangle pushes only to its front
	case Box:
		for i := range 8 {
			v = append(v, at.Add(x.Apply(boxVertex(s.Half, i))))
		}
		n, p.edges = append(n, x.X, x.X.Neg(), x.Y, x.Y.Neg(), x.Z, x.Z.Neg()), boxEdges
	default:
		for _, vertex := range s.Hull.vertices {
			v = append(v, at.Add(x.Apply(vertex)))
		}
		for _, normal := range s.Hull.normals {
			n = append(n, x.Apply(normal))
		}
		p.edges = s.Hull.edges
	}
	p.vertices, p.normals = v, n
}

// top returns how far p reaches along a direction.
func (p *polytope) top(direction vec) float32 {
	return p.vertices[farthest(p.vertices, direction)].Dot(direction)
}

// keepEdgesAbove drops the edges that don't reach a height along a direction.
func (p *polytope) keepEdgesAbove(direction vec, height float32) {
	kept := p.edgeRoom[:0]
	for _, e := range p.edges {
		if p.vertices[e.from].Dot(direction) >= height || p.vertices[e.to].Dot(direction) >= height {
			kept = append(kept, e)
		}
	}
	p.edges = kept
}

// preference is by how much an axis must beat one that was tried before it. Faces come first, as they give steadier
// contacts, and without it rounding would choose anew in every step.
const preference = 2e-4

// measure returns how two convex cores lie, whether they are apart or not. Beyond limit it is not exact.
func (x *Scratch) measure(a, b *Shape, limit float32) gap {
	if g, apart := distance(a, b, limit); apart {
		return g
	}
	return x.penetration(a, b)
}

// penetration returns the shortest way out for two cores that overlap.
func (x *Scratch) penetration(a, b *Shape) gap {
	p, q := &x.cores[0], &x.cores[1]
	p.set(a, b.Position)
	q.set(b, b.Position)
	g := gap{distance: -math.MaxFloat32}
	try := func(normal vec, handicap float32) {
		if d := -q.top(normal.Neg()) - p.top(normal); d > g.distance+handicap {
			g.normal, g.distance = normal, d
		}
	}
	for _, n := range p.normals {
		try(n, 0)
	}
	for _, n := range q.normals {
		try(n.Neg(), preference)
	}
	if len(p.normals)+len(q.normals) == 0 { // points and segments
		n := a.Axes.Y.Cross(b.Axes.Y)
		if square(n) < 1e-8 {
			n = geom.Up()
			if a.Kind == Capsule {
				n = a.Axes.Y.Perpendicular()
			} else if b.Kind == Capsule {
				n = b.Axes.Y.Perpendicular()
			}
		}
		return gap{normal: n.Normalize(), point: b.Position.Add(nearestOnCore(b, a))}
	}
	// Edges that would touch after a shorter move than the best so far lie within that of the other core.
	topP, topQ := p.top(g.normal), q.top(g.normal.Neg())
	p.keepEdgesAbove(g.normal, -topQ+g.distance-preference)
	q.keepEdgesAbove(g.normal.Neg(), -topP+g.distance-preference)
	g.point = q.vertices[farthest(q.vertices, g.normal.Neg())]
	edgeAxes(p, q, &g)
	g.point = g.point.Add(b.Position)
	return g
}

// edgeAxes improves g by the axes that are at a right angle to an edge of each polytope.
func edgeAxes(p, q *polytope, g *gap) {
	toBeat := g.distance + 2*preference
	for _, e := range p.edges {
		from := p.vertices[e.from]
		along, wing1, wing2 := p.vertices[e.to].Sub(from), p.vertices[e.wing1].Sub(from), p.vertices[e.wing2].Sub(from)
		for _, f := range q.edges {
			start := q.vertices[f.from]
			other := q.vertices[f.to].Sub(start)
			n := along.Cross(other)
			// The axis counts only if both edges are outermost along it: then p's wings fall back and q's go ahead.
			s1, s2 := n.Dot(wing1), n.Dot(wing2)
			if s1*s2 < 0 {
				continue
			}
			t1, t2 := n.Dot(q.vertices[f.wing1].Sub(start)), n.Dot(q.vertices[f.wing2].Sub(start))
			if t1*t2 < 0 || (s1+s2)*(t1+t2) > 0 || square(n) <= 1e-6*square(along)*square(other) {
				continue
			}
			n = n.Scale(withSign(1/n.Len(), t1+t2-s1-s2))
			if n.Dot(start.Sub(from)) <= toBeat {
				continue
			}
			if d := -q.top(n.Neg()) - p.top(n); d > toBeat {
				toBeat, *g = d, gap{n, d, start.Add(other.Scale(nearestShare(start, other, from, along)))}
			}
		}
	}
}

// nearestShare returns the share of the way along the segment from p by d at which it is nearest to that from q by e.
func nearestShare(p, d, q, e vec) float32 {
	r, dd, ee, de := q.Sub(p), square(d), square(e), d.Dot(e)
	if dd == 0 {
		return 0
	}
	var s, t float32
	if det := dd*ee - de*de; det > 1e-7*dd*ee {
		s = geom.Clamp((r.Dot(d)*ee-r.Dot(e)*de)/det, 0, 1)
	}
	if ee > 0 {
		t = geom.Clamp((s*de-r.Dot(e))/ee, 0, 1)
	}
	return geom.Clamp((t*de+r.Dot(d))/dd, 0, 1)
}

// nearestOnCore returns the point of the round s's core that is nearest to the round o's, relative to s.
func nearestOnCore(s, o *Shape) vec {
	own, other := s.Axes.Y.Scale(s.Half.Y), o.Axes.Y.Scale(o.Half.Y)
	share := nearestShare(own.Neg(), own.Scale(2), o.Position.Sub(s.Position).Sub(other), other.Scale(2))
	return own.Scale(2*share - 1)
}

// boxGap is measure for two boxes, by their fifteen axes. For boxes that are apart it may give too short a distance.
func boxGap(a, b *Shape, limit float32) gap {
	// All is in a's frame, where its own axes are the unit vectors.
	rel := Basis{a.Axes.Project(b.Axes.X), a.Axes.Project(b.Axes.Y), a.Axes.Project(b.Axes.Z)}
	t := a.Axes.Project(b.Position.Sub(a.Position))
	own, others := [3]vec{{X: 1}, {Y: 1}, {Z: 1}}, [3]vec{rel.X, rel.Y, rel.Z}
	g := gap{distance: -math.MaxFloat32}
	faces := func(axes *[3]vec, gaps vec, handicap float32) {
		for i, d := range [3]float32{gaps.X, gaps.Y, gaps.Z} {
			if d > g.distance+handicap {
				g.normal, g.distance, handicap = axes[i], d, 0
			}
		}
	}
	abs := Basis{rel.X.Abs(), rel.Y.Abs(), rel.Z.Abs()}
	faces(&own, t.Abs().Sub(a.Half).Sub(abs.Apply(b.Half)), 0)
	faces(&others, rel.Project(t).Abs().Sub(b.Half).Sub(abs.Project(a.Half)), preference)
	toBeat := g.distance + 5*preference
	for i := 0; i < 3 && g.distance <= limit; i++ {
		for _, other := range others {
			n := own[i].Cross(other)
			if length := square(n); length > 1e-4 {
				length = geom.Sqrt(length)
				d := geom.Abs(t.Dot(n)) - n.Abs().Dot(a.Half) - rel.Project(n).Abs().Dot(b.Half)
				if d > toBeat*length {
					toBeat = d / length
					g.normal, g.distance = n.Scale(1/length), toBeat
				}
			}
		}
	}
	g.normal = a.Axes.Apply(g.normal.Scale(withSign(1, g.normal.Dot(t))))
	return g
}
