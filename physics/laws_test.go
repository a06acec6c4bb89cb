package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/physics"
)

func TestFreeFall(t *testing.T) {
	l := newLab(t)
	light, heavy := l.ball(vec{}), l.box(v3(5, 0, 0))
	heavy.Mass = 1000
	l.seconds(2)
	for _, b := range []*physics.Rigidbody{light, heavy} {
		l.near("the speed", b.Velocity.Y, -gravity*2, 1e-3)
		l.near("the height", at(b).Y, -gravity*2*2/2, 0.05)
	}
}

func TestBounceHeight(t *testing.T) {
	for _, bounce := range []float32{0.3, 0.5, 0.8, 1} {
		for _, height := range []float32{2, 3.1, 10} {
			l := newLab(t)
			l.floor()
			ball := dynamic(with(l.spawn("ball", v3(0, height+0.5, 0)), physics.SphereCollider{Bounce: bounce}))
			box := dynamic(with(l.spawn("box", v3(3, height+0.5, 0)), physics.BoxCollider{Bounce: bounce}))
			var peaks [2]float32
			for range int(60 * geom.Sqrt(2*height/gravity) * (1 + 1.8*bounce)) {
				l.Frames(1)
				for i, b := range []*physics.Rigidbody{ball, box} {
					if b.Velocity.Y > 0 {
						peaks[i] = at(b).Y - 0.5
					}
				}
			}
			want := bounce * bounce * height
			l.near(fmt.Sprint("a ball's bounce of ", bounce, " from ", height), peaks[0], want, 0.02*want+0.01)
			l.near(fmt.Sprint("a box's bounce of ", bounce, " from ", height), peaks[1], want, 0.02*want+0.01)
			l.near("the spin of a box that landed flat", box.AngularVelocity.Len(), 0, 0.1)
		}
	}
}

// slope tilts a floor, and puts an object on it.
func (l lab) slope(angle, friction float32, form string) *physics.Rigidbody {
	tilt := geom.AxisAngle(zAxis, -angle)
	with(l.W.Spawn("slope"), physics.BoxCollider{Center: v3(0, -0.5, 0), Size: v3(200, 1, 20), Friction: some(friction)}).
		Transform().SetRotation(tilt)
	o := l.shaped(form, tilt.Rotate(v3(0, 0.5, 0)), friction)
	o.Transform().SetRotation(tilt)
	return dynamic(o)
}

func TestABoxSlidesAtTheAngleOfFriction(t *testing.T) {
	for _, friction := range []float32{0.1, 0.3, 0.6} {
		critical := float32(math.Atan(float64(friction)))
		l := newLab(t)
		box := l.slope(critical-0.5*geom.Degree, friction, "box")
		start := at(box)
		l.seconds(3)
		l.near("the move on a slope just below the angle", at(box).Dist(start), 0, 0.01)
		l.check(box.Sleeping(), "the box does not fall asleep with friction %v", friction)

		for _, over := range []float32{0.5, 10} {
			l = newLab(t)
			box = l.slope(critical+over*geom.Degree, friction, "box")
			box.NoSleep = true
			l.seconds(2)
			sin, cos := geom.Sincos(critical + over*geom.Degree)
			want := 2 * gravity * (sin - friction*cos)
			l.near("the speed above the angle", box.Velocity.Len(), want, 0.02*want+0.02)
		}
	}
}

func TestABallRollsAtFiveSevenths(t *testing.T) {
	l := newLab(t)
	ball := l.slope(0.3, 0.6, "sphere")
	l.seconds(2)
	want := 5.0 / 7 * gravity * float32(math.Sin(0.3)) * 2
	l.near("the speed", ball.Velocity.Len(), want, 0.01*want)
	l.near("the speed of its rim", ball.AngularVelocity.Len()*0.5, want, 0.01*want)
}

func TestMomentum(t *testing.T) {
	for _, bounce := range []float32{0, 0.5, 1} {
		l := newLab(t)
		l.weightless()
		a, b := l.ball(v3(-2, 0, 0)), l.ball(v3(2, 0, 0))
		a.Mass, a.Velocity, b.Mass, b.Velocity = 3, v3(4, 0, 0), 1, v3(-2, 0, 0)
		kodiak.Get[physics.SphereCollider](a.Object()).Bounce = bounce
		l.seconds(1)
		l.nearVec("the momentum", a.Velocity.Scale(3).Add(b.Velocity), v3(10, 0, 0), 1e-3)
		l.near("the speed of parting", b.Velocity.X-a.Velocity.X, 6*bounce, 0.02)
	}
}

