package collide

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/bvh"
)

// Cast moves the convex b along a unit direction, and returns where it first touches a within reach. If they overlap
// at the start, that is a hit at distance 0 when the move leads deeper, and none otherwise.
func (x *Scratch) Cast(a, b *Shape, direction geom.Vec3, reach float32) (first Hit, found bool) {
	if a.Kind != Triangles {
		return x.castConvex(a, b, direction, reach)
	}
	var t facet
	t.prepare(a, b.Position)
	back, bounds, center := a.toMesh(), b.Bounds(), b.Center().Sub(b.Position)
	ray := geom.Ray{Origin: back.Apply(bounds.Center().Sub(a.Position)), Direction: back.Apply(direction)}
	half := back.extent(bounds.Size().Scale(0.5).Add(geom.Splat(castGap)))
	a.Mesh.mesh.index.Cast(ray, half, reach, func(number int32, reach float32) float32 {
		t.load(number)
		own := t.facing()
		if direction.Dot(own) > -grazing && center.Sub(t.Axes.X).Dot(own) < 0 {
			return reach // from behind
		}
		hit, ok := x.castConvex(&t.Shape, b, direction, reach)
		if !ok || center.Add(direction.Scale(hit.Distance)).Sub(t.Axes.X).Dot(own) < -Slop && hit.Distance == 0 {
			return reach
		}
		if hit.Normal.Dot(own) <= parallel && !t.exposed(hit.Normal) {
			if hit.Normal = own; direction.Dot(own) > -grazing {
				return reach
			}
		}
		first, found = hit, true
		return hit.Distance
	})
	return first, found
}

const (
	// castGap is the distance at which a cast has arrived. Cores must stay that far apart to give a normal.
	castGap = 4 * touching
	// grazing is the sine of the angle below which a move counts as along a surface, and not into it.
	grazing = 1e-4
)

// castConvex steps forward by as much as the plane between the shapes allows, which can never be too far.
func (x *Scratch) castConvex(a, b *Shape, direction vec, reach float32) (Hit, bool) {
	// With b at the origin, steps are not lost in the rounding of a large position.
	fixed, moved, radius := *a, *b, a.Radius+b.Radius
	fixed.Position, moved.Position = a.Position.Sub(b.Position), vec{}
	goal := max(radius, castGap/2)
	var t float32
	g := x.measure(&fixed, &moved, math.MaxFloat32)
	for range 32 {
		closing := -g.normal.Dot(direction)
		if closing < grazing {
			return Hit{}, false
		}
		if g.distance-goal < castGap/2 {
			break
		}
		if t += (g.distance - goal) / closing; t > reach {
			return Hit{}, false
		}
		moved.Position = direction.Scale(t)
		next, apart := distance(&fixed, &moved, math.MaxFloat32)
		if !apart { // by rounding, after a long way
			g.point, g.distance = g.point.Add(direction.Scale((g.distance-goal)/closing)), goal
			break
		}
		g = next
	}
	return Hit{t, g.point.Sub(g.normal.Scale(g.distance - a.Radius)).Add(b.Position), g.normal}, true
}

// Nearby calls visit for each part of a that is within margin of the convex b, with its nearest point. The hit's
// distance is the gap, which is negative for an overlap, and its normal is the way out for b.
func (x *Scratch) Nearby(a, b *Shape, margin float32, visit func(Hit)) {
	report := func(a *Shape, g gap) {
		visit(Hit{g.distance - a.Radius - b.Radius, g.point.Sub(g.normal.Scale(g.distance - a.Radius)), g.normal})
	}
	limit := a.Radius + b.Radius + margin
	if a.Kind != Triangles {
		if g := x.measure(a, b, limit); g.distance <= limit {
			report(a, g)
		}
		return
	}
	center := b.Center().Sub(b.Position)
	x.eachTriangle(a, bvh.Grown(b.Bounds(), margin), b.Position, func(t *facet) bool {
		if center.Sub(t.Axes.X).Dot(t.facing()) < 0 {
			return true
		}
		g := x.measure(&t.Shape, b, limit)
		if g.distance <= limit && (g.normal.Dot(t.facing()) > parallel || t.exposed(g.normal)) {
			report(&t.Shape, g)
		}
		return true
	})
}
