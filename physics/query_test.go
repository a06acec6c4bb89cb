package physics_test

import (
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/race"
	"github.com/kodiak3d/kodiak/physics"
)

// field is a collider as the brute force sees it: a signed distance from a point, in the object's own frame.
type field struct {
	object kodiak.Object
	half   vec
	radius float32
	hollow bool
}

func (f field) distance(p vec) float32 {
	t := f.object.Transform()
	d := t.Rotation().Inverse().Rotate(p.Sub(t.Position())).Abs().Sub(f.half)
	return d.Max(vec{}).Len() + min(max(d.X, d.Y, d.Z), 0) - f.radius
}

// march returns how far a ball gets along a ray, or +Inf.
func (f field) march(ray geom.Ray, radius float32) (t float32) {
	for range 5000 {
		d := f.distance(ray.At(t)) - radius
		if t += d; d < 2e-5 {
			return t
		} else if t > 60 {
			break
		}
	}
	return inf
}

func (l lab) scatter(random dice) field {
	o, size := l.spawn("thing", random.vec(8)), geom.Splat(1.7).Add(random.vec(1.5))
	o.Transform().SetRotation(random.turn())
	o.SetLayer(random.IntN(3))
	f := field{object: o, half: size.Scale(0.5)}
	switch kind := random.IntN(5); kind {
	case 0:
		f.half, f.radius = vec{}, size.X/2
		with(o, physics.SphereCollider{Radius: f.radius})
	case 1:
		f.half, f.radius = v3(0, size.Y/2, 0), size.X/3
		with(o, physics.CapsuleCollider{Radius: f.radius, Height: size.Y + 2*f.radius})
	case 2:
		with(o, physics.BoxCollider{Size: size})
	default:
		f.hollow = kind == 3
		o.Transform().SetLocalScale(size.Mul(v3(-1, 1, 1)))
		with(o, physics.MeshCollider{Mesh: l.W.Assets().Cube(), Convex: !f.hollow})
	}
	if random.IntN(2) == 0 {
		with(o, physics.Rigidbody{Kinematic: true})
	}
	return f
}

func TestQueriesAgreeWithBruteForce(t *testing.T) {
	l, hits := newLab(t), 0
	for seed := range uint64(100) {
		random := seeded(seed)
		for o := range l.W.Roots() {
			o.Destroy()
		}
		fields := make([]field, 1+random.IntN(60))
		for i := range fields {
			fields[i] = l.scatter(random)
		}
		for range 20 {
			i := random.IntN(len(fields))
			fields[i].object.Transform().Translate(random.vec(2))
			if i = random.IntN(len(fields)); i%3 == 0 {
				fields[i].object.Destroy()
				fields[i] = l.scatter(random)
				l.Frames(1)
			}
			filter := physics.Filter{Ignore: kodiak.Layers(random.IntN(5)), Except: fields[random.IntN(len(fields))].object}
			from := random.vec(10)
			ray := geom.Ray{Origin: from, Direction: at(fields[0].object).Add(random.vec(1)).Sub(from).Normalize()}
			hits += checkCast(t, l, fields, filter, ray, 0) + checkCast(t, l, fields, filter, ray, random.between(0.05, 1))
			checkOverlap(t, l, fields, filter, from, random.between(0.1, 4))
		}
	}
	l.check(hits > 1000, "only %d hits were compared", hits)
}

func (f field) passes(filter physics.Filter) bool {
	return f.object != filter.Except && filter.Ignore&kodiak.Layers(f.object.Layer()) == 0
}

// checkCast compares a ray, or the cast of a ball, with a ball that is a little larger and one that is a little smaller.
func checkCast(t *testing.T, l lab, fields []field, filter physics.Filter, ray geom.Ray, radius float32) int {
	const reach, slack = 15, 2e-3
	all := physics.RaycastAll(l.W, ray, reach, filter, nil)
	first, found := physics.Raycast(l.W, ray, reach, filter)
	if ball := physics.Sphere(ray.Origin, radius); radius > 0 {
		all = physics.CastAll(l.W, ball, ray.Direction, reach, filter, nil)
		first, found = physics.Cast(l.W, ball, ray.Direction, reach, filter)
	}
	if found != (len(all) > 0) || found && geom.Abs(first.Distance-all[0].Distance) > 1e-4 {
		t.Fatalf("the first hit is %v, of %v", first, all)
	}
	for _, f := range fields {
		i := slices.IndexFunc(all, func(h physics.Hit) bool { return h.Object == f.object })
		if f.passes(filter) && f.distance(ray.Origin) < radius+2*slack {
			continue // it starts inside
		}
		earliest, latest := f.march(ray, radius+slack), f.march(ray, radius-slack)
		if i < 0 {
			if f.passes(filter) && latest < reach {
				t.Fatalf("radius %v: %+v at %v was missed", radius, f, latest)
			}
			continue
		}
		h := all[i]
		outward := f.distance(h.Point.Add(h.Normal.Scale(0.1)))
		if !f.passes(filter) || h.Distance < earliest || h.Distance > latest || geom.Abs(f.distance(h.Point)) > slack || outward < 0.097 {
			t.Fatalf("radius %v: %+v on %+v, %v outward; want from %v to %v", radius, h, f, outward, earliest, latest)
		}
	}
	return len(all)
}