func TestAngularMomentum(t *testing.T) {
	l := newLab(t)
	l.weightless()
	a, b := l.box(v3(-2, 0.4, 0.2)), l.box(vec{})
	a.Transform().RotateY(0.4)
	a.Velocity = v3(5, 0, 0)
	total := func() (sum vec) {
		for _, each := range []*physics.Rigidbody{a, b} {
			sum = sum.Add(at(each).Cross(each.Velocity)).Add(each.AngularVelocity.Scale(1.0 / 6))
		}
		return sum
	}
	before := total()
	l.seconds(1)
	l.check(b.AngularVelocity.Len() > 0.3, "an impact off centre gave a spin of %v", b.AngularVelocity)
	l.nearVec("the momentum", a.Velocity.Add(b.Velocity), v3(5, 0, 0), 1e-3)
	l.nearVec("the angular momentum", total(), before, 0.05*before.Len())
}

// period returns the mean time between the moments at which a value rises through 0.
func (l lab) period(seconds float32, value func() float32) float32 {
	var times []float32
	last := value()
	for i := range int(seconds * 60) {
		l.Frames(1)
		now := value()
		if last < 0 && now >= 0 {
			times = append(times, (float32(i)+last/(last-now))*dt)
		}
		last = now
	}
	if len(times) < 2 {
		l.t.Fatalf("it swung %d times", len(times))
	}
	return (times[len(times)-1] - times[0]) / float32(len(times)-1)
}

func TestPendulumPeriod(t *testing.T) {
	const length, swing = 2, 0.1
	start := geom.AxisAngle(zAxis, swing).Rotate(v3(0, -length, 0))
	ideal := 2 * math.Pi * geom.Sqrt(length/gravity) * (1 + swing*swing/16)

	l := newLab(t)
	bob := l.ball(start)
	kodiak.Add(bob.Object(), physics.DistanceJoint{})
	l.near("the period on a rod", l.period(12, func() float32 { return at(bob).X }), ideal, 0.002*ideal)

	l = newLab(t)
	bob = l.ball(start)
	kodiak.Add(bob.Object(), physics.HingeJoint{Anchor: start.Neg(), Axis: zAxis})
	ideal *= geom.Sqrt(1 + 0.4*0.5*0.5/(length*length)) // the ball turns as it swings
	l.near("the period on a hinge", l.period(12, func() float32 { return at(bob).X }), ideal, 0.002*ideal)
	energy := bob.Velocity.Dot(bob.Velocity)/2*1.025 + gravity*(at(bob).Y+length)
	l.near("the share of energy left", energy/(gravity*(start.Y+length)), 1, 0.05)
}

func TestForcesAndInertia(t *testing.T) {
	l := newLab(t)
	l.weightless()
	pushed, plank, damped := l.ball(vec{}), dynamic(l.block(v3(0, 10, 0), v3(4, 1, 2))), l.ball(v3(0, 20, 0))
	pushed.Mass, plank.Mass = 4, 12
	damped.Velocity, damped.LinearDamping, damped.AngularVelocity, damped.AngularDamping = v3(3, 0, 0), 1, v3(0, 2, 0), some(2)
	l.run(Script{Fixed: func(float32) {
		pushed.AddForce(v3(8, 0, 0))
		pushed.AddTorque(v3(0, 0.4, 0))
	}})
	plank.AddImpulseAt(v3(0, 17, 0), v3(2, 10, 0))
	l.nearVec("the velocity after an impulse", plank.Velocity, v3(0, 17.0/12, 0), 1e-5)
	l.nearVec("the spin after it", plank.AngularVelocity, v3(0, 0, 2), 0.01) // its inertia is 12 * (16 + 1) / 12
	l.nearVec("the velocity of its end", plank.VelocityAt(v3(2, 10, 0)), v3(0, 4+17.0/12, 0), 0.02)
	l.seconds(1)
	l.nearVec("the velocity under a force", pushed.Velocity, v3(2, 0, 0), 1e-4)
	l.nearVec("the spin under a torque", pushed.AngularVelocity, v3(0, 1, 0), 0.01)
	l.near("the damped speed", damped.Velocity.X, 3/math.E, 0.01)
	l.near("the damped spin", damped.AngularVelocity.Y, 2/math.E/math.E, 0.01)
}
