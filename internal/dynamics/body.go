package dynamics

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/opt"
)

// Kind says what moves a body.
type Kind uint8

// Nothing does, the caller does, or forces do.
const (
	Static Kind = iota
	Kinematic
	Dynamic
)

// BodyDef is what the caller chooses of a body.
type BodyDef struct {
	Kind                          Kind
	Continuous                    bool  // it is swept against dynamic bodies too
	NoSleep                       bool  // it never sleeps
	Locks                         uint8 // bits 0 to 2 stop moves along X, Y and Z, and bits 3 to 5 turns about them
	NoGravity                     bool
	Mass                          float32
	LinearDamping, AngularDamping float32
	Center                        opt.Value[geom.Vec3] // of mass, in the body's space; if unset, that of its shapes
}

// Body is a rigid body.
type Body struct {
	def       BodyDef
	place     int32   // in World.awake, or asleep
	slot      int32   // in the solver of its island
	outgrown  bool    // one of its shapes has left its leaf
	driving   bool    // it is kinematic, and on its way to target
	unweighed bool    // its shapes or its mass have changed
	idle      float32 // seconds for which it has hardly moved

	velocity, spin   vec // of the centre of mass
	center           vec
	pose             collide.Pose
	move, turn       vec     // what the solver has found for this step
	share            float32 // of those that it makes before it hits something
	carried          vec     // by what it hits
	force, torque    vec
	strayed, twisted vec // the sums of move and turn while it has been idle

	localCenter    vec
	inertia        collide.Basis // about the centre, in the body's space
	inverseInertia collide.Basis // likewise
	inner, outer   float32       // the radii of a ball in its thinnest shape, and of one about the centre around all

	start, target collide.Pose // of a drive
	shapes        *Shape
	joints        []*Joint
	nextAsleep    *Body // the bodies of a sleeping island form a ring
	world         *World
	number        int32

	// User is the caller's.
	User int32
}

const asleep = -1

// AddBody returns a new body with no shapes.
func (w *World) AddBody(def BodyDef, pose collide.Pose) *Body {
	b, number := w.bodies.Take()
	*b = Body{def: def, place: asleep, pose: pose, center: pose.Position, world: w, number: number, unweighed: true}
	b.Wake()
	return b
}

// Remove ends b and its joints. Its shapes must have been removed or given to another body.
func (b *Body) Remove() {
	for len(b.joints) > 0 {
		b.joints[0].Remove()
	}
	b.Wake()
	b.world.leaveAwake(b)
	b.world.bodies.Free(b.number)
}

// Def returns what b was last given.
func (b *Body) Def() BodyDef { return b.def }

// Dynamic reports whether forces move b.
func (b *Body) Dynamic() bool { return b.def.Kind == Dynamic }

// Shapes yields b's shapes, the newest first. yield may remove the one that it is given.
func (b *Body) Shapes(yield func(*Shape) bool) {
	for s := b.shapes; s != nil; {
		at := s
		if s = s.next; !yield(at) {
			return
		}
	}
}

// Redefine changes b, though not to Static.
func (b *Body) Redefine(def BodyDef) {
	if def == b.def {
		return
	}
	b.Wake()
	changed := def.Kind != b.def.Kind
	b.def, b.unweighed = def, true
	if changed {
		b.driving, b.force, b.torque = false, vec{}, vec{}
		for s := range b.Shapes {
			b.world.refilter(s)
		}
		b.wakeJoined()
		b.Wake()
	}
}

// Pose returns where b is.
func (b *Body) Pose() collide.Pose { return b.pose }

// Center returns where b's centre of mass is.
func (b *Body) Center() geom.Vec3 {
	b.weigh()
	return b.center
}

// Velocity returns the velocity of b's centre of mass, and its angular velocity.
func (b *Body) Velocity() (linear, angular geom.Vec3) { return b.velocity, b.spin }

// VelocityAt returns the velocity of the point of b that is at a position in the world.
func (b *Body) VelocityAt(point geom.Vec3) geom.Vec3 {
	return b.velocity.Add(b.spin.Cross(point.Sub(b.center)))
}

