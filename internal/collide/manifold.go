package collide

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
)

// Point is where two shapes touch, or nearly do.
type Point struct {
	Position   geom.Vec3 // on the second shape
	Separation float32   // along the normal; negative where they overlap
}

// Manifold is a patch in which two shapes touch.
type Manifold struct {
	Normal geom.Vec3 // from the first shape to the second
	Count  int
	Points [4]Point
}

const (
	// MaxManifolds is the most patches in which a shape touches one mesh.
	MaxManifolds = 8
	// Slop is the depth, in metres, that is too small to matter.
	Slop = 0.005

	maxClipped = 2*maxHullVertices + 4
	// parallel is the cosine of the angle within which a normal counts as that of a face.
	parallel = 0.9999
)

// Approach says which contacts are wanted, beside those in which shapes overlap.
type Approach struct {
	Margin float32   // the widest gap that counts
	Move   geom.Vec3 // of the second shape relative to the first, in the coming step
}

// Contacts appends the patches in which a and the convex b touch: at most one if a is convex too.
func (x *Scratch) Contacts(a, b *Shape, near Approach, out []Manifold) []Manifold {
	if a.Kind == Triangles {
		return x.meshContacts(a, b, near, out)
	}
	g := x.between(a, b, near.Margin)
	if g.distance-a.Radius-b.Radius > near.Margin {
		return out
	}
	ahead, meets := x.foresee(a, b, g, near.Move)
	if !meets {
		return out
	}
	// The points are found where the two will meet, which tells the true direction of a glancing blow.
	later := *b
	if later.Position = b.Position.Add(ahead); ahead != (vec{}) {
		g = x.between(a, &later, math.MaxFloat32/2)
	}
	points := x.touchPoints(a, &later, g, near.Margin, min(a.Inner(), b.Inner()))
	if len(points) == 0 {
		return out
	}
	for i, p := range points {
		points[i] = Point{p.Position.Sub(ahead), p.Separation - ahead.Dot(g.normal)}
	}
	return append(out, manifoldOf(g.normal, points))
}

// between returns how two convex cores lie. It need not be exact if the shapes are more than margin apart.
func (x *Scratch) between(a, b *Shape, margin float32) gap {
	if a.Kind == Box && b.Kind == Box {
		return boxGap(a, b, margin)
	}
	return x.measure(a, b, a.Radius+b.Radius+margin)
}

func manifoldOf(normal vec, points []Point) Manifold {
	m := Manifold{Normal: normal}
	m.Count = copy(m.Points[:], reduce(normal, points))
	return m
}

// foresee reports whether b, which lies as g says, can be given a contact with a, and after what part of its move.
// It can't if it closes the gap but passes by: a contact would stop it at a plane where there is nothing, which is
// what makes a ball jump at the seam between two tiles.
func (x *Scratch) foresee(a, b *Shape, g gap, move vec) (ahead vec, meets bool) {
	separation, closing, depth := g.distance-a.Radius-b.Radius, -move.Dot(g.normal), inset(b.Inner())
	// reach is how many moves would take b well in, if the plane were real.
	reach := (max(separation, 0) + 2*depth) / closing
	arrives := 1.1*closing+Slop >= separation && reach > 0 && reach < 16
	if !arrives || separation < -depth/2 || square(across(move, g.normal)) < depth*depth {
		return vec{}, true
	}
	small, length := b.Shrunk(depth), move.Len()
	direction := move.Scale(1 / length)
	hit, meets := x.castConvex(a, &small, direction, max(reach, 1.1)*length)
	if separation > Slop {
		ahead = direction.Scale(hit.Distance)
	}
	return ahead, meets
}

// inset returns by how much a shape of a given inner radius may sink into a floor, and still pass over its seams.
func inset(size float32) float32 { return min(0.6*Slop, size/16) }

