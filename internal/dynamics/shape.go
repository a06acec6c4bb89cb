package dynamics

import (
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/bvh"
	"github.com/kodiak3d/kodiak/internal/collide"
)

// ShapeDef is what the caller chooses of a shape.
type ShapeDef struct {
	Body             *Body
	Geometry         collide.Shape // its place does not count; triangles are not for dynamic bodies
	Local            collide.Pose  // in the body's space
	Friction, Bounce float32
	Layer            uint8
	Trigger          bool
}

// Shape is a part of a body.
type Shape struct {
	// Geometry is the shape as it lies in the world, to be read only.
	Geometry collide.Shape

	body     *Body
	layer    uint8
	trigger  bool
	outgrown bool // its box has changed, and the tree does not know yet
	seeking  bool // it is in World.seekers
	crowded  bool // its last search was cut short

	box              geom.Box // of its leaf, with room to move
	local            collide.Pose
	inner, outer     float32
	friction, bounce float32
	leaf             bvh.Leaf
	number           int32
	contactCount     int32
	contacts         *contact
	next             *Shape // of its body, unless that is the ground
	ignored          []*Shape
	serial           uint64

	// User is the caller's.
	User int32
}

// Body returns the body that s is a part of.
func (s *Shape) Body() *Body { return s.body }

// Serial tells s from all shapes that lie in its memory after it has been removed.
func (s *Shape) Serial() uint64 { return s.serial }

// Layer returns s's layer.
func (s *Shape) Layer() uint8 { return s.layer }

// Trigger reports whether s only senses.
func (s *Shape) Trigger() bool { return s.trigger }

// Def returns what s was last given.
func (s *Shape) Def() ShapeDef {
	def := ShapeDef{s.body, s.Geometry, s.local, s.friction, s.bounce, s.layer, s.trigger}
	def.Geometry.Position, def.Geometry.Axes = vec{}, collide.Basis{}
	return def
}

// AddShape returns a new shape.
func (w *World) AddShape(def *ShapeDef) *Shape {
	s, number := w.shapes.Take()
	w.serial++
	s.number, s.serial = number, w.serial
	s.Redefine(def)
	return s
}

// Redefine changes s. What it touches stays touched, if it still can be and s keeps its body.
func (s *Shape) Redefine(def *ShapeDef) {
	w := def.Body.world
	if s.body != nil && (s.body != def.Body || s.trigger != def.Trigger || s.Geometry.Kind != def.Geometry.Kind) {
		w.dropContacts(s)
	}
	if s.body != def.Body {
		s.leaveBody()
		if s.body = def.Body; s.body != &w.ground {
			s.next, s.body.shapes = s.body.shapes, s
		}
	}
	s.Geometry, s.local, s.friction, s.bounce = def.Geometry, def.Local, def.Friction, def.Bounce
	s.layer, s.trigger, s.inner, s.outer = def.Layer, def.Trigger, def.Geometry.Inner(), def.Geometry.Outer()
	s.body.reshaped()
	s.box = geom.EmptyBox()
	s.put()
	w.moveLeaf(s)
	w.refilter(s)
}

// Remove ends s.
func (s *Shape) Remove() {
	w := s.body.world
	w.dropContacts(s)
	for len(s.ignored) > 0 {
		s.Ignore(s.ignored[0], false)
	}
	s.leaveBody()
	w.shapes.Free(s.number)
}

func (s *Shape) leaveBody() {
	b := s.body
	if b == nil {
		return
	}
	b.world.treeOf(s).Remove(s.leaf)
	for at := &b.shapes; *at != nil; at = &(*at).next {
		if *at == s {
			*at = s.next
			break
		}
	}
	s.leaf, s.next = 0, nil
	b.reshaped()
}

func (b *Body) reshaped() {
	if b.def.Kind != Static {
		b.unweighed = true
	}
	if b.Dynamic() {
		b.Wake()
	}
}

// Ignore makes two shapes pass through each other, or no longer.
func (s *Shape) Ignore(other *Shape, ignore bool) {
	for _, pair := range [2][2]*Shape{{s, other}, {other, s}} {
		own := pair[0]
		own.ignored = slices.DeleteFunc(own.ignored, func(o *Shape) bool { return o == pair[1] })
		if ignore && s != other {
			own.ignored = append(own.ignored, pair[1])
		}
	}
	s.body.world.refilter(s)
}

// Meets reports whether the layers and Ignore let two shapes of different bodies meet.
func (s *Shape) Meets(other *Shape) bool {
	return s.body != other.body && s.body.world.settings.Ignored[s.layer]>>other.layer&1 == 0 &&
		!slices.Contains(s.ignored, other)
}

// contactMargin is the gap within which shapes at rest have contact points, so that these outlast a small wobble.
const contactMargin = 4 * collide.Slop

// lookAhead is the farthest that contacts are looked for in front of s. A faster move is swept.
func (s *Shape) lookAhead() float32 { return min(max(s.inner, 0.1), 1) }

// swing returns how far the spin of s's body can move its surface in a step.
func (s *Shape) swing(step float32) float32 {
	b := s.body
	if b.spin == (vec{}) {
		return 0
	}
	return b.spin.Len() * step * (b.outer - s.Geometry.Radius)
}

// put places s by its body, and reports whether it needs a larger box for the coming step.
func (s *Shape) put() bool {
	b := s.body
	s.Geometry.Place(b.pose.Mul(s.local))
	need := s.Geometry.Bounds()
	if b.def.Kind == Static {
		s.box, s.outgrown = need, true
		return true
	}
	step, ahead := b.world.settings.Step, s.lookAhead()
	move, swing := limited(b.velocity.Scale(step), ahead), max(min(s.swing(step), ahead), 0)
	if b.def.Kind == Kinematic {
		move = b.velocity.Scale(step) // it is not swept, so it must see all that is in its way
	}
	need = bvh.Grown(bvh.Swept(need, move), contactMargin+swing)
	if bvh.Encloses(&s.box, &need) {
		return false
	}
	s.box, s.outgrown = bvh.Grown(bvh.Swept(need, move.Scale(2)), min(s.outer/4, 0.1)), true
	return true
}
