package collide

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/bvh"
)

// Mesh is a surface of triangles, each solid from the side on which its corners run counter-clockwise.
// It never changes.
type Mesh struct {
	vertices  []vec
	triangles []meshTriangle
	index     bvh.Index
}

type meshTriangle struct {
	corners [3]uint32
	wings   [3]uint32 // the far corner of the neighbour across the edge that starts at each corner, or noWing
}

const noWing = math.MaxUint32

// NewMesh returns the mesh in which each three indices name a triangle, or nil if none of those has an area.
// It keeps positions, which must not change. Triangles are neighbours if their corners are in the same places.
func NewMesh(positions []geom.Vec3, indices []uint32) *Mesh {
	same := weld(positions)
	items := make([]bvh.Item, 0, len(indices)/3)
	for i := 0; i+2 < len(indices); i += 3 {
		a, b, c := positions[indices[i]], positions[indices[i+1]], positions[indices[i+2]]
		u, v := widen(b).sub(widen(a)), widen(c).sub(widen(a))
		if n := u.cross(v); n.dot(n) > 1e-12*u.dot(u)*v.dot(v) { // which NaN is not
			items = append(items, bvh.Item{Box: geom.Box{Min: a.Min(b).Min(c), Max: a.Max(b).Max(c)}, Number: int32(i / 3)})
		}
	}
	if len(items) == 0 {
		return nil
	}
	m := &Mesh{vertices: positions, index: bvh.Build(items, 4), triangles: make([]meshTriangle, len(items))}
	for i, item := range items {
		for k := range 3 {
			m.triangles[i].corners[k] = same[indices[3*int(item.Number)+k]]
		}
	}
	m.findWings()
	return m
}

// weld returns, for each position, the index of the first that equals it.
func weld(positions []vec) []uint32 {
	size := 2
	for size < 2*len(positions) {
		size *= 2
	}
	table, same := make([]uint32, size), make([]uint32, len(positions)) // the table holds indices plus 1
	bits := func(v float32) uint64 {
		if v == 0 {
			return 0 // of either sign
		}
		return uint64(math.Float32bits(v))
	}
	for i, p := range positions {
		if same[i] = uint32(i); !p.Finite() {
			continue
		}
		const mix = 0x9e3779b97f4a7c15
		at := int((((bits(p.X)*mix+bits(p.Y))*mix+bits(p.Z))*mix)>>33) & (size - 1)
		for table[at] != 0 && positions[table[at]-1] != p {
			at = (at + 1) & (size - 1)
		}
		if table[at] == 0 {
			table[at] = uint32(i + 1)
		}
		same[i] = table[at] - 1
	}
	return same
}

func (m *Mesh) findWings() {
	// The edges that leave each vertex form a list. An edge's number is 3 times its triangle's, plus its corner, plus 1.
	first, next := make([]uint32, len(m.vertices)), make([]uint32, 3*len(m.triangles)+1)
	for i := range m.triangles {
		for k, from := range m.triangles[i].corners {
			e := uint32(3*i + k + 1)
			next[e], first[from] = first[from], e
		}
	}
	const longestFan = 256 // beyond which edges count as open, so that the time stays linear
	for i := range m.triangles {
		t := &m.triangles[i]
		for k, from := range t.corners {
			t.wings[k] = noWing
			for e, n := first[t.corners[(k+1)%3]], 0; e != 0 && n < longestFan; e, n = next[e], n+1 {
				other := &m.triangles[(e-1)/3].corners
				if wing := other[(e+1)%3]; other[e%3] == from && wing != t.corners[(k+2)%3] { // not its own back
					t.wings[k] = wing
					break
				}
			}
		}
	}
}

// Stretched is a mesh after a scale, which may mirror and shear it. Any number share one [Mesh].
type Stretched struct {
	mesh             *Mesh
	stretch, inverse Basis
	bounds           geom.Box
	mirrored         bool
}

