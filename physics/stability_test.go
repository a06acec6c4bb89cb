package physics_test

import (
	"fmt"
	"hash/fnv"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/alloctest"
	"github.com/kodiak3d/kodiak/internal/race"
	"github.com/kodiak3d/kodiak/physics"
)

// pyramid stacks a triangle of boxes, and returns them from the bottom up.
func (l lab) pyramid(levels int, z float32) (boxes []*physics.Rigidbody) {
	for y := range levels {
		for x := range levels - y {
			boxes = append(boxes, l.box(v3(1.02*(float32(x)-float32(levels-y)/2), 0.5+float32(y), z)))
		}
	}
	return boxes
}

// settle steps until all bodies sleep, and returns how long that took.
func (l lab) settle(seconds float32) float32 {
	l.t.Helper()
	var restless *physics.Rigidbody
	for i := range int(seconds * 10) {
		l.seconds(0.1)
		restless = nil
		for b := range kodiak.All[physics.Rigidbody](l.W) {
			if !b.Sleeping() && (restless == nil || b.Velocity.Len() > restless.Velocity.Len()) {
				restless = b
			}
		}
		if restless == nil {
			return float32(i+1) / 10
		}
	}
	l.t.Errorf("after %v s the %v at %v still moves at %v, %v", seconds, restless.Object(), at(restless), restless.Velocity, restless.AngularVelocity)
	return seconds
}

func TestAPyramidStandsAndSleeps(t *testing.T) {
	l := newLab(t)
	l.floor()
	boxes := l.pyramid(20, 0)
	var starts []vec
	for _, b := range boxes {
		starts = append(starts, at(b))
	}
	t.Log("asleep after", l.settle(5), "s, with the top at", at(boxes[len(boxes)-1]))
	for i, b := range boxes {
		l.nearVec("a box", at(b), starts[i], 0.04)
	}
	boxes[0].Object().Destroy()
	l.check(!boxes[len(boxes)-1].Sleeping(), "taking a box away does not wake the rest")
}

func TestTowersStand(t *testing.T) {
	for name, floor := range floors {
		for _, form := range []string{"box", "hull"} {
			t.Run(form+" on "+name, func(t *testing.T) {
				l, random := newLab(t), seeded(1)
				floor(l)
				var top *physics.Rigidbody
				for y := range 12 {
					top = dynamic(l.shaped(form, v3(0.4+random.between(0, 0.05), 0.52+1.02*float32(y), 0.3), 0.6))
					top.Transform().RotateY(random.between(0, 2))
				}
				l.settle(10)
				l.nearVec("the top", at(top), v3(0.42, 11.5, 0.3), 0.15)
			})
		}
	}
}

func TestHeavyOnLight(t *testing.T) {
	for _, mass := range []float32{10, 45, 100, 1000} {
		l := newLab(t)
		l.floor()
		light, heavy := l.box(v3(0, 0.5, 0)), l.box(v3(0.1, 1.6, 0))
		heavy.Mass = mass
		t.Log(mass, "kg is asleep after", l.settle(8), "s")
		l.nearVec(fmt.Sprint("a box of ", mass, " kg"), at(heavy), v3(0.1, 1.5, 0), 0.05)
		l.nearVec("the box of 1 kg under it", at(light), v3(0, 0.5, 0), 0.02)
	}
}

func TestSlidingOverSeams(t *testing.T) {
	for name, floor := range floors {
		for _, form := range forms {
			for _, speed := range []float32{0.4, 4, 15} {
				t.Run(fmt.Sprint(form, " on ", name, " at ", speed), func(t *testing.T) {
					l := newLab(t)
					floor(l)
					b := dynamic(l.shaped(form, v3(-0.3, 0.5, -0.7), 0))
					if speed == 4 {
						b.Transform().RotateY(0.5)
					}
					l.seconds(0.3)
					b.Velocity = v3(speed, 0, speed/10)
					var highest float32
					for range int(min(18/speed, 3) * 60) {
						l.Frames(1)
						highest = max(highest, geom.Abs(at(b).Y-0.5))
					}
					l.near("the greatest hop", highest, 0, 0.006)
					l.nearVec("the velocity", b.Velocity, v3(speed, 0, speed/10), 0.01*speed+0.01)
					l.near("the spin", b.AngularVelocity.Len(), 0, 0.1)
				})
			}
		}
	}
}

