package physics_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/opt"
	"github.com/kodiak3d/kodiak/physics"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type vec = geom.Vec3

const (
	gravity = 9.81
	dt      = 1.0 / 60
)

var (
	v3    = geom.V3
	some  = opt.Of[float32]
	nan   = float32(math.NaN())
	inf   = float32(math.Inf(1))
	zAxis = v3(0, 0, 1)
)

// lab is an app with no graphics, in which a frame is one step.
type lab struct {
	*apptest.App
	t testing.TB
}

func newLab(t testing.TB) lab { return lab{apptest.Logic(t), t} }

func (l lab) seconds(s float32) { l.Frames(int(s*60 + 0.5)) }

func (l lab) weightless() { physics.SettingsOf(l.W).Gravity = opt.Of(vec{}) }

func (l lab) spawn(name string, at vec) kodiak.Object {
	o := l.W.Spawn(name)
	o.Transform().SetPosition(at)
	return o
}

// with adds a component, and returns the object.
func with[T any, P kodiak.Pointer[T]](o kodiak.Object, c T) kodiak.Object {
	kodiak.Add[T, P](o, c)
	return o
}

func (l lab) block(at, size vec) kodiak.Object {
	return with(l.spawn("block", at), physics.BoxCollider{Size: size})
}

// floor has its top at 0.
func (l lab) floor() kodiak.Object {
	return with(l.spawn("floor", v3(0, -0.5, 0)), physics.BoxCollider{Size: v3(200, 1, 200)})
}

func dynamic(o kodiak.Object) *physics.Rigidbody {
	return kodiak.Add(o, physics.Rigidbody{AngularDamping: some(0)}).Get()
}

func (l lab) box(at vec) *physics.Rigidbody {
	return dynamic(with(l.spawn("box", at), physics.BoxCollider{}))
}

func (l lab) ball(at vec) *physics.Rigidbody {
	return dynamic(with(l.spawn("ball", at), physics.SphereCollider{}))
}

var forms = []string{"box", "sphere", "capsule", "hull"}

// shaped returns an object with a collider that is 1 m high and wide. The capsule lies along Z.
func (l lab) shaped(form string, at vec, friction float32) kodiak.Object {
	o, f := l.spawn(form, at), some(friction)
	switch form {
	case "box":
		return with(o, physics.BoxCollider{Friction: f})
	case "sphere":
		return with(o, physics.SphereCollider{Friction: f})
	case "capsule":
		return with(o, physics.CapsuleCollider{Axis: physics.AxisZ, Friction: f})
	}
	return with(o, physics.MeshCollider{Mesh: l.W.Assets().Cube(), Convex: true, Friction: f})
}

// grid returns a mesh of n by n squares about the origin.
func grid(n int, cell float32, height func(x, z float32) float32) (m gfx.Mesh) {
	for i := range (n + 1) * (n + 1) {
		x, z := (float32(i%(n+1))-float32(n)/2)*cell, (float32(i/(n+1))-float32(n)/2)*cell
		m.Positions = append(m.Positions, v3(x, height(x, z), z))
		if a, row := uint32(i), uint32(n+1); i%(n+1) < n && i/(n+1) < n {
			m.Indices = append(m.Indices, a, a+row, a+1, a+1, a+row, a+row+1)
		}
	}
	return m
}

func level(_, _ float32) float32 { return 0 }

func hills(x, z float32) float32 {
	return 0.5*float32(math.Sin(float64(x)*0.7)*math.Cos(float64(z)*0.6)) + 0.03*(x*x+z*z)
}

func (l lab) mesh(m gfx.Mesh) kodiak.Object {
	return with(l.W.Spawn("mesh"), physics.MeshCollider{Mesh: asset.New(l.W.Assets(), m)})
}

// floors are the ways to make a flat floor at 0 that reaches at least from -4 to 20 in X, and 3 each way in Z.
var floors = map[string]func(lab){
	"one box": func(l lab) { l.floor() },
	"mesh":    func(l lab) { l.mesh(grid(60, 0.7, level)) },
	"box tiles": func(l lab) {
		for i := range 26 * 7 {
			l.block(v3(float32(i%26-4), -0.5, float32(i/26-3)), geom.Splat(1))
		}
	},
	"mesh tiles": func(l lab) {
		tile := asset.New(l.W.Assets(), grid(1, 1, level))
		for i := range 26 * 7 {
			with(l.spawn("tile", v3(float32(i%26-4), 0, float32(i/26-3))), physics.MeshCollider{Mesh: tile})
		}
	},
}

type placed interface{ Transform() kodiak.Transform }

func at(p placed) vec { return p.Transform().Position() }

func (l lab) near(what string, got, want, tolerance float32) {
	l.t.Helper()
	if !(geom.Abs(got-want) <= tolerance) {
		l.t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func (l lab) nearVec(what string, got, want vec, tolerance float32) {
	l.t.Helper()
	if !(got.Dist(want) <= tolerance) {
		l.t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func (l lab) check(ok bool, format string, args ...any) {
	l.t.Helper()
	if !ok {
		l.t.Errorf(format, args...)
	}
}

func (l lab) logged(part string) {
	l.t.Helper()
	l.check(strings.Contains(l.Log.String(), part), "the log does not say %q:\n%s", part, l.Log)
}

// down returns what a ray from high above a place hits.
func (l lab) down(x, z float32) (physics.Hit, bool) {
	return physics.Raycast(l.W, geom.Ray{Origin: v3(x, 50, z), Direction: v3(0, -1, 0)}, inf, physics.Filter{})
}

// Script runs functions in its hooks.
type Script struct {
	kodiak.Component
	Fixed, Each func(dt float32)
}

func (s *Script) FixedUpdate(dt float32) {
	if s.Fixed != nil {
		s.Fixed(dt)
	}
}

func (s *Script) Update(dt float32) {
	if s.Each != nil {
		s.Each(dt)
	}
}

func (l lab) run(s Script) { kodiak.Add(l.W.Spawn("script"), s) }

type dice struct{ *rand.Rand }

func seeded(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 7))} }

func (d dice) between(low, high float32) float32 { return low + (high-low)*d.Float32() }

func (d dice) vec(reach float32) vec {
	return v3(d.between(-reach, reach), d.between(-reach, reach), d.between(-reach, reach))
}

func (d dice) turn() geom.Quat { return geom.AxisAngle(d.vec(1), d.between(0, 6)) }
