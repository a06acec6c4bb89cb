package physics_test

import (
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/physics"
)

// chain hangs links of 1 m from a point, stretched out along X.
func (l lab) chain(n int, from vec) (links []*physics.Rigidbody) {
	var last *physics.Rigidbody
	for i := range n {
		link := dynamic(l.block(from.Add(v3(float32(i)+0.5, 0, 0)), v3(1, 0.2, 0.2)))
		kodiak.Add(link.Object(), physics.HingeJoint{Connected: kodiak.RefOf(last), Anchor: v3(-0.5, 0, 0), Axis: zAxis})
		last, links = link, append(links, link)
	}
	return links
}

func (l lab) door(hinge physics.HingeJoint) (*physics.Rigidbody, *physics.HingeJoint) {
	door := dynamic(l.block(v3(0.5, 1, 0), v3(1, 2, 0.1)))
	door.Mass, hinge.Anchor = 20, v3(-0.5, 0, 0)
	return door, kodiak.Add(door.Object(), hinge).Get()
}

func TestAChainHoldsAWeight(t *testing.T) {
	l := newLab(t)
	links := l.chain(15, vec{})
	links[14].Mass = 20
	var widest float32
	for range 400 {
		l.Frames(1)
		for i, link := range links[1:] {
			widest = max(widest, link.Transform().ToWorld(v3(-0.5, 0, 0)).Dist(links[i].Transform().ToWorld(v3(0.5, 0, 0))))
		}
	}
	l.near("the widest gap", widest, 0, 0.06)
	l.check(at(links[14]).Y < 0, "the weight has risen to %v", at(links[14]))
}

func TestHingeLimitsMotorAndSpring(t *testing.T) {
	l := newLab(t)
	door, hinge := l.door(physics.HingeJoint{MinAngle: some(-0.5), MaxAngle: some(1), MotorSpeed: 2, MotorTorque: 500})
	l.seconds(0.3)
	l.near("the spin under the motor", door.AngularVelocity.Y, 2, 0.01)
	l.seconds(1)
	l.near("the angle at the upper limit", hinge.Angle(), 1, 0.01)
	l.nearVec("the door", at(door), geom.AxisAngle(geom.Up(), 1).Rotate(v3(0.5, 1, 0)), 0.01)
	hinge.MotorSpeed = -2
	l.seconds(1.5)
	l.near("the angle at the lower limit", hinge.Angle(), -0.5, 0.01)
	hinge.MotorTorque, hinge.Spring, hinge.RestAngle = 0, physics.Spring{Frequency: 1, Damping: 1}, 0.25
	l.settle(4)
	l.near("the angle at which the spring rests", hinge.Angle(), 0.25, 0.01)

	l = newLab(t)
	door, _ = l.door(physics.HingeJoint{MotorSpeed: 50, MotorTorque: 10})
	l.seconds(1)
	l.near("the spin under a weak motor", door.AngularVelocity.Y, 10/(20.0/3), 0.02)
}

func TestFixedJointHoldsAndBreaks(t *testing.T) {
	l := newLab(t)
	post := kodiak.Add(l.block(vec{}, geom.Splat(1)), physics.Rigidbody{Kinematic: true})
	arm := l.ball(v3(3, 0, 0))
	arm.Mass = 10
	joint := kodiak.Add(arm.Object(), physics.FixedJoint{Connected: post, BreakForce: 300}).Get()
	l.settle(2)
	l.nearVec("the arm", at(arm), v3(3, 0, 0), 0.01)
	joint.BreakForce = 0
	for range 60 {
		post.Get().Transform().RotateY(90 * geom.Degree / 60)
		l.Frames(1)
	}
	l.settle(2)
	l.nearVec("the arm after the post has turned", at(arm), v3(0, 0, -3), 0.02)
	joint.BreakForce, arm.Mass = 300, 40
	l.seconds(1)
	l.check(!joint.Enabled() && at(arm).Y < -3, "the joint holds 40 kg, at %v", at(arm))
}

func TestRopeAndSpring(t *testing.T) {
	l := newLab(t)
	roped, sprung := l.ball(v3(0, -1, 0)), l.ball(v3(5, -2, 0))
	kodiak.Add(roped.Object(), physics.DistanceJoint{Length: some(3), Rope: true})
	kodiak.Add(sprung.Object(), physics.DistanceJoint{ConnectedAnchor: v3(5, 0, 0), Spring: physics.Spring{Frequency: 1}})
	l.seconds(0.5)
	l.near("the speed on a slack rope", roped.Velocity.Y, -gravity/2, 0.01)
	l.near("the spring's period", l.period(4, func() float32 { return sprung.Velocity.Y }), 1, 0.01)
	l.nearVec("the end of the rope", at(roped), v3(0, -3, 0), 0.005)
}

func TestAJointLetsGoOfWhatIsDestroyed(t *testing.T) {
	l := newLab(t)
	links := l.chain(3, vec{})
	l.seconds(1)
	links[1].Object().Destroy()
	l.seconds(2)
	l.check(at(links[2]).Y < -10 && at(links[0]).Y > -1, "the links are at %v and %v", at(links[0]), at(links[2]))
	l.check(!kodiak.Get[physics.HingeJoint](links[2].Object()).Enabled(), "the joint is still enabled")
}

func TestAClonedDoorHangsWhereItIsPut(t *testing.T) {
	l := newLab(t)
	door, _ := l.door(physics.HingeJoint{MaxAngle: some(1), MotorSpeed: 1, MotorTorque: 500})
	l.seconds(0.5)
	twin := door.Object().Clone()
	twin.Transform().Translate(v3(10, 0, 0))
	l.seconds(1)
	l.nearVec("the clone", at(twin), at(door).Add(v3(10, 0, 0)), 0.01)
}

func TestJointsWithLockedAxes(t *testing.T) {
	l := newLab(t)
	links := l.chain(4, vec{})
	for _, link := range links {
		link.Lock, link.LinearDamping = physics.LockPositionZ|physics.LockRotationX|physics.LockRotationY, 3
	}
	l.settle(15)
	l.nearVec("the last link", at(links[3]), v3(0, -3.5, 0), 0.06)
}
