package dynamics

import (
	"math"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/collide"
)

// JointKind says what a joint leaves free.
type JointKind uint8

// Nothing; a turn about the frames' X axis; or all but the distance between the frames.
const (
	Fixed JointKind = iota
	Hinge
	Distance
)

// JointDef is what the caller chooses of a joint. Its coordinate is a hinge's angle, or the distance.
type JointDef struct {
	Kind           JointKind
	A, B           *Body
	FrameA, FrameB collide.Pose // each in its body's space
	Collide        bool         // the two bodies still collide

	Limited  bool
	Min, Max float32

	MotorSpeed, MotorForce float32 // the rate of the coordinate, and the most that is spent on it

	Rest, Hertz, DampingRatio float32 // of a spring on the coordinate, if Hertz is not 0
}

// Joint holds two bodies together.
type Joint struct {
	def     JointDef
	removed bool

	// The impulses of a sub-step: on the locked rows, and on the coordinate.
	locked                      [6]float32
	motor, spring, lower, upper float32
	h                           float32 // the length of that

	a, b  *motion
	block block
}

// AddJoint returns a new joint between two different bodies.
func AddJoint(def *JointDef) *Joint {
	j := &Joint{def: *def}
	for _, b := range [2]*Body{def.A, def.B} {
		if b.def.Kind != Static {
			b.joints = append(b.joints, j)
		}
	}
	j.changed()
	return j
}

// Redefine changes all of j but its kind and its bodies.
func (j *Joint) Redefine(def *JointDef) {
	if *def == j.def {
		return
	}
	refilter := def.Collide != j.def.Collide
	j.def = *def
	if j.wake(); refilter {
		j.changed()
	}
}

// Joins reports whether j still holds the two bodies. It ends with either.
func (j *Joint) Joins(a, b *Body) bool { return !j.removed && j.def.A == a && j.def.B == b }

// Remove ends j, unless it has ended.
func (j *Joint) Remove() {
	if j.removed {
		return
	}
	j.removed = true
	for _, b := range [2]*Body{j.def.A, j.def.B} {
		b.joints = slices.DeleteFunc(b.joints, func(o *Joint) bool { return o == j })
	}
	j.changed()
}

func (j *Joint) changed() {
	j.wake()
	for s := range j.def.B.Shapes {
		s.body.world.refilter(s)
	}
}

func (j *Joint) wake() {
	for _, b := range [2]*Body{j.def.A, j.def.B} {
		if b.Dynamic() {
			b.Wake()
		}
	}
}

// joinedApart reports whether a joint keeps two bodies from colliding. One to the ground does not.
func joinedApart(a, b *Body) bool {
	if len(b.joints) < len(a.joints) {
		a, b = b, a
	}
	for _, j := range a.joints {
		if !j.def.Collide && (j.def.A == b || j.def.B == b) {
			return true
		}
	}
	return false
}

func (j *Joint) driven() bool { return j.def.MotorForce > 0 && j.def.MotorSpeed != 0 }

func (j *Joint) forget() { j.locked, j.motor, j.spring, j.lower, j.upper = [6]float32{}, 0, 0, 0, 0 }

// rescale makes the impulses those of a sub-step of another length.
func (j *Joint) rescale(h float32) {
	if h == j.h {
		return
	}
	by := h * reciprocal(j.h)
	for i := range j.locked {
		j.locked[i] *= by
	}
	j.motor, j.spring, j.lower, j.upper, j.h = j.motor*by, j.spring*by, j.lower*by, j.upper*by, h
}

func (j *Joint) free() float32 { return j.motor + j.spring + j.lower - j.upper }

// Removed reports whether j has ended.
func (j *Joint) Removed() bool { return j.removed }

// Force returns the force that j bore at the end of the last step in which it was solved.
func (j *Joint) Force() float32 {
	impulse := geom.V3(j.locked[0], j.locked[1], j.locked[2]).Len()
	if j.def.Kind == Distance {
		impulse = geom.Abs(j.free())
	}
	return impulse * reciprocal(j.h)
}

// Frames returns where the joint is on each body, in the world.
func (j *Joint) Frames() (a, b collide.Pose) {
	return j.def.A.pose.Mul(j.def.FrameA), j.def.B.pose.Mul(j.def.FrameB)
}

// Angle returns how far a hinge has turned.
func (j *Joint) Angle() float32 {
	a, b := j.Frames()
	return j.angle(a.Rotation, b.Rotation)
}

// angle is within half a turn of the middle of the limits.
func (j *Joint) angle(a, b geom.Quat) float32 {
	d := a.Inverse().Mul(b)
	var middle float64
	if j.def.Limited {
		middle = float64(j.def.Min+j.def.Max) / 2
	}
	return float32(middle + math.Remainder(2*math.Atan2(float64(d.X), float64(d.W))-middle, 2*math.Pi))
}