func checkOverlap(t *testing.T, l lab, fields []field, filter physics.Filter, center vec, radius float32) {
	found := physics.Overlap(l.W, physics.Sphere(center, radius), filter, nil)
	if physics.Occupied(l.W, physics.Sphere(center, radius), filter) != (len(found) > 0) {
		t.Fatalf("Occupied and Overlap differ")
	}
	for _, f := range fields {
		d := f.distance(center)
		if f.hollow {
			d = geom.Abs(d)
		}
		got := slices.ContainsFunc(found, func(c physics.Collider) bool { return c.Object() == f.object })
		if geom.Abs(d-radius) > 1e-3 && got != (d < radius && f.passes(filter)) {
			t.Fatalf("a ball of %v that is %v from %+v overlaps it: %v", radius, d, f, got)
		}
	}
}

func TestCastsOfBoxesAndCapsules(t *testing.T) {
	for name, floor := range floors {
		l, all, down := newLab(t), physics.Filter{}, v3(0, -3, 0)
		floor(l)
		hit, _ := physics.Cast(l.W, physics.Box(v3(1, 5, 0), geom.Splat(2), geom.AxisAngle(zAxis, 45*geom.Degree)), down, inf, all)
		l.near("the fall of a box on its edge to "+name, hit.Distance, 5-geom.Sqrt(2), 1e-3)
		l.nearVec("its normal", hit.Normal, geom.Up(), 1e-3)
		hit, _ = physics.Cast(l.W, physics.Capsule(v3(0, 5, 0), v3(2, 3, 1), 0.5), down, 10, all)
		l.nearVec("where a capsule lands on "+name, hit.Point, v3(2, 0, 1), 1e-3)

		sunk := physics.Sphere(v3(0.2, 0.4, 0.3), 0.5)
		hit, found := physics.Cast(l.W, sunk, down, 1, all)
		_, leaving := physics.Cast(l.W, sunk, geom.Up(), 1, all)
		l.check(found && hit.Distance == 0 && !leaving, "a ball in %s: %v going in, %v going out", name, hit, leaving)
	}
}

func TestRaysSkipTriggersInsidesAndBacks(t *testing.T) {
	l := newLab(t)
	zone := with(l.spawn("zone", v3(0, 5, 0)), physics.BoxCollider{Trigger: true})
	zone.SetLayer(4)
	l.block(v3(0, 50, 0), geom.Splat(1))
	ground := with(l.W.Spawn("ground"), physics.MeshCollider{Mesh: asset.New(l.W.Assets(), grid(4, 1, level))})
	hit, _ := l.down(0, 0) // through a vertex
	l.check(hit.Object == ground && hit.Distance == 50, "the ray hit %+v", hit)
	up, filter := geom.Ray{Origin: v3(0, -1, 0), Direction: v3(0, 9, 0)}, physics.Only(0, 4)
	filter.Triggers = true
	hit, _ = physics.Raycast(l.W, up, 10, filter)
	l.check(hit.Object == zone && hit.Distance == 5.5, "the ray from below hit %+v", hit)
	_, found := physics.Raycast(l.W, up, 5.4, filter)
	l.check(!found, "the ray goes beyond its reach")
}

func TestQueriesAllocateNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	l, random := newLab(t), seeded(1)
	for range 200 {
		l.scatter(random)
	}
	hits, colliders := make([]physics.Hit, 0, 200), make([]physics.Collider, 0, 200)
	ray, box := geom.Ray{Origin: v3(-20, 0, 0), Direction: geom.Right()}, physics.Box(vec{}, geom.Splat(4), geom.Identity())
	n := testing.AllocsPerRun(10, func() {
		var all physics.Filter
		physics.Raycast(l.W, ray, inf, all)
		physics.Cast(l.W, box, ray.Direction, 10, all)
		physics.Occupied(l.W, box, all)
		hits = physics.CastAll(l.W, box, ray.Direction, 10, all, physics.RaycastAll(l.W, ray, inf, all, hits[:0]))
		colliders = physics.Overlap(l.W, box, all, colliders[:0])
	})
	l.check(n == 0 && len(hits) > 5 && len(colliders) > 2, "%v allocations for %d hits and %d overlaps", n, len(hits), len(colliders))
}
