package physics_test

import (
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/opt"
	"github.com/kodiak3d/kodiak/physics"
)

func (l lab) bounds(c physics.Collider, low, high vec) {
	l.t.Helper()
	l.nearVec("the low corner", c.Bounds().Min, low, 1e-4)
	l.nearVec("the high corner", c.Bounds().Max, high, 1e-4)
}

func TestCollidersScaleWithTheirObjects(t *testing.T) {
	l := newLab(t)
	parent := l.spawn("parent", v3(10, 0, 0))
	parent.Transform().SetLocalScale(v3(-2, 3, 4))
	o, center := parent.Spawn("child"), v3(1, 0, 0)
	l.bounds(kodiak.Add(o, physics.BoxCollider{Center: center, Size: v3(1, 2, 0.5)}).Get(), v3(7, -3, -1), v3(9, 3, 1))
	l.bounds(kodiak.Add(o, physics.SphereCollider{Center: center}).Get(), v3(6, -2, -2), v3(10, 2, 2))
	l.bounds(kodiak.Add(o, physics.CapsuleCollider{Radius: 0.1}).Get(), v3(9.6, -3, -0.4), v3(10.4, 3, 0.4))
	l.bounds(kodiak.Add(o, physics.CapsuleCollider{Radius: 0.1, Axis: physics.AxisX}).Get(), v3(8, -0.4, -0.4), v3(12, 0.4, 0.4))
	l.bounds(kodiak.Add(o, physics.CapsuleCollider{Radius: 0.1, Axis: physics.AxisZ}).Get(), v3(9.7, -0.3, -4), v3(10.3, 0.3, 4))
	kodiak.Add(o, kodiak.MeshRenderer{Mesh: l.W.Assets().Cube()})
	l.bounds(kodiak.Add(o, physics.MeshCollider{}).Get(), v3(9, -1.5, -2), v3(11, 1.5, 2))
}

func TestMirroredAndShearedMeshesAreSolidFromOutside(t *testing.T) {
	for _, convex := range []bool{false, true} {
		for _, scale := range []vec{v3(-8, 1, 8), v3(8, -1, 8), v3(-8, -1, -8), v3(-8, 1, -3)} {
			l := newLab(t)
			parent := l.W.Spawn("parent")
			parent.Transform().SetLocalScale(scale)
			with(parent.Spawn("slab"), physics.MeshCollider{Mesh: l.W.Assets().Cube(), Convex: convex}).Transform().RotateY(0.5)
			box := l.box(v3(0, 2, 0))
			l.settle(2)
			l.nearVec("a box on the slab", at(box), v3(0, 1, 0), 0.005)
			corner := parent.Find("slab").Transform().ToWorld(v3(0.49, 0, 0.49))
			hit, _ := l.down(corner.X, corner.Z)
			l.nearVec("the normal at a corner", hit.Normal, geom.Up(), 1e-4)
			_, found := l.down(corner.X*1.05, corner.Z*1.05)
			l.check(!found, "a ray beyond a corner hits")
		}
	}
}

func TestABodyUnderAMirrorIsSeenWhereItIs(t *testing.T) {
	l := newLab(t)
	l.floor()
	parent := l.spawn("parent", v3(1, 2, 3))
	parent.Transform().SetLocalScale(v3(-2, 2, 2))
	parent.Transform().RotateX(0.4)
	o := with(parent.Spawn("plank"), physics.BoxCollider{Size: v3(2, 0.25, 0.5)})
	o.Transform().SetLocalRotation(geom.Euler(0.1, 0.7, 0.3))
	dynamic(o)
	l.settle(5)
	for _, corner := range []vec{v3(1, 0, 0.25), v3(-1, 0, 0.25), v3(1, 0, -0.25)} {
		p := o.Transform().ToWorld(corner.Scale(0.98))
		hit, _ := l.down(p.X, p.Z)
		l.check(hit.Object == o && p.Y < 0.76, "the corner that is drawn at %v is over %v", p, hit.Object)
	}
}

