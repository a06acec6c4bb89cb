package dynamics

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/collide"
)

const (
	maxPushOut  = 3 // metres per second at which overlapping bodies part
	bounceSpeed = 1 // metres per second below which nothing bounces, so that it can come to rest
)

// manifoldRow is a patch as the solver sees it.
//
// All points of a patch share a normal, so what they can feel or cause is only three numbers: the speed along the
// normal at the patch's centre, and the relative spins about its two tangents. That triple is called the lift. The
// points are solved against it, friction acts once at the centre, and the bodies are read and written only once.
type manifoldRow struct {
	a, b       *motion
	axes       collide.Basis // the normal and the two tangents
	armA, armB vec           // from the centres of mass to that of the patch
	count      int
	points     [4]pointRow

	// The slip is the speed along the two tangents, and the relative spin about the normal.
	slipByLift collide.Basis // what an impulse on the lift does to it
	slideMass  [3]float32    // a symmetric 2x2 matrix
	twistMass  float32
	grip       vec // the impulse on the slip
	friction   float32

	total   float32 // the impulse along the normal in all sub-steps so far
	bounce  float32
	contact *contact
	patch   *patch
}

type pointRow struct {
	x, y       float32 // the point's speed is lift.X + x*lift.Y + y*lift.Z
	response   vec     // what a unit impulse here does to the lift
	mass       float32
	impulse    float32 // in a sub-step
	gap, start float32 // the separation now, and when the step began
	lever      float32 // its distance from the centre
	impact     float32 // the speed at which it meets the surface
}

// of returns the part of a lift that the point feels.
func (p *pointRow) of(lift vec) float32 { return lift.X + p.x*lift.Y + p.y*lift.Z }

// sum returns an impulse on the lift, with one at the point added.
func (p *pointRow) sum(lift vec, impulse float32) vec {
	return vec{X: lift.X + impulse, Y: lift.Y + p.x*impulse, Z: lift.Z + p.y*impulse}
}

func reciprocal(v float32) float32 {
	if v > 1e-30 {
		return 1 / v
	}
	return 0
}

func (r *manifoldRow) prepare(s *solver) {
	c, p := r.contact, r.patch
	n := c.a.Geometry.Axes.Apply(p.normal)
	t1 := n.Perpendicular()
	t2 := n.Cross(t1)
	r.axes, r.count = collide.Basis{X: n, Y: t1, Z: t2}, int(p.count)
	r.friction, r.bounce = geom.Sqrt(c.a.friction*c.b.friction), max(c.a.bounce, c.b.bounce)
	r.grip, r.total = geom.V3(p.friction.Dot(t1), p.friction.Dot(t2), p.twist).Scale(s.h), 0
	r.locate()
	liftByLift := r.weigh()

	velocity, spin := r.relative()
	p.axis, p.approach = n, velocity
	for i := range r.points[:r.count] {
		point := &r.points[i]
		point.response = liftByLift.Apply(geom.V3(1, point.x, point.y))
		point.mass, point.impulse = reciprocal(point.of(point.response)), p.points[i].force*s.h
		if r.bounce > 0 {
			// The speed where the point lands, and not where the step finds it, makes a bounce keep its energy.
			speed, pull := -point.of(r.lift(velocity, spin)), r.a.gain.Sub(r.b.gain).Dot(n)/s.h
			point.impact = geom.Sqrt(max(speed*geom.Abs(speed)+2*pull*point.start, 0))
		}
	}
}

// locate finds the separations of the points, and their centre, in which those that are yet to touch have no say.
func (r *manifoldRow) locate() {
	a, b := &r.contact.a.Geometry, &r.contact.b.Geometry
	between, least := b.Position.Sub(a.Position), float32(math.MaxFloat32)
	var places [4]vec
	for i := range r.points[:r.count] {
		anchor, p := &r.patch.points[i], &r.points[i]
		places[i] = b.Axes.Apply(anchor.onB)
		p.start = places[i].Add(between.Sub(a.Axes.Apply(anchor.onA))).Dot(r.axes.X)
		if p.gap = p.start; p.start < least {
			least = p.start
		}
	}
	var center vec
	var sum float32
	for i := range r.points[:r.count] {
		if weight := 1 - (r.points[i].start-least)*(1/collide.Slop); weight > 0 {
			center, sum = center.Add(places[i].Scale(weight)), sum+weight
		}
	}
	center = center.Scale(1 / sum)
	for i := range r.points[:r.count] {
		p, d := &r.points[i], places[i].Sub(center)
		p.x, p.y = d.Dot(r.axes.Z), -d.Dot(r.axes.Y)
		p.lever = geom.Sqrt(p.x*p.x + p.y*p.y)
	}
	r.patch.gap = least
	r.armA, r.armB = b.Position.Sub(r.contact.a.body.center).Add(center), b.Position.Sub(r.contact.b.body.center).Add(center)
}

