package collide

import (
	"math"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
)

// quickhull grows a hull by the farthest point outside it, again and again. The points are first put on a grid, on
// which doubles tell exactly which side of a plane a point is on, so no rounding can tear the surface.
type quickhull struct {
	points       []wide // whole numbers
	origin, cell wide
	tolerance    float64 // in metres
	faces        []hullFace
}

// gridCells keeps the determinant of three differences within the 53 bits of a double.
const gridCells = 1 << 16

type hullFace struct {
	corners [3]int32
	normal  wide // on the grid, and exact
	unit    wide // in space
	area    float64
	outside []int32 // the points that are beyond this face and given to no other; the farthest is first
	height  float64 // of the farthest, in metres
}

func (q *quickhull) place(point int32) wide {
	p := q.points[point]
	return q.origin.add(wide{p.x * q.cell.x, p.y * q.cell.y, p.z * q.cell.z})
}

func (q *quickhull) build(points []vec) bool {
	points = slices.DeleteFunc(slices.Clone(points), func(p vec) bool { return !p.Finite() })
	if len(points) == 0 {
		return false
	}
	for size := q.snap(points); !q.seed(); size = q.snap(points) {
		if len(points) > 1<<28 || size > 1e15 {
			return false
		}
		thickness := max(size/1000, 5e-4, points[0].Len()*1e-6)
		for _, p := range points {
			for i := range 8 {
				points = append(points, p.Add(boxVertex(geom.Splat(thickness), i)))
			}
		}
	}
	for range maxHullVertices - 4 {
		next := slices.MaxFunc(q.faces, func(a, b hullFace) int { return int(math.Copysign(1, a.height-b.height)) })
		if next.height <= q.tolerance {
			break
		}
		q.add(next.outside[0])
	}
	return true
}

// snap puts the points on the grid, and returns the length of their bounds' diagonal.
func (q *quickhull) snap(points []vec) float32 {
	bounds := geom.EmptyBox()
	for _, p := range points {
		bounds = bounds.Include(p)
	}
	size := widen(bounds.Max).sub(widen(bounds.Min))
	q.origin, q.tolerance = widen(bounds.Min), math.Sqrt(size.dot(size))*1e-4
	q.cell = size.add(wide{1e-30, 1e-30, 1e-30}).scale(1.0 / gridCells)
	q.points = q.points[:0]
	for _, p := range points {
		d := widen(p).sub(q.origin)
		q.points = append(q.points, wide{math.Round(d.x / q.cell.x), math.Round(d.y / q.cell.y), math.Round(d.z / q.cell.z)})
	}
	return float32(math.Sqrt(size.dot(size)))
}

// seed starts with a large tetrahedron, and reports false if the points are too flat for one.
func (q *quickhull) seed() bool {
	all := make([]int32, len(q.points))
	best := func(score func(p wide) float64) (point int32, most float64) {
		for i := range all {
			if all[i] = int32(i); score(q.place(all[i])) > most {
				point, most = all[i], score(q.place(all[i]))
			}
		}
		return point, most
	}
	from := func(o wide) func(wide) float64 { return func(p wide) float64 { return p.sub(o).dot(p.sub(o)) } }
	a, _ := best(from(q.place(0)))
	start := q.place(a)
	b, _ := best(from(start))
	line := q.place(b).sub(start)
	c, _ := best(func(p wide) float64 { return from(wide{})(p.sub(start).cross(line)) })
	n := line.cross(q.place(c).sub(start))
	d, height := best(func(p wide) float64 { return math.Abs(p.sub(start).dot(n)) })
	if area := math.Sqrt(n.dot(n)); height <= 2*q.tolerance*area || area <= 2*q.tolerance*math.Sqrt(line.dot(line)) {
		return false
	}
	if q.place(d).sub(start).dot(n) > 0 {
		b, c = c, b
	}
	q.faces = []hullFace{q.face(a, b, c), q.face(b, a, d), q.face(c, b, d), q.face(a, c, d)}
	q.share(all, q.faces)
	return true
}

func (q *quickhull) face(a, b, c int32) hullFace {
	n := q.place(b).sub(q.place(a)).cross(q.place(c).sub(q.place(a)))
	area := math.Sqrt(n.dot(n))
	return hullFace{
		corners: [3]int32{a, b, c}, normal: q.points[b].sub(q.points[a]).cross(q.points[c].sub(q.points[a])),
		unit: n.scale(1 / area), area: area,
	}
}

func (q *quickhull) sees(f *hullFace, point int32) bool {
	return q.points[point].sub(q.points[f.corners[0]]).dot(f.normal) > 0
}

// share gives each point to the face that it is farthest beyond, if there is one.
func (q *quickhull) share(points []int32, faces []hullFace) {
	for _, point := range points {
		var best *hullFace
		var most float64
		for i := range faces {
			if f := &faces[i]; q.sees(f, point) {
				if height := q.place(point).sub(q.place(f.corners[0])).dot(f.unit); height > most {
					best, most = f, height
				}
			}
		}
		if best == nil {
			continue
		}
		best.outside = append(best.outside, point)
		if most > best.height {
			best.outside[0], best.outside[len(best.outside)-1], best.height = point, best.outside[0], most
		}
	}
}

// add replaces the faces that see a point by a cone from their rim to it.
func (q *quickhull) add(point int32) {
	var edges [][2]int32
	var orphans []int32
	q.faces = slices.DeleteFunc(q.faces, func(f hullFace) bool {
		if !q.sees(&f, point) {
			return false
		}
		c := f.corners
		edges = append(edges, [2]int32{c[0], c[1]}, [2]int32{c[1], c[2]}, [2]int32{c[2], c[0]})
		orphans = append(orphans, f.outside...)
		return true
	})
	first := len(q.faces)
	for _, e := range edges {
		if !slices.Contains(edges, [2]int32{e[1], e[0]}) {
			q.faces = append(q.faces, q.face(e[0], e[1], point))
		}
	}
	q.share(orphans, q.faces[first:])
}