func TestChildCollidersMakeOneBody(t *testing.T) {
	l := newLab(t)
	l.floor()
	table := l.spawn("table", v3(0, 2, 0))
	for _, x := range []float32{-1, 3} {
		with(table.Spawn("leg"), physics.BoxCollider{}).Transform().SetLocalPosition(v3(x, -1, 0))
	}
	with(table.Spawn("zone"), physics.SphereCollider{Radius: 5, Trigger: true})
	body := dynamic(table)
	l.nearVec("the centre of mass", body.WorldCenterOfMass(), v3(1, 1, 0), 1e-5)
	l.settle(2)
	l.nearVec("the table", at(table), v3(0, 1.5, 0), 0.005)

	leg := table.Find("leg")
	leg.Transform().SetParent(kodiak.Transform{}, kodiak.KeepWorld)
	l.nearVec("the centre of mass with one leg", body.WorldCenterOfMass(), v3(3, 0.5, 0), 0.005)
	l.check(kodiak.Get[physics.BoxCollider](leg).Rigidbody() == nil, "the leg is still a part of the table")
	body.CenterOfMass = opt.Of(v3(4.5, -1, 0))
	l.seconds(0.5)
	l.check(table.Transform().Right().Y < -0.1, "a centre of mass beside the leg does not tip it")
}

func TestBodiesBelowBodies(t *testing.T) {
	l := newLab(t)
	l.floor()
	resting, falling := l.box(v3(0, 0.5, 0)), l.box(v3(5, 10, 0))
	rider := with(with(falling.Object().Spawn("rider"), physics.BoxCollider{}), physics.Rigidbody{Kinematic: true})
	rider.Transform().SetLocalPosition(v3(0, 0, 3))
	resting.Transform().SetParent(falling.Transform(), kodiak.KeepWorld)
	l.settle(4)
	l.nearVec("a dynamic child", at(resting), v3(0, 0.5, 0), 0.005)
	l.Frames(2)
	l.bounds(kodiak.Get[physics.BoxCollider](rider), at(rider).Sub(geom.Splat(0.5)), at(rider).Add(geom.Splat(0.5)))
	l.nearVec("a kinematic child", at(rider), v3(5, 0.5, 3), 0.01)
}

func TestAssignmentsAndMovesWakeWhatTheyConcern(t *testing.T) {
	for name, c := range map[string]struct {
		change func(l lab, floor kodiak.Object, box *physics.Rigidbody)
		height float32
	}{
		"floor moved":   {func(_ lab, f kodiak.Object, _ *physics.Rigidbody) { f.Transform().Translate(v3(0, -2, 0)) }, -1.5},
		"floor raised":  {func(_ lab, f kodiak.Object, _ *physics.Rigidbody) { f.Transform().Translate(v3(0, 0.3, 0)) }, 0.8},
		"floor scaled":  {func(_ lab, f kodiak.Object, _ *physics.Rigidbody) { f.Transform().SetLocalScale(v3(1, 0.2, 1)) }, 0.1},
		"box moved":     {func(_ lab, _ kodiak.Object, b *physics.Rigidbody) { b.Transform().SetPosition(v3(9, 3, 0)) }, 0.5},
		"box scaled":    {func(_ lab, _ kodiak.Object, b *physics.Rigidbody) { b.Transform().SetLocalScale(geom.Splat(2)) }, 1},
		"box resized":   {func(_ lab, _ kodiak.Object, b *physics.Rigidbody) { boxOf(b.Object()).Size = v3(1, 0.5, 1) }, 0.25},
		"floor centred": {func(_ lab, f kodiak.Object, _ *physics.Rigidbody) { boxOf(f).Center.Y = -1 }, -0.5},
		"floor assigned whole": {func(_ lab, f kodiak.Object, _ *physics.Rigidbody) {
			*boxOf(f) = physics.BoxCollider{Size: v3(9, 0.5, 9)}
		}, 0.25},
		"body assigned whole": {func(_ lab, _ kodiak.Object, b *physics.Rigidbody) {
			*b = physics.Rigidbody{Velocity: v3(0, 2, 0), NoGravity: true, LinearDamping: 4}
		}, 0.99},
		"gravity turned": {func(l lab, _ kodiak.Object, _ *physics.Rigidbody) {
			l.block(v3(0, 3.5, 0), v3(9, 1, 9))
			physics.SettingsOf(l.W).Gravity = opt.Of(v3(0, 10, 0))
		}, 2.5},
		"ignored": {func(l lab, f kodiak.Object, b *physics.Rigidbody) {
			l.block(v3(0, -3.5, 0), v3(9, 1, 9))
			physics.IgnoreCollisions(f, b.Object(), true)
		}, -2.5},
		"floor made a trigger": {func(l lab, f kodiak.Object, _ *physics.Rigidbody) {
			l.block(v3(0, -3.5, 0), v3(9, 1, 9))
			boxOf(f).Trigger = true
		}, -2.5},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			floor, box := l.floor(), l.box(v3(0, 0.5, 0))
			l.settle(1)
			c.change(l, floor, box)
			l.settle(4)
			l.near("the box's height", at(box).Y, c.height, 0.01)
		})
	}
}