// Stretch returns m after a linear map that does not flatten space.
func (m *Mesh) Stretch(stretch Basis) *Stretched {
	b := m.index.Bounds()
	center, half := stretch.Apply(b.Center()), stretch.extent(b.Size().Scale(0.5))
	b = geom.Box{Min: center.Sub(half), Max: center.Add(half)}
	return &Stretched{m, stretch, stretch.Inverse(), b, stretch.Det() < 0}
}

// facet is one triangle of a mesh that has been placed.
type facet struct {
	Shape
	of      *Stretched
	toWorld Basis
	offset  vec // of the mesh from the facet's Position
	source  meshTriangle
}

// facing returns the normal of a triangle.
func (s *Shape) facing() vec { return s.Half }

// prepare makes t ready to stand for the triangles of s, with their corners relative to origin.
func (t *facet) prepare(s *Shape, origin vec) {
	t.Kind, t.Position, t.of = triangle, origin, s.Mesh
	t.toWorld, t.offset = s.Axes.Mul(&s.Mesh.stretch), s.Position.Sub(origin)
}

func (t *facet) vertex(i uint32) vec { return t.toWorld.Apply(t.of.mesh.vertices[i]).Add(t.offset) }

func (t *facet) load(number int32) {
	t.source = t.of.mesh.triangles[number]
	c, w := &t.source.corners, &t.source.wings
	if t.of.mirrored {
		c[1], c[2], w[0], w[2] = c[2], c[1], w[2], w[0]
	}
	t.Axes = Basis{t.vertex(c[0]), t.vertex(c[1]), t.vertex(c[2])}
	t.Half = t.Axes.Y.Sub(t.Axes.X).Cross(t.Axes.Z.Sub(t.Axes.X)).Normalize()
}

// toMesh returns the map from directions in the world to those of the mesh before it was stretched.
func (s *Shape) toMesh() Basis {
	back := Basis{s.Axes.Project(vec{X: 1}), s.Axes.Project(vec{Y: 1}), s.Axes.Project(vec{Z: 1})}
	return s.Mesh.inverse.Mul(&back)
}

// eachTriangle calls visit, until it returns false, for the triangles of s whose bounds overlap box.
func (x *Scratch) eachTriangle(s *Shape, box geom.Box, origin vec, visit func(*facet) bool) {
	t := &x.facet
	t.prepare(s, origin)
	back := s.toMesh()
	center, half := back.Apply(box.Center().Sub(s.Position)), back.extent(box.Max.Sub(box.Min).Scale(0.5))
	box = geom.Box{Min: box.Min.Sub(origin), Max: box.Max.Sub(origin)}
	s.Mesh.mesh.index.Overlap(&geom.Box{Min: center.Sub(half), Max: center.Add(half)}, func(number int32) bool {
		t.load(number)
		c := &t.Axes
		return !bvh.Overlaps(&box, &geom.Box{Min: c.X.Min(c.Y).Min(c.Z), Max: c.X.Max(c.Y).Max(c.Z)}) || visit(t)
	})
}

// exposed reports whether something can really touch t from the direction normal, which is not its own. That takes
// an open or a convex edge, with the neighbour not in the way. Edges inside a flat surface have no sides.
func (t *facet) exposed(normal vec) (exposed bool) {
	const flat, slack = 0.008, 0.02 // sines
	corners := t.corners()
	top := corners[farthest(corners[:], normal)].Dot(normal)
	for k, from := range corners {
		along := corners[(k+1)%3].Sub(from)
		tolerance := 1e-4 + 1e-4*along.Len()
		if from.Dot(normal) < top-tolerance && from.Add(along).Dot(normal) < top-tolerance {
			continue // this edge is not where they meet
		}
		if t.source.wings[k] == noWing {
			exposed = true
			continue
		}
		wing := across(t.vertex(t.source.wings[k]).Sub(from), along.Normalize()).Normalize()
		if onEdge := geom.Abs(along.Dot(normal)) <= tolerance; onEdge && wing.Dot(normal) > slack {
			return false
		}
		exposed = exposed || wing.Dot(t.facing()) < -flat && wing.Dot(normal) <= slack
	}
	return exposed
}
