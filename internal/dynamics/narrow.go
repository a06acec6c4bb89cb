package dynamics

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/bvh"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/parallel"
)

// findContacts brings the points of the active contacts up to date, and wakes what they reach.
func (w *World) findContacts(pool *parallel.Pool) {
	w.listActive()
	pool.For(len(w.visited), 128, w.collide)
	awake, dropped := len(w.awake), false
	for _, c := range w.visited {
		if c.parted {
			w.dropContact(c)
			dropped = true
		} else {
			c.wakeBodies()
		}
	}
	if dropped || len(w.awake) != awake {
		w.listActive() // the contacts of those that woke have the points that they fell asleep with
	}
}

func (w *World) updateContacts(worker, from, to int) {
	x := w.workers[worker]
	for _, c := range w.visited[from:to] {
		switch c.parted = !bvh.Overlaps(&c.a.box, &c.b.box); {
		case c.parted:
		case c.sensor:
			c.inside = x.scratch.Overlap(&c.a.Geometry, &c.b.Geometry)
		default:
			c.update(x, w.settings.Step)
		}
	}
}

func (c *contact) update(x *worker, step float32) {
	a, b := c.a, c.b
	at := b.Geometry.Position
	move := b.body.VelocityAt(at).Sub(a.body.VelocityAt(a.pivot(at))).Scale(step)
	ahead := move.Len() + max(b.swing(step), 0)
	if a.body.def.Kind != Kinematic && b.body.def.Kind != Kinematic {
		ahead = min(ahead, b.lookAhead())
	}
	margin := contactMargin + ahead

	turnA := a.body.pose.Rotation.Mul(a.local.Rotation)
	now := collide.Pose{
		Position: a.Geometry.Axes.Project(at.Sub(a.Geometry.Position)),
		Rotation: turnA.Inverse().Mul(b.body.pose.Rotation.Mul(b.local.Rotation)),
	}
	if c.holds(now, margin) {
		return
	}
	// About b, the numbers are small however far from the origin the two are.
	first, second := a.Geometry, b.Geometry
	first.Position, second.Position = first.Position.Sub(at), vec{}
	manifolds := x.scratch.Contacts(&first, &second, collide.Approach{Margin: margin, Move: move}, x.manifolds[:0])
	c.adopt(manifolds, &first, &second)
	if c.found, c.margin = now, margin; ahead > collide.Slop || first.Round() || second.Round() {
		c.margin = 0 // the points depend on the move, or roll over the surface
	}
}

// pivot returns the point whose velocity is that with which s comes toward a position. The rolling of a round shape
// brings nothing nearer.
func (s *Shape) pivot(toward vec) vec {
	if g := &s.Geometry; g.Round() {
		return g.Position.Add(g.Axes.Y.Scale(geom.Clamp(toward.Sub(g.Position).Dot(g.Axes.Y), -g.Half.Y, g.Half.Y)))
	}
	return toward
}

// holds reports whether the points that were last found are still good.
func (c *contact) holds(now collide.Pose, margin float32) bool {
	const tolerance = collide.Slop / 2
	if margin > c.margin+collide.Slop {
		return false
	}
	d := c.found.Rotation.Inverse().Mul(now.Rotation)
	return now.Position.Dist(c.found.Position)+2*geom.V3(d.X, d.Y, d.Z).Len()*c.b.outer < min(tolerance, c.b.inner/8)
}

// adopt makes new patches, and hands the forces of the old ones on to those that are most like them.
func (c *contact) adopt(manifolds []collide.Manifold, a, b *collide.Shape) {
	if cap(c.patches) == 1 {
		old := c.one
		c.replace(manifolds, a, b, old[:len(c.patches)])
		return
	}
	old := *(*[collide.MaxManifolds]patch)(c.patches[:collide.MaxManifolds])
	c.replace(manifolds, a, b, old[:len(c.patches)])
}

func (c *contact) replace(manifolds []collide.Manifold, a, b *collide.Shape, old []patch) {
	c.patches = c.patches[:len(manifolds)]
	for i := range manifolds {
		m, p := &manifolds[i], &c.patches[i]
		*p = patch{normal: a.Axes.Project(m.Normal), count: int32(m.Count)}
		for k, point := range m.Points[:m.Count] {
			p.points[k].onA = a.Axes.Project(point.Position.Sub(m.Normal.Scale(point.Separation)).Sub(a.Position))
			p.points[k].onB = b.Axes.Project(point.Position)
		}
	}
	for i := range old {
		c.inherit(&old[i])
	}
}

// inherit gives each old point's force to the nearest new one that pushes in about the same direction, so the load
// that a contact bears stays the same when its points change.
func (c *contact) inherit(old *patch) {
	var load float32
	for _, from := range old.points[:old.count] {
		load += from.force
	}
	for _, from := range old.points[:old.count] {
		if from.force == 0 {
			continue
		}
		var heir *patch
		nearest, least := 0, float32(math.MaxFloat32)
		for k := range c.patches {
			p := &c.patches[k]
			turn := p.normal.Sub(old.normal)
			for i := 0; i < int(p.count) && turn.Dot(turn) < 0.2; i++ {
				onA, onB := p.points[i].onA.Sub(from.onA), p.points[i].onB.Sub(from.onB)
				if d := min(onA.Dot(onA), onB.Dot(onB)) + turn.Dot(turn)*c.b.inner*c.b.inner; d < least {
					heir, nearest, least = p, i, d
				}
			}
		}
		if heir != nil {
			share := from.force / load
			heir.points[nearest].force += from.force
			heir.friction, heir.twist = heir.friction.Add(old.friction.Scale(share)), heir.twist+old.twist*share
		}
	}
}
