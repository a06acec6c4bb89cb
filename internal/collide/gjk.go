package collide

import "math"

// gap is how the cores of two shapes lie to each other.
type gap struct {
	normal   vec     // from the first to the second
	distance float32 // negative if they overlap
	point    vec     // of the second core, nearest to the first or deepest in it
}

// touching is the distance below which the direction between two cores is mostly rounding.
const touching = 1e-4

// simplex is up to four points of the set of all differences between a point of b and one of a.
type simplex struct {
	points  [4]wide
	onB     [4]vec
	weights [4]float64
	count   int
}

// distance measures two convex cores by the method of Gilbert, Johnson and Keerthi. It reports false if they touch
// or overlap. Once they are known to be farther apart than limit it stops, with a distance that is too.
func distance(a, b *Shape, limit float32) (g gap, apart bool) {
	offset := widen(b.Position).sub(widen(a.Position))
	var s simplex
	v, squared := offset, math.MaxFloat64
	if v.dot(v) < 1e-12 {
		v = wide{y: 1}
	}
	for range 40 {
		direction := v.narrow()
		onB := b.support(direction.Neg())
		w := offset.add(widen(onB)).sub(widen(a.support(direction)))
		along := v.dot(w)
		if vv := v.dot(v); along > 0 && along*along > float64(limit)*float64(limit)*vv {
			return gap{normal: direction.Normalize(), distance: math.MaxFloat32}, true
		}
		if squared-along <= 1e-7*squared {
			break
		}
		before := s
		s.points[s.count], s.onB[s.count] = w, onB
		s.count++
		nearest := s.reduce()
		next := nearest.dot(nearest)
		if next < touching*touching {
			return gap{}, false
		}
		if next >= squared {
			s = before
			break
		}
		v, squared = nearest, next
	}
	length := math.Sqrt(squared)
	g = gap{normal: v.scale(1 / length).narrow(), distance: float32(length), point: b.Position}
	for i := range s.count {
		g.point = g.point.Add(s.onB[i].Scale(float32(s.weights[i])))
	}
	return g, true
}

// reduce returns the point of s that is nearest to the origin, and drops the corners that it does not need.
func (s *simplex) reduce() (nearest wide) {
	var weights [4]float64
	switch p := &s.points; s.count {
	case 1:
		nearest, weights[0] = p[0], 1
	case 2:
		nearest = s.onSegment(0, 1, &weights)
	case 3:
		nearest = s.onTriangle(0, 1, 2, &weights)
	default:
		nearest = s.onTetrahedron(&weights)
	}
	kept := 0
	for i, weight := range weights[:s.count] {
		if weight > 0 {
			s.points[kept], s.onB[kept], s.weights[kept] = s.points[i], s.onB[i], weight
			kept++
		}
	}
	s.count = kept
	return nearest
}

func (s *simplex) onSegment(i, j int, weights *[4]float64) wide {
	a, edge := s.points[i], s.points[j].sub(s.points[i])
	t := -a.dot(edge)
	if length := edge.dot(edge); t >= length {
		t = 1
	} else if t > 0 {
		t /= length
	} else {
		t = 0
	}
	*weights = [4]float64{}
	weights[i], weights[j] = 1-t, t
	return a.add(edge.scale(t))
}

func (s *simplex) onTriangle(i, j, k int, weights *[4]float64) (nearest wide) {
	a, b, c := s.points[i], s.points[j], s.points[k]
	n := b.sub(a).cross(c.sub(a))
	shares := [3]float64{b.cross(c).dot(n), c.cross(a).dot(n), a.cross(b).dot(n)}
	if area := n.dot(n); shares[0] > 0 && shares[1] > 0 && shares[2] > 0 && area > 1e-30 {
		scale := 1 / area
		*weights = [4]float64{}
		weights[i], weights[j], weights[k] = shares[0]*scale, shares[1]*scale, shares[2]*scale
		return n.scale(a.dot(n) * scale)
	}
	least, flat := math.MaxFloat64, n.dot(n) <= 1e-30
	for opposite, edge := range [3][2]int{{j, k}, {k, i}, {i, j}} {
		if shares[opposite] <= 0 || flat {
			var own [4]float64
			if p := s.onSegment(edge[0], edge[1], &own); p.dot(p) < least {
				nearest, least, *weights = p, p.dot(p), own
			}
		}
	}
	return nearest
}

// onTetrahedron returns the origin if that is inside.
func (s *simplex) onTetrahedron(weights *[4]float64) (nearest wide) {
	least := math.MaxFloat64
	for opposite, f := range [4][3]int{{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}} {
		a := s.points[f[0]]
		n := s.points[f[1]].sub(a).cross(s.points[f[2]].sub(a))
		height := s.points[opposite].sub(a).dot(n)
		if flat := height*height <= 1e-14*n.dot(n); !flat && a.dot(n)*height < 0 {
			continue // the origin is on the inner side of this face
		}
		var own [4]float64
		if p := s.onTriangle(f[0], f[1], f[2], &own); p.dot(p) < least {
			nearest, least, *weights = p, p.dot(p), own
		}
	}
	return nearest
}

// Overlap reports whether two shapes share a point. Triangles have no inside, and never overlap other triangles.
func (x *Scratch) Overlap(a, b *Shape) (found bool) {
	if b.Kind == Triangles {
		a, b = b, a
	}
	switch {
	case b.Kind == Triangles:
		return false
	case a.Kind == Triangles:
		x.eachTriangle(a, b.Bounds(), b.Position, func(t *facet) bool {
			found = overlapConvex(&t.Shape, b)
			return !found
		})
		return found
	}
	return overlapConvex(a, b)
}

func overlapConvex(a, b *Shape) bool {
	g, apart := distance(a, b, a.Radius+b.Radius)
	return !apart || g.distance <= a.Radius+b.Radius
}