func boxOf(o kodiak.Object) *physics.BoxCollider { return kodiak.Get[physics.BoxCollider](o) }

func TestAssignmentsCountAmongManyColliders(t *testing.T) {
	l := newLab(t)
	var last kodiak.Object
	for i := range 2000 {
		last = l.block(v3(float32(i), 0, 0), geom.Splat(1))
	}
	l.Frames(1)
	top := func() float32 { hit, _ := l.down(1999, 0); return hit.Point.Y }
	boxOf(last).Center.Y = 1
	l.Frames(4)
	l.near("the top after four steps", top(), 1.5, 1e-4)
	boxOf(last).Center.Y = 2
	boxOf(last).Refresh()
	l.near("the top after Refresh", top(), 2.5, 1e-4)
}

func TestAKinematicBodyCarriesAndPushes(t *testing.T) {
	l := newLab(t)
	l.floor()
	lift := kodiak.Add(l.block(v3(0, 2, 0), v3(4, 1, 4)), physics.Rigidbody{Kinematic: true}).Get()
	plough := with(l.block(v3(0, 0.5, 10), v3(0.1, 1, 4)), physics.Rigidbody{Kinematic: true})
	cargo, ball := l.box(v3(0, 3, 0)), l.ball(v3(3, 0.5, 10))
	l.settle(1)
	l.run(Script{Fixed: func(dt float32) {
		lift.Transform().Translate(v3(1, 0.02, 0).Scale(dt))
		plough.Transform().Translate(v3(70*dt, 0, 0))
	}})
	l.seconds(1)
	l.nearVec("the lift's velocity", lift.Velocity, v3(1, 0.02, 0), 1e-3)
	l.nearVec("the cargo's velocity", cargo.Velocity, lift.Velocity, 1e-2)
	l.check(at(ball).X > at(plough).X, "the plough at %v has passed the ball at %v", at(plough), at(ball))
	lift.Teleport(at(lift).Add(v3(0, -1, 0)), geom.Identity())
	l.Frames(1)
	l.near("the lift's speed after a teleport", lift.Velocity.Y, 0.02, 1e-3)
}

func TestSwitchingKinds(t *testing.T) {
	l := newLab(t)
	l.floor()
	b := l.box(v3(0, 10, 0))
	l.seconds(0.5)
	for _, freeze := range []func(bool){func(on bool) { b.Kinematic = on }, func(on bool) { b.SetEnabled(!on) }} {
		freeze(true)
		held := at(b)
		l.seconds(0.5)
		hit, _ := l.down(0, 0)
		l.nearVec("the top of the frozen box", hit.Point, held.Add(v3(0, 0.5, 0)), 1e-4)
		freeze(false)
		l.seconds(0.2)
		l.check(at(b).Y < held.Y-0.1, "it does not fall again")
	}
	l.settle(3)
	l.near("its height at last", at(b).Y, 0.5, 0.005)
}