// SetVelocity changes what Velocity returns, as far as the limits and the locks allow.
func (b *Body) SetVelocity(linear, angular geom.Vec3) {
	b.velocity = limited(linear, MaxSpeed).Mul(unlocked(b.def.Locks))
	b.spin = limited(angular, MaxSpin).Mul(unlocked(b.def.Locks >> 3))
	b.Wake()
	b.weigh()
	b.put(b.pose)
	b.moveLeaves()
}

// Push gives a dynamic b an impulse at its centre, and an angular impulse.
func (b *Body) Push(impulse, angular geom.Vec3) {
	if b.Dynamic() && (impulse != vec{} || angular != vec{}) {
		b.weigh()
		var inverse collide.Basis
		b.worldInverseInertia(&inverse)
		b.SetVelocity(b.velocity.Add(limited(impulse.Scale(1/b.def.Mass), 2*MaxSpeed)),
			b.spin.Add(inverse.Apply(limited(angular, 1e15))))
	}
}

// Press adds a force at a dynamic b's centre, and a torque, for the length of the next step.
func (b *Body) Press(force, torque geom.Vec3) {
	if b.Dynamic() && (force != vec{} || torque != vec{}) {
		b.force, b.torque = limited(b.force.Add(force), 1e15), limited(b.torque.Add(torque), 1e15)
		b.Wake()
	}
}

// Teleport puts b somewhere, without passing what lies between.
func (b *Body) Teleport(pose collide.Pose) {
	b.driving = false
	if b.Dynamic() {
		b.Wake()
	}
	b.put(pose)
	b.moveLeaves()
	b.wakeJoined()
	for s := range b.Shapes {
		b.world.disturb(s)
	}
}

// Drive puts a kinematic b somewhere, and makes the next step take it there from where the last one left it,
// pushing and carrying what it touches.
func (b *Body) Drive(pose collide.Pose) {
	if !b.driving {
		b.driving, b.start = true, b.pose
	}
	b.target = pose
	b.Wake()
	b.put(pose)
	b.moveLeaves()
}

func (b *Body) startDrive() {
	b.velocity, b.spin, b.move, b.turn = vec{}, vec{}, vec{}, vec{}
	if !b.driving {
		return
	}
	const fastest = 200 // metres per second, beyond which a move is a jump
	move, step := b.target.Point(b.localCenter).Sub(b.start.Point(b.localCenter)), b.world.settings.Step
	if move.Len() > fastest*step {
		b.Teleport(b.target)
		return
	}
	b.move, b.turn = move, turnBetween(b.start.Rotation, b.target.Rotation)
	b.velocity, b.spin = b.move.Scale(1/step), b.turn.Scale(1/step)
	b.put(b.start)
	b.moveLeaves()
	b.wakeJoined()
}

// advance ends b's step.
func (b *Body) advance() {
	if b.def.Kind == Kinematic {
		if b.driving {
			b.put(b.target)
		}
		return
	}
	rotation := turned(b.pose.Rotation, b.turn.Scale(b.share))
	move := b.move.Scale(b.share).Add(b.carried)
	if b.localCenter != (vec{}) {
		move = move.Add(b.pose.Rotation.Rotate(b.localCenter).Sub(rotation.Rotate(b.localCenter)))
	}
	position := b.pose.Position.Add(move)
	if position.Dot(position) > MaxDistance*MaxDistance {
		position = position.Min(geom.Splat(MaxDistance)).Max(geom.Splat(-MaxDistance))
	}
	b.put(collide.Pose{Position: position, Rotation: rotation})
}

// put moves b and its shapes, and touches nothing else.
func (b *Body) put(pose collide.Pose) {
	b.pose, b.center = pose, pose.Point(b.localCenter)
	for s := b.shapes; s != nil; s = s.next {
		if s.put() {
			b.outgrown = true
		}
	}
}

func (b *Body) moveLeaves() {
	b.outgrown = false
	for s := b.shapes; s != nil; s = s.next {
		if s.outgrown {
			b.world.moveLeaf(s)
		}
	}
}

// unlocked returns 1 for each of the three lowest bits that is not set, and 0 for the others.
func unlocked(locks uint8) vec {
	return geom.V3(float32(^locks&1), float32(^locks>>1&1), float32(^locks>>2&1))
}
