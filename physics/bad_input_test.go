package physics_test

import (
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/opt"
	"github.com/kodiak3d/kodiak/physics"
)

// spoilers each put a value somewhere, on a box that lies on another.
var spoilers = map[string]func(l lab, b *physics.Rigidbody, v float32){
	"size":     func(_ lab, b *physics.Rigidbody, v float32) { boxOf(b.Object()).Size = v3(1, v, 1) },
	"center":   func(_ lab, b *physics.Rigidbody, v float32) { boxOf(b.Object()).Center.X = v },
	"friction": func(_ lab, b *physics.Rigidbody, v float32) { boxOf(b.Object()).Friction = some(v) },
	"bounce":   func(_ lab, b *physics.Rigidbody, v float32) { boxOf(b.Object()).Bounce = v },
	"radius":   func(_ lab, b *physics.Rigidbody, v float32) { with(b.Object(), physics.SphereCollider{Radius: v}) },
	"height":   func(_ lab, b *physics.Rigidbody, v float32) { with(b.Object(), physics.CapsuleCollider{Height: v}) },
	"scale":    func(_ lab, b *physics.Rigidbody, v float32) { b.Transform().SetLocalScale(geom.Splat(v)) },
	"hull scale": func(l lab, b *physics.Rigidbody, v float32) {
		with(b.Object(), physics.MeshCollider{Mesh: l.W.Assets().Cylinder()}).Transform().SetLocalScale(v3(v, v, 1))
	},
	"mesh scale": func(l lab, _ *physics.Rigidbody, v float32) {
		l.mesh(grid(2, 1, hills)).Transform().SetLocalScale(v3(v, 1, v))
	},
	"position": func(_ lab, b *physics.Rigidbody, v float32) { b.Transform().SetPosition(v3(v, 2, 0)) },
	"rotation": func(_ lab, b *physics.Rigidbody, v float32) { b.Transform().SetRotation(geom.Quat{X: v}) },
	"teleport": func(_ lab, b *physics.Rigidbody, v float32) { b.Teleport(v3(v, 2, 0), geom.Quat{Y: v}) },
	"mass":     func(_ lab, b *physics.Rigidbody, v float32) { b.Mass = v },
	"damping":  func(_ lab, b *physics.Rigidbody, v float32) { b.LinearDamping, b.AngularDamping = v, some(v) },
	"balance":  func(_ lab, b *physics.Rigidbody, v float32) { b.CenterOfMass = opt.Of(v3(v, 0, 0)) },
	"velocity": func(_ lab, b *physics.Rigidbody, v float32) { b.Velocity.Y = -v },
	"spin":     func(_ lab, b *physics.Rigidbody, v float32) { b.AngularVelocity.X = v },
	"force":    func(_ lab, b *physics.Rigidbody, v float32) { b.AddForceAt(v3(0, -v, 0), v3(1, 0, 0)) },
	"impulse":  func(_ lab, b *physics.Rigidbody, v float32) { b.AddImpulseAt(v3(0, -1, 0), v3(v, 0, 0)) },
	"gravity":  func(l lab, _ *physics.Rigidbody, v float32) { physics.SettingsOf(l.W).Gravity = opt.Of(v3(0, -v*v, 0)) },
	"hinge": func(_ lab, b *physics.Rigidbody, v float32) {
		with(b.Object(), physics.HingeJoint{Anchor: v3(v, 0, 0), Axis: v3(0, v, 0)})
	},
	"motor": func(_ lab, b *physics.Rigidbody, v float32) {
		with(b.Object(), physics.HingeJoint{MotorSpeed: v, MotorTorque: v})
	},
	"length": func(_ lab, b *physics.Rigidbody, v float32) { with(b.Object(), physics.DistanceJoint{Length: some(v)}) },
	"walk":   func(l lab, _ *physics.Rigidbody, v float32) { l.walker(v3(-2, 0, 0)).Move(v3(v, -v, 0)) },
	"jump": func(l lab, _ *physics.Rigidbody, v float32) {
		c := l.walker(v3(-2, 0, 0))
		c.VerticalSpeed, c.StepHeight, c.MaxSlope, c.SnapDistance, c.PushForce = v, some(v), some(v), some(v), some(v)
		l.walk(c, v3(5, 0, 0), 0.5)
	},
	"query": func(l lab, _ *physics.Rigidbody, v float32) {
		physics.Raycast(l.W, geom.Ray{Origin: v3(0, v, 0), Direction: v3(v, -1, 0)}, v, physics.Filter{})
		physics.Cast(l.W, physics.Capsule(v3(0, 5, 0), v3(v, 5, 0), v), v3(0, -v, 0), v, physics.Filter{})
		physics.Occupied(l.W, physics.Box(vec{}, geom.Splat(v), geom.Quat{X: v}), physics.Filter{})
	},
}

