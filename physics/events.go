package physics

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/dynamics"
	"github.com/kodiak3d/kodiak/internal/store"
)

// Collision tells a component of a touch. A component hears of those of the colliders on its object, and of all
// colliders of a body on its object, through any of these methods:
//
//	OnCollisionEnter(physics.Collision)  two solid colliders, one of them dynamic, have begun to touch
//	OnCollisionStay(physics.Collision)   in each later step, even while they sleep
//	OnCollisionExit(physics.Collision)   they have parted, or one was disabled or destroyed
//	OnTriggerEnter(physics.Collision)    the same for a trigger and another collider, if either is
//	OnTriggerStay(physics.Collision)     part of a Rigidbody or a CharacterController
//	OnTriggerExit(physics.Collision)
//
// They are called after a step, on the game thread and in an order that repeats, and may do anything to the world.
// Each Enter is followed by one Exit. If one side is destroyed, that comes before the end of the frame, while the
// side can still be read. A method with one of these names and another signature panics.
type Collision struct {
	Other         kodiak.Object // that OtherCollider is on
	OtherBody     kodiak.Object // that has its Rigidbody or CharacterController, or Other again if it is static
	OtherCollider Collider      // nil if it has been freed
	Collider      Collider      // the listener's own

	// These are zero for a trigger and for an Exit.
	Point    geom.Vec3
	Normal   geom.Vec3 // the way in which the other pushes
	Velocity geom.Vec3 // of the other relative to the listener, before the step
	Impulse  float32   // along Normal in the last step, in newton seconds
}

// moment is which of the six methods an event is for.
type moment uint8

const (
	enter moment = iota
	stay
	exit
	byTrigger // is added to the others
)

// party is one side of a touch.
type party struct {
	collider     store.Ref
	object, body store.Object
}

type event struct {
	moment   moment
	sides    [2]party
	listener store.Ref // for a Stay, which is for the first side alone
	touch    dynamics.Touch
}

// events holds what has happened until it is safe to run the game's code.
type events struct {
	queue   []event
	dropped []uint64 // the serials of touches that ended before they could be reported

	pools     int // how many of the world's have been looked at
	listening bool
	stayers   []stayer
}

// stayer is a pool whose components have a Stay method.
type stayer struct {
	pool                 *store.Pool
	collisions, triggers bool
}

// findListeners looks at the component types that are new to the world.
func (e *events) findListeners(w *store.World) {
	for _, pool := range w.Pools()[e.pools:] {
		// The names are spelled out because a variable one makes the linker keep every method in the program.
		t := reflect.PointerTo(pool.Class.Type)
		has := func(m reflect.Method, found bool) bool {
			if found && m.Type != reflect.FuncOf([]reflect.Type{t, reflect.TypeFor[Collision]()}, nil, false) {
				panic(fmt.Sprintf("physics: %v.%s has the wrong signature, and would never run; "+
					"declare it as %[2]s(physics.Collision)", pool.Class.Type, m.Name))
			}
			e.listening = e.listening || found
			return found
		}
		has(t.MethodByName("OnCollisionEnter"))
		has(t.MethodByName("OnCollisionExit"))
		has(t.MethodByName("OnTriggerEnter"))
		has(t.MethodByName("OnTriggerExit"))
		s := stayer{pool, has(t.MethodByName("OnCollisionStay")), has(t.MethodByName("OnTriggerStay"))}
		if s.collisions || s.triggers {
			e.stayers = append(e.stayers, s)
		}
		e.pools++
	}
}

func (s *simulation) onTouch(t dynamics.Touch) {
	if !s.events.listening {
		return
	}
	if t.Touching {
		s.queue(enter, t, store.Ref{})
	} else {
		s.queue(exit, t, store.Ref{})
	}
}

func (s *simulation) queue(when moment, t dynamics.Touch, listener store.Ref) {
	e := event{moment: when, listener: listener, touch: t}
	if t.Sensor {
		e.moment += byTrigger
	}
	for i, shape := range [2]*dynamics.Shape{t.A, t.B} {
		c := s.colliderFor(shape)
		if e.sides[i] = (party{c.ref, c.object, c.object}); shape.Body() != s.world.Ground() {
			e.sides[i].body = s.bodies.At(shape.Body().User).object
		}
	}
	s.events.queue = append(s.events.queue, e)
}