func TestRollingOverSeams(t *testing.T) {
	for name, floor := range floors {
		for _, form := range []string{"sphere", "capsule"} {
			t.Run(form+" on "+name, func(t *testing.T) {
				l := newLab(t)
				floor(l)
				b := dynamic(l.shaped(form, v3(0, 0.5, 0.2), 0.6))
				b.Velocity, b.AngularVelocity = v3(6, 0, 0), v3(0, 0, -12)
				for range 170 {
					l.Frames(1)
					l.near("the height", at(b).Y, 0.5, 0.004)
				}
				l.nearVec("the velocity", b.Velocity, v3(6, 0, 0), 0.1)
			})
		}
	}
}

// rubble drops bodies of all forms and many sizes.
func (l lab) rubble(n int, random dice) (bodies []*physics.Rigidbody) {
	for i := range n {
		o := l.shaped(forms[i%4], v3(float32(i%5)*1.9-4, 4+float32(i/25)*2.2, float32(i/5%5)*1.9-4), 0.6)
		if i%8 == 7 {
			kodiak.Get[physics.MeshCollider](o).Mesh = l.W.Assets().Cylinder()
		}
		o.Transform().SetRotation(random.turn())
		o.Transform().SetLocalScale(geom.Splat(0.6).Add(random.vec(0.3)))
		bodies = append(bodies, kodiak.Add(o, physics.Rigidbody{AngularDamping: some(3)}).Get())
	}
	return bodies
}

func TestRubbleComesToRestOnHills(t *testing.T) {
	l := newLab(t)
	l.mesh(grid(50, 0.6, hills))
	bodies := l.rubble(75, seeded(3))
	t.Log("asleep after", l.settle(40), "s")
	for _, b := range bodies {
		p := at(b)
		l.check(p.Y > hills(p.X, p.Z)+0.1, "the %v at %v has sunk into the ground", b.Object(), p)
	}
}

func TestNothingFastPassesAThinWall(t *testing.T) {
	walls := map[string]func(lab){
		"box": func(l lab) { l.block(v3(20, 0, 0), v3(0.01, 400, 400)) },
		"mesh": func(l lab) {
			o := l.mesh(grid(20, 20, level))
			o.Transform().SetPosition(v3(20, 0, 0))
			o.Transform().RotateZ(90 * geom.Degree)
		},
		"kinematic": func(l lab) { with(l.block(v3(20, 0, 0), v3(0.01, 400, 400)), physics.Rigidbody{Kinematic: true}) },
		"dynamic":   func(l lab) { with(l.block(v3(20, 0, 0), v3(0.01, 400, 400)), physics.Rigidbody{Mass: 1e8}) },
	}
	for name, wall := range walls {
		l, random := newLab(t), seeded(5)
		l.weightless()
		wall(l)
		physics.IgnoreLayers(l.W, 1, kodiak.Layers(1), true)
		var bodies []*physics.Rigidbody
		for i := range 80 {
			o := l.shaped(forms[i%4], random.vec(3), 0.6)
			o.SetLayer(1)
			o.Transform().SetRotation(random.turn())
			o.Transform().SetLocalScale(geom.Splat([]float32{0.02, 0.2, 1}[i%3]))
			b := dynamic(o)
			b.Velocity, b.Continuous = v3(200, random.between(-60, 60), 0).Scale(float32(1+i/60*3)), name == "dynamic"
			bodies = append(bodies, b)
		}
		l.seconds(0.3)
		for _, b := range bodies {
			l.check(at(b).X < 20, "a %v of size %v is at %v, behind a %s wall", b.Object(), b.Transform().Scale().X, at(b), name)
			l.check(b.Velocity.X < 100, "a %v still flies at %v toward a %s wall", b.Object(), b.Velocity, name)
		}
	}
}

func TestBulletsMeetHeadOn(t *testing.T) {
	l := newLab(t)
	l.weightless()
	a, b := l.ball(v3(-10, 0, 0)), l.ball(v3(10.7, 0, 0))
	a.Velocity, a.Continuous, b.Velocity, b.Continuous = v3(200, 0, 0), true, v3(-200, 0, 0), true
	l.seconds(0.2)
	l.near("the gap between their centres", at(b).X-at(a).X, 1, 0.1)
}