// weigh finds what impulses do to the slip, and returns what one on the lift does to the lift.
func (r *manifoldRow) weigh() collide.Basis {
	n, t1, t2 := r.axes.X, r.axes.Y, r.axes.Z
	ia, ib, mass := &r.a.inverseInertia, &r.b.inverseInertia, r.a.inverseMass.Add(r.b.inverseMass)
	byForce := func(direction vec) (velocity, spin vec) {
		a, b := ia.Apply(r.armA.Cross(direction)), ib.Apply(r.armB.Cross(direction))
		return mass.Mul(direction).Add(a.Cross(r.armA)).Add(b.Cross(r.armB)), a.Add(b)
	}
	v0, w0 := byForce(n)
	v1, w1 := byForce(t1)
	v2, w2 := byForce(t2)
	both := collide.Basis{X: ia.X.Add(ib.X), Y: ia.Y.Add(ib.Y), Z: ia.Z.Add(ib.Z)}
	u1, u2 := both.Apply(t1), both.Apply(t2)

	r.slipByLift.X = geom.V3(v0.Dot(t1), v0.Dot(t2), w0.Dot(n))
	r.slipByLift.Y = geom.V3(w1.Dot(t1), w2.Dot(t1), u1.Dot(n))
	r.slipByLift.Z = geom.V3(w1.Dot(t2), w2.Dot(t2), u2.Dot(n))
	r.twistMass = reciprocal(both.Apply(n).Dot(n))
	// The little extra keeps the matrix invertible when locks leave only one direction to slide in.
	xx, xy, yy := v1.Dot(t1), v1.Dot(t2), v2.Dot(t2)
	scale := reciprocal(xx + yy)
	xx, xy, yy = xx*scale+1e-5, xy*scale, yy*scale+1e-5
	scale *= reciprocal(xx*yy - xy*xy)
	r.slideMass = [3]float32{yy * scale, -xy * scale, xx * scale}

	first := r.lift(v0, w0)
	return collide.Basis{X: first, Y: geom.V3(first.Y, u1.Dot(t1), u1.Dot(t2)), Z: geom.V3(first.Z, u1.Dot(t2), u2.Dot(t2))}
}

// relative returns the velocity at the centre and the spin, of b as seen from a.
func (r *manifoldRow) relative() (velocity, spin vec) {
	a, b := r.a, r.b
	return b.velocity.Add(b.spin.Cross(r.armB)).Sub(a.velocity.Add(a.spin.Cross(r.armA))), b.spin.Sub(a.spin)
}

func (r *manifoldRow) lift(velocity, spin vec) vec {
	return vec{X: velocity.Dot(r.axes.X), Y: spin.Dot(r.axes.Y), Z: spin.Dot(r.axes.Z)}
}

// apply gives b impulses on the lift and the slip, and a their opposites.
func (r *manifoldRow) apply(lift, slip vec) {
	force, torque := r.axes.Apply(vec{X: lift.X, Y: slip.X, Z: slip.Y}), r.axes.Apply(vec{X: slip.Z, Y: lift.Y, Z: lift.Z})
	a, b := r.a, r.b
	a.velocity = a.velocity.Sub(force.Mul(a.inverseMass))
	a.spin = a.spin.Sub(a.inverseInertia.Apply(r.armA.Cross(force).Add(torque)))
	b.velocity = b.velocity.Add(force.Mul(b.inverseMass))
	b.spin = b.spin.Add(b.inverseInertia.Apply(r.armB.Cross(force).Add(torque)))
}

// warm applies the impulses of the last sub-step again, which is most of the answer.
func (r *manifoldRow) warm() {
	var lift vec
	for i := range r.points[:r.count] {
		lift = r.points[i].sum(lift, r.points[i].impulse)
	}
	r.apply(lift, r.grip)
}

// change adds to the point's impulse, which can only push, and returns how much it has added.
func (p *pointRow) change(by float32) float32 {
	if by < -p.impulse {
		by = -p.impulse
	}
	p.impulse += by
	return by
}

// settled reports whether a round over the points has changed so little that another is not worth its time.
// At rest the first is enough. In an impact it would favour the corner that comes first, and leave the body spinning.
func (r *manifoldRow) settled(round int, change, load float32) bool {
	const share = 0.03
	return change <= share*share*load*load || r.count == 1 || round == 7
}