// linearize writes the joint's rows for where the solver has the bodies now.
func (j *Joint) linearize() {
	frame := func(b *Body, m *motion, local collide.Pose) (arm vec, rotation geom.Quat) {
		q := turned(b.pose.Rotation, m.turn)
		return q.Rotate(local.Position.Sub(b.localCenter)), q.Mul(local.Rotation)
	}
	armA, qa := frame(j.def.A, j.a, j.def.FrameA)
	armB, qb := frame(j.def.B, j.b, j.def.FrameB)
	apart := j.def.B.center.Sub(j.def.A.center).Add(j.b.move.Sub(j.a.move)).Add(armB.Sub(armA))
	k := &j.block
	k.count = 0
	along := func(d vec) { k.add(row{d, armA.Cross(d), armB.Cross(d), apart.Dot(d)}) }
	about := func(d vec, off float32) { k.add(row{vec{}, d, d, off}) }

	if j.def.Kind == Distance {
		if apart.Dot(apart) < 1e-12 {
			along(geom.Up())
		} else {
			along(apart.Normalize())
		}
	} else {
		along(vec{X: 1})
		along(vec{Y: 1})
		along(vec{Z: 1})
	}
	var axes collide.Basis
	switch axes.SetRotation(qa); j.def.Kind {
	case Fixed:
		off := axes.Project(turnBetween(qa, qb))
		about(axes.X, off.X)
		about(axes.Y, off.Y)
		about(axes.Z, off.Z)
	case Hinge:
		off := axes.X.Cross(qb.Rotate(vec{X: 1}))
		about(axes.Y, off.Dot(axes.Y))
		about(axes.Z, off.Dot(axes.Z))
		about(axes.X, j.angle(qa, qb))
	}
	k.factor(j.a, j.b)
}

func (j *Joint) warm() {
	impulses := j.locked
	if j.def.Kind != Fixed {
		impulses[j.block.count-1] = j.free()
	}
	j.block.apply(j.a, j.b, &impulses)
}

// solve meets all of the joint's rows at once. With correct, it also works off the error in position.
func (j *Joint) solve(s *solver, correct bool) {
	k, soft := &j.block, rigid
	if correct {
		soft = s.jointSoft
	}
	locked := k.count
	if j.def.Kind != Fixed {
		locked--
	}
	var excess [6]float64
	for i := range k.rows[:k.count] {
		r := &k.rows[i]
		if excess[i] = float64(r.speed(j.a, j.b)); i < locked {
			excess[i] = float64(soft.massScale) * (excess[i] + float64(pullBack(r.offset, soft)))
			for n, impulse := range j.locked[:locked] {
				excess[i] += float64(soft.impulseScale*impulse) * k.matrix[max(i, n)][min(i, n)]
			}
		}
	}
	impulses := k.solve(&excess, func(speed, mass float32) float32 {
		if j.def.Kind == Fixed {
			return -speed * mass
		}
		return j.solveCoordinate(k.rows[locked].offset, speed, mass, s.h, soft)
	})
	for i := range locked {
		j.locked[i] += impulses[i]
	}
	k.apply(j.a, j.b, &impulses)
}

// pullBack returns the speed at which an error is worked off. The limit keeps a body that was teleported away from
// its joint from coming back as a missile.
func pullBack(offset float32, soft softness) float32 { return geom.Clamp(offset*soft.rate, -30, 30) }

// solveCoordinate returns the impulse on the free coordinate, given its speed and its mass with the other rows met.
func (j *Joint) solveCoordinate(at, speed, mass, h float32, soft softness) float32 {
	d, before := &j.def, j.free()
	// set moves one of the impulses toward what stops an excess of speed, within limits.
	set := func(impulse *float32, sign, bias float32, soft softness, least, most float32) {
		next := *impulse - mass*soft.massScale*(sign*speed+bias) - soft.impulseScale**impulse
		next = geom.Clamp(next, least, most)
		speed += sign * (next - *impulse) * reciprocal(mass)
		*impulse = next
	}
	limit := func(impulse *float32, sign, room, most float32) {
		if room > 0 {
			set(impulse, sign, room/h, rigid, 0, most)
		} else {
			set(impulse, sign, pullBack(room, soft), soft, 0, most)
		}
	}
	const unlimited = math.MaxFloat32
	if d.Hertz == 0 {
		j.spring = 0
	} else if soft != rigid { // a spring is not relaxed
		spring := soften(d.Hertz, d.DampingRatio, h)
		set(&j.spring, 1, (at-d.Rest)*spring.rate, spring, -unlimited, unlimited)
	}
	set(&j.motor, 1, -d.MotorSpeed, rigid, -d.MotorForce*h, d.MotorForce*h)
	switch {
	case !d.Limited:
		j.lower, j.upper = 0, 0
	case d.Min == d.Max:
		j.upper = 0
		set(&j.lower, 1, pullBack(at-d.Min, soft), soft, -unlimited, unlimited)
	default:
		limit(&j.lower, 1, at-d.Min, unlimited)
		limit(&j.upper, -1, d.Max-at, unlimited)
	}
	return j.free() - before
}
