package dynamics

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/collide"
)

// Touch describes two shapes that touch, or have ceased to.
type Touch struct {
	A, B     *Shape
	Serial   uint64 // the same from the beginning to the end
	Touching bool
	Sensor   bool // one is a trigger, and all that follows is zero

	Point    geom.Vec3
	Normal   geom.Vec3 // from A to B
	Velocity geom.Vec3 // of B relative to A, before the step
	Impulse  float32
}

func (w *World) reportTouches() {
	for _, c := range w.visited {
		// A touch ends at a wider gap than it begins at, so that a wobble is no new one.
		near := c.gap < collide.Slop || c.touching && c.gap < contactMargin
		w.setTouching(c, c.inside || len(c.patches) > 0 && (c.pushed || near))
		if c.a.body.place == asleep && c.b.body.place == asleep {
			w.deactivate(c)
		}
	}
}

func (w *World) setTouching(c *contact, touching bool) {
	if c.touching != touching {
		if c.touching, c.since = touching, w.steps; w.OnTouch != nil {
			w.OnTouch(c.touch())
		}
	}
}

func (c *contact) touch() Touch {
	t := Touch{A: c.a, B: c.b, Serial: c.serial, Touching: c.touching, Sensor: c.sensor}
	if !c.touching || len(c.patches) == 0 {
		return t
	}
	main := &c.patches[0]
	for i := range c.patches {
		p := &c.patches[i]
		if t.Impulse += p.total; p.total > main.total {
			main = p
		}
	}
	t.Normal, t.Velocity = main.axis, main.approach
	var weight float32
	for _, p := range main.points[:main.count] {
		point, gap := c.measure(&p, t.Normal)
		own := 1 / (collide.Slop/10 + max(gap, 0))
		weight += own * own
		t.Point = t.Point.Lerp(point, own*own/weight)
	}
	return t
}

// measure returns where a point of a contact is now, and its separation.
func (c *contact) measure(p *anchor, normal vec) (point vec, gap float32) {
	a, b := &c.a.Geometry, &c.b.Geometry
	point = b.Point(p.onB)
	if b.Round() { // which may have rolled on since
		core := b.Axes.Y.Scale(geom.Clamp(p.onB.Y+b.Axes.Y.Dot(normal)*b.Radius, -b.Half.Y, b.Half.Y))
		point = b.Position.Add(core).Sub(normal.Scale(b.Radius))
	}
	return point, point.Sub(a.Point(p.onA)).Dot(normal)
}

// Touches yields all that s has touched since before the last step, the latest contact first.
func (s *Shape) Touches(yield func(Touch) bool) {
	for c := range s.eachContact {
		if c.touching && c.since != s.body.world.steps && !yield(c.touch()) {
			return
		}
	}
}

// ContactPoints yields the position and the normal of each point at which two solid shapes touch.
func (w *World) ContactPoints(yield func(point, normal geom.Vec3) bool) {
	for c := range w.contacts.All {
		for i := range c.patches {
			p := &c.patches[i]
			for k := range p.count {
				if point, gap := c.measure(&p.points[k], p.axis); c.touching && gap < contactMargin && !yield(point, p.axis) {
					return
				}
			}
		}
	}
}
