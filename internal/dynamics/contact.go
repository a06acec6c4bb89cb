package dynamics

import (
	"math"
	"math/bits"

	"github.com/kodiak3d/kodiak/internal/collide"
)

// contact is what is kept of two shapes for as long as their boxes overlap. a is the larger, or the mesh.
type contact struct {
	a, b     *Shape
	patches  []patch // none if they are too far apart to touch in the next step
	number   int32
	island   int32
	gap      float32 // the least separation, when it was last solved
	pushed   bool    // in that step
	sensor   bool
	inside   bool // of a sensor
	touching bool // as OnTouch last heard
	parted   bool // the boxes no longer overlap

	// The patches were found with b lying so in a's space, and hold while it stays near that.
	found  collide.Pose
	margin float32 // that they were found with; 0 if they don't hold
	one    [1]patch
	links  [2]link // in the lists of a and b
	serial uint64
	since  uint32 // the step in which touching last changed
}

type link struct{ previous, next *contact }

// patch is a manifold that follows its shapes, with the forces that the solver starts from.
type patch struct {
	normal   vec // in a's space
	axis     vec // the normal in the world, as the solver last had it
	count    int32
	points   [4]anchor
	friction vec // in the world
	twist    float32
	gap      float32 // the least separation when the step began
	total    float32 // the impulse along the normal in the whole step
	approach vec     // b's velocity relative to a, before that
}

type anchor struct {
	onA, onB vec // each in its shape's space
	force    float32
}

func (c *contact) link(s *Shape) *link {
	if s == c.a {
		return &c.links[0]
	}
	return &c.links[1]
}

// eachContact yields s's contacts. yield may drop the one that it is given.
func (s *Shape) eachContact(yield func(*contact) bool) {
	for c := s.contacts; c != nil; {
		at := c
		if c = c.link(s).next; !yield(at) {
			return
		}
	}
}

func (w *World) addContact(a, b *Shape) {
	if b.Geometry.Kind == collide.Triangles || a.Geometry.Kind != collide.Triangles && b.outer > a.outer {
		a, b = b, a
	}
	c, number := w.contacts.Take()
	w.serial++
	c.a, c.b, c.number, c.serial, c.sensor, c.patches = a, b, number, w.serial, a.trigger || b.trigger, c.one[:0]
	if a.Geometry.Kind == collide.Triangles && !c.sensor {
		if len(w.spareRooms) == 0 {
			w.spareRooms = append(w.spareRooms, new([collide.MaxManifolds]patch))
		}
		last := len(w.spareRooms) - 1
		c.patches, w.spareRooms = w.spareRooms[last][:0], w.spareRooms[:last]
	}
	for _, s := range [2]*Shape{a, b} {
		if c.link(s).next = s.contacts; s.contacts != nil {
			s.contacts.link(s).previous = c
		}
		s.contacts = c
		s.contactCount++
	}
	for len(w.active) <= int(number/64) {
		w.active = append(w.active, 0)
	}
	w.activate(c)
}

func (w *World) dropContact(c *contact) {
	w.setTouching(c, false)
	c.wakeBodies()
	for _, s := range [2]*Shape{c.a, c.b} {
		l := c.link(s)
		if l.next != nil {
			l.next.link(s).previous = l.previous
		}
		if l.previous != nil {
			l.previous.link(s).next = l.next
		} else {
			s.contacts = l.next
		}
		s.contactCount--
	}
	if cap(c.patches) > 1 {
		w.spareRooms = append(w.spareRooms, (*[collide.MaxManifolds]patch)(c.patches[:collide.MaxManifolds]))
	}
	w.deactivate(c)
	w.contacts.Free(c.number)
}

func (w *World) dropContacts(s *Shape) {
	for c := range s.eachContact {
		w.dropContact(c)
	}
}

// disturb follows a change to s that no step has made.
func (w *World) disturb(s *Shape) {
	for c := range s.eachContact {
		c.margin, c.gap = 0, math.MaxFloat32
		c.wakeBodies()
		w.activate(c)
	}
}

// wakeBodies wakes the dynamic bodies of a contact that has points.
func (c *contact) wakeBodies() {
	for _, b := range [2]*Body{c.a.body, c.b.body} {
		if b.place == asleep && b.Dynamic() && len(c.patches) > 0 {
			b.Wake()
		}
	}
}

func (w *World) activate(c *contact)   { w.active[c.number/64] |= 1 << (c.number % 64) }
func (w *World) deactivate(c *contact) { w.active[c.number/64] &^= 1 << (c.number % 64) }

// listActive sets World.visited to the active contacts.
func (w *World) listActive() {
	w.visited = w.visited[:0]
	for i, word := range w.active {
		for ; word != 0; word &= word - 1 {
			w.visited = append(w.visited, w.contacts.At(int32(i*64+bits.TrailingZeros64(word))))
		}
	}
}