// touchPoints returns the points within margin of two convex shapes that lie as g says.
func (x *Scratch) touchPoints(a, b *Shape, g gap, margin, size float32) []Point {
	nearest := Point{g.point.Sub(g.normal.Scale(b.Radius)), g.distance - a.Radius - b.Radius}
	if a.Kind == Sphere {
		nearest.Position = a.Position.Add(g.normal.Scale(a.Radius + nearest.Separation))
	}
	if a.Kind == Sphere || b.Kind == Sphere {
		return append(x.points[:0], nearest)
	}
	if a.Kind == Capsule && b.Kind == Capsule {
		return x.sideBySide(a, b, g.normal, nearest, margin)
	}
	// A face is taken a little smaller than it is. Then a shape that slides over flush tiles, and has sunk in by
	// less than that, finds nothing to touch on the side of the next.
	border := inset(size)
	if nearest.Separation < -Slop {
		border = 0
	}
	points, flat := x.clipFaces(a, b, g.normal, margin, border)
	if a.Kind == Box && b.Kind == Box || flat && !b.Round() && !a.Round() && border > 0 {
		return points
	}
	for _, p := range points {
		if p.Separation < nearest.Separation+Slop/5 {
			return points
		}
	}
	return append(points, nearest)
}

// sideBySide gives two capsules a second point if they lie along each other.
func (x *Scratch) sideBySide(a, b *Shape, normal vec, nearest Point, margin float32) []Point {
	points, cos := append(x.points[:0], nearest), a.Axes.Y.Dot(b.Axes.Y)
	if geom.Abs(cos) < 0.99 || geom.Abs(normal.Dot(a.Axes.Y)) > 0.1 {
		return points
	}
	offset := b.Position.Sub(a.Position)
	for _, end := range [2]float32{-a.Half.Y, a.Half.Y} {
		core := b.Axes.Y.Scale(geom.Clamp((end-offset.Dot(a.Axes.Y))/cos, -b.Half.Y, b.Half.Y))
		p := Point{b.Position.Add(core).Sub(normal.Scale(b.Radius)), offset.Add(core).Dot(normal) - a.Radius - b.Radius}
		if p.Separation = max(p.Separation, nearest.Separation); p.Separation <= margin {
			points = append(points, p)
		}
	}
	return points
}

// reduce returns at most four of the points, in place: the deepest, and those that span the most area with it.
// Points that nearly coincide count as one.
func reduce(normal vec, points []Point) []Point {
	const apart = 2e-3
	// Among points that are about as deep, the slight lean picks a corner, and the same one each time.
	start, lean, first := points[0].Position, geom.V3(3e-4, 2e-4, 1e-4), 0
	rank := func(i int) float32 { return points[i].Position.Sub(start).Dot(lean) - points[i].Separation }
	for i := range points {
		if rank(i) > rank(first) {
			first = i
		}
	}
	points[0], points[first] = points[first], points[0]
	// A point that is about to bear load is worth more than a wide one in the air.
	pick := func(slot int, least float32, span func(p *Point) float32) bool {
		best, most := -1, float32(0)
		for i := slot; i < len(points); i++ {
			height := 1 + max(points[i].Separation-max(points[0].Separation, 0), 0)*(2/Slop)
			if s := span(&points[i]); s > least && s > most*height*height {
				best, most = i, s/(height*height)
			}
		}
		if best >= 0 {
			points[slot], points[best] = points[best], points[slot]
		}
		return best >= 0
	}
	a := points[0].Position
	if !pick(1, apart, func(p *Point) float32 { return across(p.Position.Sub(a), normal).Len() }) {
		return points[:1]
	}
	b := points[1].Position
	side := normal.Cross(b.Sub(a)).Normalize()
	if !pick(2, apart, func(p *Point) float32 { return geom.Abs(p.Position.Sub(a).Dot(side)) }) {
		return points[:2]
	}
	c := points[2].Position
	inward := normal.Scale(withSign(1, c.Sub(a).Dot(side)))
	ab, bc, ca := b.Sub(a).Cross(inward), c.Sub(b).Cross(inward), a.Sub(c).Cross(inward)
	if !pick(3, apart*b.Dist(a), func(p *Point) float32 {
		return max(p.Position.Sub(a).Dot(ab), p.Position.Sub(b).Dot(bc), p.Position.Sub(c).Dot(ca))
	}) {
		return points[:3]
	}
	return points[:4]
}