func TestAFastBallMissesACornerThatItPasses(t *testing.T) {
	for i := range 20 {
		l := newLab(t)
		l.weightless()
		l.block(v3(5, -1.02, 0), geom.Splat(1))
		ball := l.ball(v3(float32(i)*0.03, 0, 0))
		ball.Velocity = v3(30, 0, 0)
		l.seconds(0.3)
		l.nearVec("the velocity", ball.Velocity, v3(30, 0, 0), 0)
	}
}

// busyWorld has a little of everything, and an island that is large enough for all workers to share.
func busyWorld(t testing.TB, workers int) lab {
	l, random := newLab(t), seeded(9)
	physics.SettingsOf(l.W).Workers = workers
	l.floor()
	l.mesh(grid(20, 1, hills)).Transform().SetPosition(v3(0, 1, 0))
	l.rubble(24, random)
	l.pyramid(20, 20)
	l.chain(6, v3(20, 8, 0))
	paddle := kodiak.Add(l.block(v3(0, 1.5, 0), v3(6, 1, 0.3)), physics.Rigidbody{Kinematic: true}).Get()
	walker := l.walker(v3(3, 4, 3))
	bullet := l.ball(v3(0, 19.5, 900))
	bullet.Velocity, bullet.Continuous, bullet.NoGravity = v3(0, 0, -100), true, true
	with(l.spawn("zone", v3(0, 2, 0)), physics.SphereCollider{Radius: 2, Trigger: true})
	l.run(Script{Fixed: func(dt float32) {
		paddle.Transform().RotateY(dt)
		walker.Walk(paddle.Transform().Forward())
	}})
	return l
}

func TestAnyNumberOfWorkersGivesTheSameState(t *testing.T) {
	var hashes []uint64
	steps := 600
	if race.Enabled {
		steps = 60 // enough for the workers to meet in every stage
	}
	for _, workers := range []int{1, 2, 8} {
		l, hash := busyWorld(t, workers), fnv.New64a()
		kodiak.Add(l.W.Find("zone"), Ear{On: func(name string, c physics.Collision) { fmt.Fprint(hash, name, at(c.Other)) }})
		l.Frames(steps)
		for o := range l.W.Objects() {
			fmt.Fprint(hash, at(o), o.Transform().Rotation())
		}
		for b := range kodiak.All[physics.Rigidbody](l.W) {
			fmt.Fprint(hash, b.Velocity, b.AngularVelocity, b.Sleeping())
		}
		hashes = append(hashes, hash.Sum64())
	}
	if hashes[0] != hashes[1] || hashes[0] != hashes[2] {
		t.Errorf("the hashes with 1, 2 and 8 workers are %x", hashes)
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	l, events := busyWorld(t, 2), 0
	physics.SettingsOf(l.W).NoSleep = true
	kodiak.Add(l.W.Find("zone"), Ear{On: func(string, physics.Collision) { events++ }})
	l.Frames(200)
	if n := alloctest.Count(func() { l.Frames(100) }); n != 0 || events == 0 {
		t.Errorf("100 steps made %v allocations and %d events", n, events)
	}
}

func BenchmarkPyramid(b *testing.B) {
	l := newLab(b)
	physics.SettingsOf(l.W).NoSleep = true
	l.floor()
	l.pyramid(40, 0)
	for b.Loop() {
		l.Frames(1)
	}
}

func BenchmarkRubbleOnAMesh(b *testing.B) {
	for b.Loop() {
		l := newLab(b)
		l.mesh(grid(50, 0.6, hills))
		l.rubble(500, seeded(3))
		l.Frames(300)
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/300/float64(b.N), "ms/step")
}

func BenchmarkStaticColliders(b *testing.B) {
	l := newLab(b)
	for i := range 100_000 {
		l.block(v3(float32(i%316), -0.5, float32(i/316)), geom.Splat(1))
	}
	l.ball(v3(50, 0.5, 50)).NoSleep = true
	b.ResetTimer()
	l.Frames(1)
	first := b.Elapsed()
	for b.Loop() {
		l.Frames(1)
	}
	b.ReportMetric(first.Seconds()*1000, "ms/first-step")
}