// push stops the points from closing more than their gap, and eases them out where they overlap.
func (r *manifoldRow) push(soft softness, perH float32) {
	lift := r.lift(r.relative())
	var impulse vec
	for round := 0; ; round++ {
		var change, load float32
		for i := range r.points[:r.count] {
			p := &r.points[i]
			bias, mass, decay := p.gap*perH, p.mass, float32(0)
			if p.gap <= 0 {
				bias, mass, decay = p.gap*soft.rate, mass*soft.massScale, p.impulse*soft.impulseScale
				if bias < -maxPushOut {
					bias = -maxPushOut
				}
			}
			by := p.change(-mass*(p.of(lift)+bias) - decay)
			lift, impulse = lift.Add(p.response.Scale(by)), p.sum(impulse, by)
			change, load = change+by*by, load+p.impulse
		}
		if r.settled(round, change, load) {
			break
		}
	}
	r.apply(impulse, vec{})
}

// relax comes after the bodies have moved. It takes out the speed that push gave them, and applies friction.
func (r *manifoldRow) relax(perH float32) {
	a, b := r.a, r.b
	moved := r.lift(b.move.Add(b.turn.Cross(r.armB)).Sub(a.move.Add(a.turn.Cross(r.armA))), b.turn.Sub(a.turn))
	velocity, spin := r.relative()
	lift := r.lift(velocity, spin)
	var impulse vec
	var load, leverage float32
	for round := 0; ; round++ {
		var change float32
		load, leverage = 0, 0
		for i := r.count - 1; i >= 0; i-- { // backward, so that no corner is favoured
			p := &r.points[i]
			speed := p.of(lift)
			if p.gap = p.start + p.of(moved); p.gap > collide.Slop {
				speed = 2 * MaxSpeed // it has not landed, and must keep its speed for when it does
			} else if p.gap > 0 {
				speed += p.gap * perH
			}
			by := p.change(-p.mass * speed)
			lift, impulse = lift.Add(p.response.Scale(by)), p.sum(impulse, by)
			change, load, leverage = change+by*by, load+p.impulse, leverage+p.impulse*p.lever
		}
		if r.settled(round, change, load) {
			break
		}
	}
	r.total += load

	slip := geom.V3(velocity.Dot(r.axes.Y), velocity.Dot(r.axes.Z), spin.Dot(r.axes.X)).Add(r.slipByLift.Apply(impulse))
	m := &r.slideMass
	grip := r.grip.Sub(geom.V3(m[0]*slip.X+m[1]*slip.Y, m[1]*slip.X+m[2]*slip.Y, r.twistMass*slip.Z))
	if size, limit := grip.X*grip.X+grip.Y*grip.Y, r.friction*load; size > limit*limit {
		scale := limit / geom.Sqrt(size)
		grip.X, grip.Y = grip.X*scale, grip.Y*scale
	}
	if limit := r.friction * leverage; grip.Z > limit {
		grip.Z = limit
	} else if grip.Z < -limit {
		grip.Z = -limit
	}
	r.apply(impulse, grip.Sub(r.grip))
	r.grip = grip
}

// rebound gives the points that have landed in this step their speed back, as far as the surfaces bounce.
func (r *manifoldRow) rebound() {
	if r.bounce == 0 || r.total == 0 {
		return
	}
	lift := r.lift(r.relative())
	var impulse vec
	var given [4]float32 // kept out of the points' impulses, which the next step starts from
	for range 2 * r.count {
		for i := range r.points[:r.count] {
			if p := &r.points[i]; p.gap < collide.Slop && p.impact > bounceSpeed {
				by := max(p.mass*(r.bounce*p.impact-p.of(lift)), -given[i])
				lift, impulse, given[i] = lift.Add(p.response.Scale(by)), p.sum(impulse, by), given[i]+by
			}
		}
	}
	for i, by := range given[:r.count] {
		if r.total += by; by > 0 {
			r.points[i].impulse = 0
		}
	}
	r.apply(impulse, vec{})
}

// store keeps the impulses as forces, since the next step may have sub-steps of another length.
func (r *manifoldRow) store(perH float32) {
	p, grip := r.patch, r.grip.Scale(perH)
	p.friction, p.twist, p.total = r.axes.Y.Scale(grip.X).Add(r.axes.Z.Scale(grip.Y)), grip.Z, r.total
	for i := range r.points[:r.count] {
		p.points[i].force = r.points[i].impulse * perH
	}
}

func (p *patch) forget() {
	p.friction, p.twist, p.total = vec{}, 0, 0
	for i := range p.points {
		p.points[i].force = 0
	}
}

// summarize notes what tells whether the shapes touch.
func (c *contact) summarize() {
	c.gap, c.pushed = math.MaxFloat32, false
	for i := range c.patches {
		c.gap, c.pushed = min(c.gap, c.patches[i].gap), c.pushed || c.patches[i].total > 0
	}
}