func TestBadValuesGoNoFarther(t *testing.T) {
	for name, spoil := range spoilers {
		t.Run(name, func(t *testing.T) {
			for _, v := range []float32{nan, inf, -inf, 1e30, 1e12, -1, 0, 1e-30} {
				l := newLab(t)
				l.floor()
				under, spoiled, apart := l.box(v3(0, 0.5, 0)), l.box(v3(0, 1.5, 0)), l.box(v3(20, 0.5, 0))
				l.Frames(5)
				spoil(l, spoiled, v)
				l.seconds(0.5)
				for _, b := range []*physics.Rigidbody{under, spoiled} {
					l.check(at(b).Finite() && b.Velocity.Len() <= 1001 && b.AngularVelocity.Len() <= 101,
						"%v: a box is at %v with %v and %v", v, at(b), b.Velocity, b.AngularVelocity)
				}
				l.check(at(apart).Dist(v3(20, 0.5, 0)) < 0.01, "%v: a bystander is at %v", v, at(apart))
				if v != v {
					l.logged("physics: ")
					l.check(name == "jump" || at(under).Dist(v3(0, 0.5, 0)) < 0.01, "NaN moved the box below to %v", at(under))
					l.check(strings.Count(l.Log.String(), "\n") <= 2, "the log repeats itself:\n%s", l.Log)
				}
			}
		})
	}
}

func TestFlatAndNegativeSizesAreSolid(t *testing.T) {
	for name, floor := range map[string]func(l lab){
		"no height": func(l lab) { l.block(vec{}, v3(9, 0, 9)) },
		"negative":  func(l lab) { l.block(v3(0, -1, 0), v3(-9, -2, 9)); l.Frames(1); l.logged("negative size") },
		"flat hull": func(l lab) { with(l.W.Spawn("floor"), physics.MeshCollider{Mesh: l.W.Assets().Plane(), Convex: true}) },
		"flat mesh": func(l lab) { l.mesh(grid(4, 1, hills)).Transform().SetLocalScale(v3(1, 0, 1)) },
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			floor(l)
			box := l.box(v3(0, 5, 0))
			l.settle(3)
			l.nearVec("the box", at(box), v3(0, 0.5, 0), 0.02)
		})
	}
}

func TestMeshesWithNothingToHit(t *testing.T) {
	l := newLab(t)
	with(l.W.Spawn("none"), physics.MeshCollider{})
	with(l.W.Spawn("missing"), physics.MeshCollider{Mesh: asset.Load[gfx.Mesh](l.W.Assets(), "missing.obj")})
	l.mesh(gfx.Mesh{Positions: []vec{{}, {X: 1}, {X: 2}}})
	ball := l.ball(vec{})
	l.seconds(0.5)
	l.logged(`has failed to load" object=none`)
	l.logged(`has failed to load" object=missing`)
	l.logged("no triangles")
	l.check(at(ball).Y < -1, "the world does not step")
}

func TestBodiesSpawnedInsideEachOtherPart(t *testing.T) {
	for _, n := range []int{2, 40, 1000} {
		l := newLab(t)
		l.floor()
		var bodies []*physics.Rigidbody
		for i := range n {
			bodies = append(bodies, kodiak.Add(l.shaped(forms[i%4], v3(0, 0.5, 0), 0.6), physics.Rigidbody{AngularDamping: some(3)}).Get())
		}
		for range min(4000/n, 240) {
			l.Frames(1)
			for _, b := range bodies {
				if !(b.Velocity.Len() < 15+float32(n)/10 && at(b).Y > 0) {
					t.Fatalf("one of %d is at %v with %v", n, at(b), b.Velocity)
				}
			}
		}
		if n == 2 {
			l.check(at(bodies[0]).Dist(at(bodies[1])) > 0.98, "they are at %v and %v", at(bodies[0]), at(bodies[1]))
		}
	}
}
