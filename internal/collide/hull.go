package collide

import (
	"cmp"
	"math"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
)

// maxHullVertices bounds the cost of a hull. One that would need more keeps those that matter most.
const maxHullVertices = 128

// Hull is a convex polytope. It never changes.
type Hull struct {
	vertices []vec
	faces    [][]uint8 // counter-clockwise from outside
	normals  []vec     // by face
	offsets  []float32 // of each face from the origin
	edges    []edge

	bounds geom.Box
	mass   Mass
	inner  float32
}

// NewHull returns the convex hull of the finite ones among points, or nil if there are none.
// Points that lie in a plane or on a line are given a little thickness.
func NewHull(points []geom.Vec3) *Hull {
	var q quickhull
	if !q.build(points) {
		return nil
	}
	h := &Hull{}
	numbers := map[int32]uint8{}
	number := func(point int32) uint8 {
		if _, known := numbers[point]; !known {
			numbers[point] = uint8(len(h.vertices))
			h.vertices = append(h.vertices, q.place(point).narrow())
		}
		return numbers[point]
	}
	// Triangles in one plane make one face, which is what lets a hull rest on four corners.
	type side struct {
		face int
		wing uint8
	}
	sides := map[[2]uint8]side{}
	slices.SortStableFunc(q.faces, func(a, b hullFace) int { return cmp.Compare(b.area, a.area) })
	for _, f := range q.faces {
		corners := [3]uint8{number(f.corners[0]), number(f.corners[1]), number(f.corners[2])}
		face := h.faceFor(f.unit.narrow(), corners, float32(q.tolerance))
		for k, from := range corners {
			to, wing := corners[(k+1)%3], corners[(k+2)%3]
			if other, met := sides[[2]uint8{to, from}]; met && other.face != face {
				h.edges = append(h.edges, edge{from, to, wing, other.wing})
			}
			sides[[2]uint8{from, to}] = side{face, wing}
			h.faces[face] = append(h.faces[face], from)
		}
	}
	for i := range h.faces {
		h.faces[i] = h.outline(h.faces[i], h.normals[i])
	}
	h.finish()
	return h
}

// faceFor returns the face in whose plane a triangle lies, which may be a new one.
func (h *Hull) faceFor(normal vec, corners [3]uint8, tolerance float32) int {
	for i, n := range h.normals {
		off := func(corner uint8) bool {
			return geom.Abs(h.vertices[corner].Sub(h.vertices[h.faces[i][0]]).Dot(n)) > tolerance
		}
		if n.Dot(normal) > -0.5 && !slices.ContainsFunc(corners[:], off) { // a sliver may face any way
			return i
		}
	}
	h.faces, h.normals = append(h.faces, nil), append(h.normals, normal)
	return len(h.faces) - 1
}

// outline returns those of a face's vertices that are its corners, in order.
func (h *Hull) outline(vertices []uint8, normal vec) (corners []uint8) {
	u := widen(normal.Perpendicular())
	v := widen(normal).cross(u)
	at := func(i uint8) wide { return widen(h.vertices[i]) }
	slices.SortFunc(vertices, func(a, b uint8) int {
		return cmp.Or(cmp.Compare(at(a).dot(u), at(b).dot(u)), cmp.Compare(at(a).dot(v), at(b).dot(v)))
	})
	vertices = slices.Compact(vertices)
	for range 2 { // there along one side, and back along the other
		start := len(corners)
		for _, i := range vertices {
			for n := len(corners); n >= start+2; n-- {
				if a := at(corners[n-2]); at(corners[n-1]).sub(a).cross(at(i).sub(a)).dot(widen(normal)) > 0 {
					break
				}
				corners = corners[:n-1]
			}
			corners = append(corners, i)
		}
		corners = corners[:len(corners)-1]
		slices.Reverse(vertices)
	}
	return corners
}

// finish works out all that follows from the vertices and the faces.
func (h *Hull) finish() {
	h.bounds, h.inner = geom.EmptyBox(), math.MaxFloat32
	for _, v := range h.vertices {
		h.bounds = h.bounds.Include(v)
	}
	h.mass = h.measureMass()
	h.offsets = make([]float32, len(h.normals))
	for i, n := range h.normals {
		h.offsets[i] = h.vertices[farthest(h.vertices, n)].Dot(n)
		h.inner = min(h.inner, max(h.offsets[i]-h.mass.Center.Dot(n), touching))
	}
}

// Stretch returns h after a linear map that does not flatten space.
func (h *Hull) Stretch(stretch Basis) *Hull {
	if stretch == Diagonal(geom.Splat(1)) {
		return h
	}
	s := &Hull{vertices: slices.Clone(h.vertices), normals: slices.Clone(h.normals), faces: h.faces, edges: h.edges}
	for i, v := range h.vertices {
		s.vertices[i] = stretch.Apply(v)
	}
	inverse := stretch.Inverse()
	for i, n := range h.normals {
		s.normals[i] = inverse.Project(n).Normalize()
	}
	if stretch.Det() < 0 {
		s.faces = make([][]uint8, len(h.faces))
		for i, face := range h.faces {
			s.faces[i] = slices.Clone(face)
			slices.Reverse(s.faces[i])
		}
	}
	s.finish()
	return s
}