// queueStays starts from the components that listen, so that touches which nobody cares about cost nothing.
func (s *simulation) queueStays() {
	for _, each := range s.events.stayers {
		each.pool.EachUsed(func(_ unsafe.Pointer, listener store.Ref) {
			visit := func(shape *dynamics.Shape) bool {
				for t := range shape.Touches {
					if t.B == shape {
						t = reversed(t)
					}
					if t.Sensor && each.triggers || !t.Sensor && each.collisions {
						s.queue(stay, t, listener)
					}
				}
				return true
			}
			if b := bodyOn(listener.Object()); b != nil {
				b.sim.Shapes(visit)
				return
			}
			for c := range collidersOn(listener.Object()) {
				if c.shape != nil {
					visit(c.shape)
				}
			}
		})
	}
}

func reversed(t dynamics.Touch) dynamics.Touch {
	t.A, t.B, t.Normal, t.Velocity = t.B, t.A, t.Normal.Neg(), t.Velocity.Neg()
	return t
}

// send calls the game for each event, and for those that this causes.
func (e *events) send() {
	for i := 0; i < len(e.queue); i++ { //nolint:intrange // handlers add to the queue
		next := e.queue[i]
		when, serial := next.moment%byTrigger, next.touch.Serial
		switch gone := !running(next.sides[0].collider) || !running(next.sides[1].collider); {
		case when == exit && slices.Contains(e.dropped, serial):
		case when == enter && gone: // so a coin that two colliders reach in one step is collected once
			e.dropped = append(e.dropped, serial)
		case when == stay:
			if !gone && running(next.listener) {
				notify(next.listener, next.moment, next.collision(0))
			}
		default:
			next.tell(0)
			next.tell(1)
		}
	}
	clear(e.queue)
	e.queue, e.dropped = e.queue[:0], e.dropped[:0]
}

func running(r store.Ref) bool { return r.Exists() && r.Running() }

// tell calls the listeners of one side.
func (e *event) tell(side int) {
	c, own := e.collision(side), e.sides[side]
	each := func(r store.Ref) bool {
		if r.Running() {
			notify(r, e.moment, c)
		}
		return true
	}
	if own.object.Components(each); own.body != own.object {
		own.body.Components(each)
	}
}

func (e *event) collision(side int) Collision {
	resolve := func(r store.Ref) Collider {
		if !r.Exists() {
			return nil
		}
		return r.Interface().(Collider)
	}
	other, t := e.sides[1-side], e.touch
	if side == 1 {
		t = reversed(t)
	}
	return Collision{
		Other: kodiak.Object(other.object), OtherBody: kodiak.Object(other.body), OtherCollider: resolve(other.collider),
		Collider: resolve(e.sides[side].collider),
		Point:    t.Point, Normal: t.Normal.Neg(), Velocity: t.Velocity, Impulse: t.Impulse,
	}
}

func notify(listener store.Ref, when moment, c Collision) {
	switch component := listener.Interface(); when {
	case enter:
		if l, ok := component.(interface{ OnCollisionEnter(Collision) }); ok {
			l.OnCollisionEnter(c)
		}
	case stay:
		if l, ok := component.(interface{ OnCollisionStay(Collision) }); ok {
			l.OnCollisionStay(c)
		}
	case exit:
		if l, ok := component.(interface{ OnCollisionExit(Collision) }); ok {
			l.OnCollisionExit(c)
		}
	case enter + byTrigger:
		if l, ok := component.(interface{ OnTriggerEnter(Collision) }); ok {
			l.OnTriggerEnter(c)
		}
	case stay + byTrigger:
		if l, ok := component.(interface{ OnTriggerStay(Collision) }); ok {
			l.OnTriggerStay(c)
		}
	case exit + byTrigger:
		if l, ok := component.(interface{ OnTriggerExit(Collision) }); ok {
			l.OnTriggerExit(c)
		}
	}
}
