package physics

import (
	"cmp"
	"slices"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/dynamics"
	"github.com/kodiak3d/kodiak/internal/store"
)

// Filter says which colliders a query looks at. The zero Filter takes all that are not triggers.
type Filter struct {
	Ignore   kodiak.LayerMask // layers to leave out
	Except   kodiak.Object    // an object to leave out with all below it, such as the one that asks
	Triggers bool             // take triggers too
}

// Only returns the filter that takes just the given layers.
func Only(layers ...int) Filter { return Filter{Ignore: ^kodiak.Layers(layers...)} }

// Hit is where a ray or a moving shape meets a collider.
type Hit struct {
	Object   kodiak.Object // that the collider is on
	Collider Collider
	Point    geom.Vec3
	Normal   geom.Vec3 // out of the collider
	Distance float32   // in metres along the ray or the move
}

// Shape is a sphere, a capsule or a box somewhere in the world, to ask with. The zero Shape is a point at the origin.
type Shape struct {
	kind   collide.Kind
	pose   collide.Pose
	half   geom.Vec3
	radius float32
}

// Sphere returns a ball.
func Sphere(center geom.Vec3, radius float32) Shape {
	return Shape{pose: collide.Pose{Position: center}, radius: geom.Abs(radius)}
}

// Capsule returns all that lies within radius of the line between two positions.
func Capsule(from, to geom.Vec3, radius float32) Shape {
	pose := collide.Pose{Position: from.Lerp(to, 0.5), Rotation: geom.FromTo(geom.Up(), to.Sub(from))}
	return Shape{collide.Capsule, pose, geom.Vec3{Y: from.Dist(to) / 2}, geom.Abs(radius)}
}

// Box returns a box with edges of the given lengths, turned about its centre.
func Box(center, size geom.Vec3, rotation geom.Quat) Shape {
	pose := collide.Pose{Position: center, Rotation: rotation.Normalize()}
	return Shape{kind: collide.Box, pose: pose, half: size.Abs().Scale(0.5)}
}

// Raycast returns the first collider that a ray enters within maxDistance metres, which may be infinite.
// The direction may have any length. A ray does not hit a collider that it starts in, or the back of a triangle.
//
// No query allocates. One with a value that is not a number finds nothing, and is logged.
func Raycast(w *kodiak.World, ray geom.Ray, maxDistance float32, filter Filter) (Hit, bool) {
	q, first := ask(w, &filter), nearest{}
	if q.aim(&ray, &maxDistance) {
		q.world.Raycast(ray, maxDistance, q.accept, first.visit)
	}
	return first.result(q)
}

// RaycastAll appends to hits the first hit on each collider along a ray, the nearest first.
func RaycastAll(w *kodiak.World, ray geom.Ray, maxDistance float32, filter Filter, hits []Hit) []Hit {
	q, start := ask(w, &filter), len(hits)
	if q.aim(&ray, &maxDistance) {
		q.world.Raycast(ray, maxDistance, q.accept, func(s *dynamics.Shape, hit collide.Hit) float32 {
			hits = append(hits, q.hit(s, hit))
			return maxDistance
		})
	}
	sortHits(hits[start:])
	return hits
}

// Cast returns the first collider that a shape meets on a move of up to maxDistance metres. One that it overlaps from
// the start is hit, at a distance of 0, only if the move leads deeper into it.
func Cast(w *kodiak.World, shape Shape, direction geom.Vec3, maxDistance float32, filter Filter) (Hit, bool) {
	q, first := ask(w, &filter), nearest{}
	q.cast(shape, direction, maxDistance, first.visit)
	return first.result(q)
}

// CastAll appends to hits the first hit on each collider along a shape's move, the nearest first.
func CastAll(w *kodiak.World, shape Shape, direction geom.Vec3, maxDistance float32, filter Filter, hits []Hit) []Hit {
	q, start := ask(w, &filter), len(hits)
	q.cast(shape, direction, maxDistance, func(s *dynamics.Shape, hit collide.Hit) float32 {
		hits = append(hits, q.hit(s, hit))
		return min(maxDistance, farthest)
	})
	sortHits(hits[start:])
	return hits
}

// Overlap appends to found each collider that shares a point with a shape.
func Overlap(w *kodiak.World, shape Shape, filter Filter, found []Collider) []Collider {
	q := ask(w, &filter)
	if placed, ok := q.place(shape); ok {
		q.world.Overlap(&placed, q.accept, func(s *dynamics.Shape) bool {
			found = append(found, q.colliderFor(s).component)
			return true
		})
	}
	return found
}

// Occupied reports whether any collider shares a point with a shape.
func Occupied(w *kodiak.World, shape Shape, filter Filter) (found bool) {
	q := ask(w, &filter)
	if placed, ok := q.place(shape); ok {
		q.world.Overlap(&placed, q.accept, func(*dynamics.Shape) bool {
			found = true
			return false
		})
	}
	return found
}

func sortHits(hits []Hit) {
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(a.Distance, b.Distance) })
}

// query is a simulation that is up to date, and a filter.
type query struct {
	*simulation
	filter *Filter
}

func ask(w *kodiak.World, filter *Filter) query {
	s := simulationOf(w)
	s.sync()
	return query{s, filter}
}

func (q query) accept(s *dynamics.Shape) bool {
	f := q.filter
	if f.Ignore>>s.Layer()&1 != 0 || s.Trigger() && !f.Triggers {
		return false
	}
	return f.Except == kodiak.Object{} || !q.colliderFor(s).object.Within(store.Object(f.Except))
}

const (
	farthest = 4 * dynamics.MaxDistance
	badQuery = "a query finds nothing, since one of its values is not a number or is too large"
)

// aim makes a ray's direction a unit and its reach finite, and reports whether it can hit anything.
func (q query) aim(ray *geom.Ray, reach *float32) bool {
	if !inRange(ray.Origin) || !ray.Direction.Finite() || *reach != *reach {
		q.warn(store.Object{}, badQuery)
		return false
	}
	ray.Direction, *reach = ray.Direction.Normalize(), min(*reach, farthest)
	return *reach >= 0 && ray.Direction != geom.Vec3{}
}

func (q query) place(shape Shape) (placed collide.Shape, ok bool) {
	placed = collide.Shape{Kind: shape.kind, Radius: shape.radius, Half: shape.half}
	placed.Place(shape.pose)
	if ok = inRange(placed.Position) && placed.Outer() <= farthest && placed.Axes.X.Finite(); !ok {
		q.warn(store.Object{}, badQuery)
	}
	return placed, ok
}

func (q query) cast(shape Shape, direction geom.Vec3, reach float32, visit dynamics.Visit) {
	path := geom.Ray{Direction: direction}
	if placed, ok := q.place(shape); ok && q.aim(&path, &reach) {
		q.world.Cast(&placed, path.Direction, reach, q.accept, visit)
	}
}

type nearest struct {
	shape *dynamics.Shape
	hit   collide.Hit
}

func (n *nearest) visit(s *dynamics.Shape, hit collide.Hit) float32 {
	n.shape, n.hit = s, hit
	return hit.Distance
}

func (n *nearest) result(q query) (Hit, bool) {
	if n.shape == nil {
		return Hit{}, false
	}
	return q.hit(n.shape, n.hit), true
}

func (s *simulation) hit(shape *dynamics.Shape, at collide.Hit) Hit {
	c := s.colliderFor(shape)
	return Hit{kodiak.Object(c.object), c.component, at.Point, at.Normal, at.Distance}
}