func TestLocks(t *testing.T) {
	l := newLab(t)
	upright, railed := l.slope(0.3, 0.6, "sphere"), l.box(v3(0, 20, 0))
	upright.Lock, railed.Lock = physics.LockRotation, physics.LockPositionY|physics.LockRotationX|physics.LockRotationZ
	railed.AddImpulseAt(v3(1, 1, 0), v3(0, 20.5, 0.5))
	start := at(upright)
	l.seconds(1)
	l.nearVec("a ball that can't roll", at(upright), start, 0.005)
	l.nearVec("the railed box", at(railed), v3(1, 20, 0), 1e-3)
	l.nearVec("its spin", railed.AngularVelocity, v3(0, 3, 0), 0.02)
}

func TestInterpolation(t *testing.T) {
	l := lab{apptest.New(t, kodiak.Config{NoGraphics: true, FixedStep: 1.0 / 25}), t}
	l.floor()
	ball, walker := l.ball(v3(0, 5, 0)), l.walker(v3(0, 0, 5))
	lift := kodiak.Add(l.block(v3(0, 1, 10), v3(4, 1, 4)), physics.Rigidbody{Kinematic: true, Interpolate: true}).Get()
	rider := l.walker(v3(0, 1.5, 10))
	ball.Velocity, ball.NoGravity, ball.Interpolate, walker.Interpolate, rider.Interpolate = v3(6, 0, 0), true, true, true, true
	var steps, time float32
	l.run(Script{
		Fixed: func(dt float32) {
			l.near("the ball in FixedUpdate", at(ball).X, 6*dt*steps, 1e-3)
			walker.Walk(v3(6, 0, 0))
			lift.Transform().Translate(v3(6*dt, 0, 0))
			steps++
		},
		Each: func(dt float32) {
			rider.Walk(vec{})
			ball.Transform().RotateY(dt) // as a look with the mouse would
			if time += dt; time > 0.2 {
				for _, each := range []placed{ball, walker, lift} {
					l.near(each.Transform().Object().Name()+" in Update", at(each).X, 6*(time-1.0/25), 1e-3)
				}
				l.near("the rider in Update", at(rider).X, at(lift).X, 0.25)
			}
		},
	})
	l.seconds(1)
	l.near("the ball's turn", ball.Transform().Rotation().Angle(geom.Identity()), 1, 1e-3)
}

func TestClonesAreBodiesOfTheirOwn(t *testing.T) {
	l := newLab(t)
	l.floor()
	first := l.box(v3(0, 0.5, 0))
	l.settle(1)
	second := first.Object().Clone()
	second.Transform().Translate(v3(0, 3, 0))
	first.Object().SetActive(false)
	third := first.Object().Clone()
	l.box(v3(9, 0.5, 0)) // takes the first's records
	kodiak.Get[physics.Rigidbody](third).AddImpulse(v3(0, 50, 0))
	third.Destroy()
	l.settle(2)
	l.near("the clone's height", at(second).Y, 0.5, 0.005)
	hit, _ := l.down(9, 0)
	l.near("the top of a bystander", hit.Point.Y, 1, 0.005)
}

func TestAGlancingBlowGoesTheTrueWay(t *testing.T) {
	for i := range 8 {
		l := newLab(t)
		l.weightless()
		cue := dynamic(l.shaped("sphere", v3(-3-0.03*float32(i), 0, 0), 0))
		struck := l.ball(v3(0, 0, 0.5))
		cue.Velocity = v3(15, 0, 0)
		l.seconds(0.5)
		l.near("the angle of the struck ball", struck.Velocity.Angle(geom.Right()), 30*geom.Degree, 0.5*geom.Degree)
	}
}

// Kick uses its object's body as early as it can.
type Kick struct{ kodiak.Component }

func (k *Kick) Awake() { kodiak.Get[physics.Rigidbody](k.Object()).AddImpulse(v3(2, 0, 0)) }

