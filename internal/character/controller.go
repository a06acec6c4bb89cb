// Package character moves an upright capsule through a world by casts, with no forces: it slides along walls, climbs
// steps and ramps, keeps to the ground and rides on what it stands on. Up is +Y.
package character

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/dynamics"
)

type vec = geom.Vec3

// Controller is a character. Its exported fields are set before each call, which only says where the capsule should go:
// the caller then moves the body.
type Controller struct {
	World *dynamics.World
	Shape *dynamics.Shape // a capsule, which is thinner than the character by Skin
	Skin  float32

	MinUp      float32 // the least Y of the normal of ground that can be walked on
	StepHeight float32
	Snap       float32 // how far down it follows the ground
	PushForce  float32
	// Holds, unless it is nil, reports whether a body goes wherever the character does, and so can't be in its way.
	Holds func(*dynamics.Body) bool

	// Ground is what it stands on after the last Move. Its Shape is nil if there is nothing.
	Ground Contact
	// Hits are what the last Move ran into.
	Hits []Contact
	// Blocked and Bumped say whether a wall or a ceiling was among those.
	Blocked, Bumped bool

	at      vec     // the capsule's centre
	floor   float32 // the height from which steps are measured
	ride    ride
	ignored *dynamics.Shape // with all of its body
}

// Contact is a place where the character touches a shape.
type Contact struct {
	Shape *dynamics.Shape
	collide.Hit
}

const (
	// sink is by how much the capsule is taken thinner when it goes down, so that it passes the seams of a wall.
	sink = 1e-3
	// still is the distance that counts as none, so that a character at rest is exactly at rest.
	still = 3e-4
)

// Move returns how far the character gets of an offset that it has dt seconds for.
func (c *Controller) Move(offset geom.Vec3, dt float32) geom.Vec3 {
	c.at, c.Hits, c.Blocked, c.Bumped = c.Shape.Geometry.Position, c.Hits[:0], false, false
	start, level := c.at, flat(offset)
	c.pushOut()
	if c.Ground.Shape == nil && offset.Y <= 0 {
		c.findGround(c.feet())
	}
	// In short pieces it meets each stair by itself.
	pieces := min(1+int(level.Len()/c.Shape.Geometry.Radius), 64)
	for range pieces {
		c.movePiece(offset.Scale(1 / float32(pieces)))
	}
	if dt > 0 {
		c.pushBodies(level.Scale(1/dt), dt)
	}
	c.ride.board(c.Ground.Shape)
	return c.at.Sub(start)
}

func (c *Controller) movePiece(offset vec) {
	start, level, grounded := c.at, flat(offset), c.Ground.Shape != nil && offset.Y <= 0
	if c.floor = c.feet(); grounded {
		c.floor = max(c.floor, c.Ground.Point.Y)
	}
	c.Ground = Contact{}
	if offset.Y > 0 {
		c.rise(offset.Y)
	}
	if level != (vec{}) {
		hits := len(c.Hits)
		if blocked := c.walk(level); blocked && grounded && c.step(start, level, hits) {
			return
		} else if blocked {
			c.Blocked = true
		}
		c.pushOut()
	}
	if offset.Y > 0 || c.findGround(c.feet()) && c.Ground.Distance < still {
		return
	}
	if grounded {
		steepest := geom.Sqrt(1-c.MinUp*c.MinUp) / max(c.MinUp, 0.2)
		if c.Snap > 0 && c.stepDown(c.Snap+level.Len()*steepest, false) {
			return
		}
	}
	c.fall(-offset.Y)
}

func flat(v vec) vec { return geom.V3(v.X, 0, v.Z) }

func (c *Controller) feet() float32 {
	return c.at.Y - c.Shape.Geometry.Half.Y - c.Shape.Geometry.Radius - c.Skin
}

// capsule returns the shape where the character is now, made thicker by extra.
func (c *Controller) capsule(extra float32) collide.Shape {
	g := &c.Shape.Geometry
	return collide.Shape{
		Kind: collide.Capsule, Radius: g.Radius + extra, Half: g.Half, Position: c.at, Axes: collide.Diagonal(geom.Splat(1)),
	}
}

func (c *Controller) solid(s *dynamics.Shape) bool {
	if c.ignored != nil && (s == c.ignored || s.Body() == c.ignored.Body() && s.Body() != c.World.Ground()) {
		return false
	}
	return !s.Trigger() && c.Shape.Meets(s) && (c.Holds == nil || !c.Holds(s.Body()))
}

// advance moves by offset until the whole character, skin and all, would touch something. It returns that, and the
// share of offset that is left. The capsule that is cast is thicker than the shape by extra: the thinner it is, the
// less it notices of what it only brushes.
func (c *Controller) advance(offset vec, extra float32) (first Contact, left float32) {
	length := offset.Len()
	if length < 1e-7 {
		return first, 0
	}
	direction, capsule, spare := offset.Scale(1/length), c.capsule(extra), c.Skin-extra
	c.World.Cast(&capsule, direction, length+2*spare, c.solid, func(s *dynamics.Shape, hit collide.Hit) float32 {
		first = Contact{s, hit}
		return hit.Distance
	})
	free := length
	if first.Shape != nil {
		free = first.Distance - spare/max(-first.Normal.Dot(direction), 0.25)
	}
	if free >= length {
		c.at = c.at.Add(offset)
		return Contact{}, 0
	}
	if free < still {
		return first, 1
	}
	c.at = c.at.Add(direction.Scale(free))
	return first, 1 - free/length
}

// pushOut takes the character out of what it overlaps: after a teleport, or when something has moved into it.
func (c *Controller) pushOut() {
	for range 4 {
		var room [16]geom.Plane
		planes, deepest, capsule := room[:0], float32(0), c.capsule(c.Skin)
		c.World.Nearby(&capsule, c.Skin, c.solid, func(s *dynamics.Shape, hit collide.Hit) {
			allowed := float32(still)
			switch {
			case s.Body().Dynamic(): // which the solver stops at the shape itself
				allowed = c.Skin + 4*collide.Slop
				hit.Distance, allowed = hit.Distance+allowed, 0
			case hit.Normal.Y >= max(c.MinUp, 0.5): // straight up, or it would creep downhill
				hit.Distance, hit.Normal, allowed = hit.Distance/hit.Normal.Y, geom.Up(), 2*sink
			case hit.Normal.Y > leastUp:
				allowed = 1.5 * sink
			}
			deepest = min(deepest, hit.Distance+allowed)
			if len(planes) < len(room) {
				planes = append(planes, geom.Plane{Normal: hit.Normal, Offset: hit.Distance})
			}
		})
		if deepest == 0 {
			return
		}
		var move vec
		for range 8 {
			for _, p := range planes {
				move = move.Sub(p.Normal.Scale(min(p.Distance(move), 0)))
			}
		}
		if c.at = c.at.Add(move); deepest > -c.Skin {
			return
		}
	}
}

// pushBodies brings the dynamic bodies that were in the way up to the character's speed, as far as its force reaches.
func (c *Controller) pushBodies(velocity vec, dt float32) {
	var last *dynamics.Body
	for _, hit := range c.Hits {
		b := hit.Shape.Body()
		if !b.Dynamic() || b == last || geom.Abs(hit.Normal.Y) >= max(c.MinUp, 0.7) {
			continue
		}
		last = b
		into := flat(hit.Normal).Normalize().Neg()
		own, _ := b.Velocity()
		if speed := velocity.Sub(own).Dot(into); speed > 0 {
			b.Push(into.Scale(min(speed*b.Def().Mass, c.PushForce*dt)), vec{})
		}
	}
}
