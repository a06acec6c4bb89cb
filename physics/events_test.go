package physics_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/physics"
)

// Ear hears all events.
type Ear struct {
	kodiak.Component
	On    func(name string, c physics.Collision)
	heard []string
}

func (e *Ear) hear(name string, c physics.Collision) {
	if e.On != nil {
		e.On(name, c)
	} else if line := name + " " + c.Other.Name(); !strings.HasSuffix(name, "stay") || !slices.Contains(e.heard, line) {
		e.heard = append(e.heard, line)
	}
}

func (e *Ear) OnCollisionEnter(c physics.Collision) { e.hear("enter", c) }
func (e *Ear) OnCollisionStay(c physics.Collision)  { e.hear("stay", c) }
func (e *Ear) OnCollisionExit(c physics.Collision)  { e.hear("exit", c) }
func (e *Ear) OnTriggerEnter(c physics.Collision)   { e.hear("trigger enter", c) }
func (e *Ear) OnTriggerStay(c physics.Collision)    { e.hear("trigger stay", c) }
func (e *Ear) OnTriggerExit(c physics.Collision)    { e.hear("trigger exit", c) }

func listen(o kodiak.Object) *Ear { return kodiak.Add(o, Ear{}).Get() }

func (l lab) heard(e *Ear, want ...string) {
	l.t.Helper()
	l.check(slices.Equal(e.heard, want), "%v heard %q, want %q", e.Object(), e.heard, want)
	e.heard = nil
}

func TestEnterStayExit(t *testing.T) {
	l := newLab(t)
	floor, ball := listen(l.floor()), l.ball(v3(0, 6, 0))
	zone := listen(with(l.spawn("zone", v3(0, 3, 0)), physics.BoxCollider{Trigger: true}))
	own := listen(ball.Object())
	l.settle(3)
	l.heard(zone, "trigger enter ball", "trigger stay ball", "trigger exit ball")
	l.heard(floor, "enter ball", "stay ball")
	l.heard(own, "trigger enter zone", "trigger stay zone", "trigger exit zone", "enter floor", "stay floor")
	l.Frames(1)
	l.heard(own, "stay floor") // even asleep
	ball.AddImpulse(v3(0, 3, 0))
	l.Frames(5)
	l.check(floor.heard[len(floor.heard)-1] == "exit ball", "after a jump the floor heard %q", floor.heard)
}

func TestWhatACollisionTells(t *testing.T) {
	l := newLab(t)
	l.weightless()
	floor, ball := l.floor(), l.ball(v3(2, 1, 3))
	ball.Mass, ball.Velocity = 3, v3(0, -4, 0)
	got := map[kodiak.Object]physics.Collision{}
	for _, o := range []kodiak.Object{floor, ball.Object()} {
		kodiak.Add(o, Ear{On: func(name string, c physics.Collision) {
			if name == "enter" {
				got[o] = c
			}
		}})
	}
	l.seconds(0.5)
	c := got[ball.Object()]
	l.check(c.Other == floor && c.OtherBody == floor && c.Collider.Rigidbody() == ball && c.OtherCollider.Rigidbody() == nil, "%+v", c)
	l.nearVec("the point", c.Point, v3(2, 0, 3), 0.005)
	l.nearVec("the normal", c.Normal, geom.Up(), 1e-4)
	l.nearVec("the velocity", c.Velocity, v3(0, 4, 0), 1e-4)
	l.near("the impulse", c.Impulse, 12, 0.1)
	l.nearVec("the floor's normal", got[floor].Normal, v3(0, -1, 0), 1e-4)
}

func TestExitWhenTheOtherGoes(t *testing.T) {
	for name, end := range map[string]func(kodiak.Object){
		"destroyed":   kodiak.Object.Destroy,
		"inactive":    func(o kodiak.Object) { o.SetActive(false) },
		"disabled":    func(o kodiak.Object) { kodiak.Get[physics.SphereCollider](o).SetEnabled(false) },
		"removed":     func(o kodiak.Object) { kodiak.Get[physics.SphereCollider](o).Remove() },
		"teleported":  func(o kodiak.Object) { o.Transform().SetPosition(v3(0, 30, 0)) },
		"other layer": func(o kodiak.Object) { o.SetLayer(3) },
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			physics.IgnoreLayers(l.W, 3, kodiak.Layers(0), true)
			floor, ball := listen(l.floor()), l.ball(v3(0, 0.5, 0))
			zone := listen(with(l.W.Spawn("zone"), physics.BoxCollider{Trigger: true}))
			l.settle(2)
			floor.heard, zone.heard = nil, nil
			end(ball.Object())
			l.Frames(2)
			l.heard(floor, "exit ball")
			l.heard(zone, "trigger exit ball")
		})
	}
}

func TestAnExitComesWhileTheDestroyedCanBeRead(t *testing.T) {
	l := newLab(t)
	ball := l.ball(v3(0, 0.5, 0))
	var last vec
	kodiak.Add(l.floor(), Ear{On: func(name string, c physics.Collision) {
		if name == "exit" {
			last = at(c.OtherCollider)
		}
	}})
	l.seconds(0.2)
	l.run(Script{Each: func(float32) { ball.Object().Destroy() }})
	l.Frames(1)
	l.nearVec("where the ball was", last, v3(0, 0.5, 0), 0.01)
}