func TestABodyCanBeUsedInAwake(t *testing.T) {
	l := newLab(t)
	prefab := l.ball(vec{}).Object()
	twin := kodiak.Get[physics.Rigidbody](with(prefab, Kick{}).Clone())
	prefab.Destroy()
	twin.AddAngularImpulse(v3(0, 0.1, 0))
	l.Frames(1)
	l.near("the clone's speed after two kicks", twin.Velocity.X, 4, 1e-4)
	l.near("its spin", twin.AngularVelocity.Y, 1, 0.01)
}

func TestComponentsThatAreAssignedWhole(t *testing.T) {
	l := newLab(t)
	l.weightless()
	b := l.box(vec{})
	o := b.Object()
	l.Frames(1)
	*b, *boxOf(o) = physics.Rigidbody{Mass: 2, Interpolate: true}, physics.BoxCollider{}
	kodiak.Get[physics.Rigidbody](o).AddImpulse(v3(0, 4, 0))
	l.seconds(1)
	l.near("the height after an impulse", at(o).Y, 2, 0.05)
	*b, *boxOf(o) = physics.Rigidbody{}, physics.BoxCollider{}
	o.Destroy()
	_, found := l.down(0, 0)
	l.check(!found, "its collider is still there")
	l.Frames(2)
}

func TestFarFromTheOrigin(t *testing.T) {
	l, far := newLab(t), v3(4000, 300, -4000)
	l.block(far.Add(v3(0, -0.5, 0)), v3(50, 1, 50))
	var top *physics.Rigidbody
	for y := range 5 {
		top = l.box(far.Add(v3(0, 0.55+1.05*float32(y), 0)))
	}
	l.settle(4)
	l.nearVec("the top of a stack", at(top), far.Add(v3(0, 4.5, 0)), 0.02)
	c := l.walker(far.Add(v3(-5, 0, 3)))
	l.check(l.walk(c, v3(3, 0, 0), 3) == 0, "a character leaves the ground")
	l.nearVec("the character", at(c), far.Add(v3(4, 0, 3)), 0.05)
}

func TestAMeshColliderFollowsItsAsset(t *testing.T) {
	l := newLab(t)
	ground, ball := l.mesh(grid(2, 5, level)), l.ball(v3(0, 0.5, 0))
	l.settle(1)
	err := asset.Replace(kodiak.Get[physics.MeshCollider](ground).Mesh, grid(2, 5, func(_, _ float32) float32 { return -2 }))
	l.check(err == nil, "%v", err)
	l.settle(2)
	l.near("the ball's height", at(ball).Y, -1.5, 0.005)
}

func TestTheDebugView(t *testing.T) {
	l := lab{apptest.Headless(t), t}
	kodiak.Add(l.spawn("camera", v3(0, 0, 10)), kodiak.Camera{Orthographic: true, Height: 9, Background: opt.Of(geom.RGB(0, 0, 0))})
	l.block(v3(0, -1, 0), v3(10, 2, 2))
	dynamic(l.block(v3(0, 1, 0), geom.Splat(2))).NoSleep = true
	with(l.spawn("zone", v3(5, 2, 0)), physics.CapsuleCollider{Trigger: true})
	l.check(apptest.Extent(l.Picture(), "g").Empty(), "it draws before it is asked to")
	physics.SettingsOf(l.W).Debug = true
	picture := l.Picture()
	for hue, want := range map[string]vec{"g": v3(100, 20, 0), "rg": v3(20, 20, 0), "r": v3(20, 2, 0), "rb": v3(10, 20, 0)} {
		size := apptest.Extent(picture, hue).Size()
		l.nearVec("the pixels of hue "+hue, v3(float32(size.X), float32(size.Y), 0), want, 2.5)
	}
}

func TestAForceDoesNotOutlastAKinematicSpell(t *testing.T) {
	l := newLab(t)
	l.weightless()
	box := l.box(vec{})
	box.AddForce(v3(600, 0, 0))
	box.AddTorque(v3(600, 0, 0))
	box.Kinematic = true
	l.Frames(5)
	box.Kinematic = false
	l.Frames(1)
	l.nearVec("the velocity", box.Velocity, vec{}, 0)
	l.nearVec("the spin", box.AngularVelocity, vec{}, 0)
}
