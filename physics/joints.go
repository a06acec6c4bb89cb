package physics

import (
	"cmp"
	"math"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/dynamics"
	"github.com/kodiak3d/kodiak/opt"
)

// FixedJoint holds the Rigidbody on or above its object to another, as they lie in the first step after it has been
// enabled. All joints share these fields, and any field may be assigned at any time:
//
//	Connected   the other body; the zero Ref means the world
//	Collide     the two bodies still collide with each other
//	BreakForce  the newtons beyond which the joint disables itself; 0 means that it never breaks
//
// A joint also disables itself when the other body is destroyed.
type FixedJoint struct {
	jointBase

	Connected  kodiak.Ref[Rigidbody]
	Collide    bool
	BreakForce float32
}

func (j *FixedJoint) describe() fastening {
	return fastening{connected: j.Connected, breakForce: j.BreakForce, def: dynamics.JointDef{Collide: j.Collide}}
}

// HingeJoint lets a body only turn about an axis, as a door or a wheel does. See [FixedJoint] for the shared fields.
// Its angle is 0 as the bodies first lie, and rises counter-clockwise as seen from the axis's tip.
type HingeJoint struct {
	jointBase

	Connected  kodiak.Ref[Rigidbody]
	Collide    bool
	BreakForce float32

	Anchor geom.Vec3 // a point on the axis, in the object's space
	Axis   geom.Vec3 // in the object's space; zero means +Y

	// The angle stays between these radians, which are at most a turn apart. If only one is set, the other is half
	// a turn from 0.
	MinAngle, MaxAngle opt.Value[float32]

	MotorSpeed  float32 // in radians per second
	MotorTorque float32 // the most newton metres that are spent on reaching that; with a speed of 0 it is friction

	Spring    Spring // pulls it toward RestAngle
	RestAngle float32
}

// Spring is the stiffness of a joint, in terms that don't depend on the masses. The zero Spring is none.
type Spring struct {
	Frequency float32 // swings per second
	Damping   float32 // 0 swings for long, and 1 settles soonest
}

// Angle returns the hinge's angle after the last step, in radians.
func (j *HingeJoint) Angle() float32 { return j.coordinate }

func (j *HingeJoint) describe() fastening {
	low, high := j.MinAngle.Or(-math.Pi), j.MaxAngle.Or(math.Pi)
	var unset opt.Value[float32]
	return fastening{
		connected: j.Connected, breakForce: j.BreakForce, anchor: j.Anchor, axis: cmp.Or(j.Axis, geom.Up()),
		def: dynamics.JointDef{
			Kind: dynamics.Hinge, Collide: j.Collide,
			Limited: j.MinAngle != unset || j.MaxAngle != unset, Min: min(low, high), Max: max(low, high),
			MotorSpeed: j.MotorSpeed, MotorForce: geom.Abs(j.MotorTorque),
			Rest: j.RestAngle, Hertz: geom.Abs(j.Spring.Frequency), DampingRatio: geom.Abs(j.Spring.Damping),
		},
	}
}

// DistanceJoint keeps a point of a body at a distance from a point of another, as a rod, a rope or a spring does.
// See [FixedJoint] for the shared fields.
type DistanceJoint struct {
	jointBase

	Connected  kodiak.Ref[Rigidbody]
	Collide    bool
	BreakForce float32

	Anchor          geom.Vec3 // in the object's space
	ConnectedAnchor geom.Vec3 // in the space of the other body's object, or in the world

	Length opt.Value[float32] // in metres; if it is unset, the first step sets it to the distance that it finds
	Rope   bool               // the points may also be nearer than that
	Spring Spring             // makes it give both ways, unless it is a rope
}

func (j *DistanceJoint) describe() fastening {
	length := geom.Abs(j.Length.Or(0))
	def := dynamics.JointDef{Kind: dynamics.Distance, Collide: j.Collide, Limited: true, Min: length, Max: length}
	if j.Rope {
		def.Min = -1 // which it never reaches
	} else if j.Spring.Frequency != 0 {
		def.Limited, def.Rest = false, length
		def.Hertz, def.DampingRatio = geom.Abs(j.Spring.Frequency), geom.Abs(j.Spring.Damping)
	}
	return fastening{
		connected: j.Connected, breakForce: j.BreakForce, anchor: j.Anchor, connectedAnchor: j.ConnectedAnchor,
		length: &j.Length, def: def,
	}
}

// jointBase is what all joints have in common.
type jointBase struct {
	kodiak.Component
	// coordinate is a hinge's angle. It is all that must be saved, and holds wherever a copy is put.
	coordinate float32
	record     *joint `kodiak:"-"`
}

func (j *jointBase) shared() *jointBase { return j }

// OnEnable makes the next step fasten the joint.
func (j *jointBase) OnEnable() {
	s := simulationOf(j.World())
	j.record = &joint{ref: refOf(&j.Component)}
	s.joints = append(s.joints, j.record)
}