func TestACoinIsCollectedOnce(t *testing.T) {
	l := newLab(t)
	l.weightless()
	with(l.W.Spawn("coin"), physics.SphereCollider{Trigger: true})
	player := l.W.Spawn("player")
	with(player.Spawn("head"), physics.SphereCollider{})
	with(player.Spawn("feet"), physics.BoxCollider{})
	dynamic(player)
	var names []string
	kodiak.Add(player, Ear{On: func(name string, c physics.Collision) {
		names = append(names, name)
		c.Other.Destroy()
	}})
	l.Frames(3)
	l.check(slices.Equal(names, []string{"trigger enter", "trigger exit"}), "the player heard %q", names)
}

func TestABulletThatEndsItselfIsStillFelt(t *testing.T) {
	l := newLab(t)
	for _, size := range []float32{0.1, 10} { // either may be told first
		wall, bullet := listen(l.block(v3(0, 0, size*5), geom.Splat(size))), l.ball(v3(-20, 0, size*5))
		bullet.Velocity, bullet.NoGravity = v3(200, 0, 0), true
		kodiak.Add(bullet.Object(), Ear{On: func(_ string, c physics.Collision) { c.Collider.Object().Destroy() }})
		l.seconds(0.3)
		l.heard(wall, "enter ball", "exit ball")
	}
}

func TestHandlersMayDoAnything(t *testing.T) {
	l, random := newLab(t), seeded(2)
	open := map[[2]physics.Collider]bool{}
	floor := l.floor()
	meddle := func(name string, c physics.Collision) {
		o := c.Other
		if o == floor || !o.Alive() || random.IntN(8) > 0 {
			return
		}
		switch b := kodiak.Get[physics.Rigidbody](o); random.IntN(8) {
		case 0:
			o.Destroy()
		case 1:
			o.Clone().Transform().Translate(v3(0, 3, 0))
			o.Destroy()
		case 2:
			o.SetActive(false)
			o.SetActive(true)
		case 3:
			b.Kinematic = !b.Kinematic
		case 4:
			b.SetEnabled(!b.Enabled())
		case 5:
			o.Transform().SetLocalScale(geom.Splat(random.between(0.3, 1)))
		case 6:
			kodiak.Add(o, physics.FixedJoint{Connected: kodiak.RefOf(c.Collider.Rigidbody())})
		default:
			l.down(0, 0)
			b.AddImpulse(random.vec(3))
		}
	}
	enters := 0
	kodiak.Add(floor, Ear{On: func(name string, c physics.Collision) {
		pair := [2]physics.Collider{c.Collider, c.OtherCollider}
		l.check(open[pair] == (name != "enter"), "%s of %v out of turn", name, c.Other)
		if open[pair] = name != "exit"; name == "enter" {
			enters++
		}
	}})
	for _, b := range l.rubble(100, random) {
		kodiak.Add(b.Object(), Ear{On: meddle})
	}
	l.seconds(4)
	for o := range l.W.Roots() {
		if l.check(at(o).Finite(), "%v is at %v", o, at(o)); o != floor {
			o.Destroy()
		}
	}
	l.Frames(1)
	for pair, touching := range open {
		l.check(!touching, "%p never left", pair[1])
	}
	l.check(enters > 30, "only %d touched the floor", enters)
}

func TestTriggersSenseKinematicBodiesButNotStaticColliders(t *testing.T) {
	l := newLab(t)
	l.floor()
	zone := listen(with(l.W.Spawn("zone"), physics.BoxCollider{Trigger: true}))
	lift := with(with(l.spawn("lift", v3(5, 0, 0)), physics.BoxCollider{}), physics.Rigidbody{Kinematic: true})
	l.Frames(2)
	lift.Transform().SetPosition(v3(0.5, 0, 0))
	l.Frames(4)
	l.heard(zone, "trigger enter lift", "trigger stay lift")
	zone.Transform().SetPosition(v3(-5, 0, 0))
	l.Frames(1)
	l.heard(zone, "trigger exit lift")
}

type Deaf struct{ kodiak.Component }

func (*Deaf) OnTriggerEnter(physics.Collider) {}

func TestAHandlerWithTheWrongSignaturePanics(t *testing.T) {
	l := newLab(t)
	with(l.floor(), Deaf{})
	apptest.Panics(t, func() { l.Frames(1) }, "Deaf.OnTriggerEnter", "OnTriggerEnter(physics.Collision)")
}

func TestABodyHearsTheExitOfAColliderThatLeavesIt(t *testing.T) {
	for name, leave := range map[string]func(car *physics.Rigidbody, wheel kodiak.Object){
		"disabled": func(car *physics.Rigidbody, _ kodiak.Object) { car.SetEnabled(false) },
		"reparented": func(_ *physics.Rigidbody, wheel kodiak.Object) {
			wheel.Transform().SetParent(kodiak.Transform{}, kodiak.KeepWorld)
		},
		"with its own body": func(_ *physics.Rigidbody, wheel kodiak.Object) { dynamic(wheel) },
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			l.floor()
			car := dynamic(l.spawn("car", v3(0, 0.5, 0)))
			wheel, ear := with(car.Object().Spawn("wheel"), physics.BoxCollider{}), listen(car.Object())
			l.Frames(10)
			leave(car, wheel)
			l.Frames(10)
			l.heard(ear, "enter floor", "stay floor", "exit floor")
		})
	}
}
