package kodiak_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/apptest"
)

func nearMatrix(a, b geom.Affine) bool {
	for i := range a {
		if !(geom.Abs(a[i]-b[i]) <= 1e-3*(1+geom.Abs(b[i]))) {
			return false
		}
	}
	return true
}

func wantNear(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Dist(want) < 1e-3) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestWorldValuesFollowTheParent(t *testing.T) {
	w := apptest.Logic(t).W
	parent := w.Spawn("parent").Transform()
	child := parent.Object().Spawn("child").Transform()
	child.SetLocalPosition(geom.V3(0, 0, -1))
	parent.SetPosition(geom.V3(10, 0, 0))
	parent.SetLocalScale(geom.Splat(2))
	parent.RotateY(math.Pi / 2)
	wantNear(t, "the position", child.Position(), geom.V3(8, 0, 0))
	wantNear(t, "forward", child.Forward(), geom.V3(-1, 0, 0))
	wantNear(t, "the scale", child.Scale(), geom.Splat(2))

	child.SetPosition(geom.V3(10, 4, 0))
	child.Translate(geom.V3(0, 0, -2))
	wantNear(t, "the local position", child.LocalPosition(), geom.V3(1, 2, 0))
	child.LookAt(geom.V3(10, 4, 5))
	wantNear(t, "forward after LookAt", child.Forward(), geom.V3(0, 0, 1))
	wantNear(t, "a point and back", child.ToLocal(child.ToWorld(geom.V3(1, 2, 3))), geom.V3(1, 2, 3))
	child.RotateAround(geom.V3(10, 0, 0), geom.AxisAngle(geom.Up(), math.Pi))
	wantNear(t, "the position on the far side", child.Position(), geom.V3(10, 4, 2))
	wantNear(t, "forward on the far side", child.Forward(), geom.V3(0, 0, -1))
}

func TestTurnsAboutOwnAxesMatchQuaternionsAndDoNotDrift(t *testing.T) {
	tr := apptest.Logic(t).W.Spawn("o").Transform()
	want := geom.Identity()
	for i, turn := range []func(float32){tr.RotateX, tr.RotateY, tr.RotateZ, tr.RotateY} {
		axis := []geom.Vec3{geom.Right(), geom.Up(), {Z: 1}, geom.Up()}[i]
		turn(0.4 + float32(i))
		if want = want.Mul(geom.AxisAngle(axis, 0.4+float32(i))); tr.Rotation().Angle(want) > 1e-5 {
			t.Fatalf("turn %d gave %v, want %v", i, tr.Rotation(), want)
		}
	}
	for range 1_000_000 {
		tr.RotateY(1.0 / 60)
	}
	if q := tr.Rotation(); geom.Abs(q.Dot(q)-1) > 1e-6 {
		t.Errorf("after a million turns the length is %v", q.Dot(q))
	}
}

func TestReparentingKeepsWorldOrLocal(t *testing.T) {
	w, random := apptest.Logic(t).W, rand.New(rand.NewPCG(3, 4))
	number := func() float32 { return 4*random.Float32() - 2 }
	sign := func() float32 { return float32(2*random.IntN(2) - 1) }
	posed := func(scale geom.Vec3) kodiak.Transform {
		tr := w.Spawn("o").Transform()
		tr.SetLocalPosition(geom.V3(number(), number(), number()))
		tr.SetLocalRotation(geom.Euler(number(), number(), number()))
		tr.SetLocalScale(scale)
		return tr
	}
	for i := range 200 {
		parentScale := geom.Splat(0.5 + random.Float32())
		if i%2 == 1 {
			parentScale = parentScale.Mul(geom.V3(sign(), sign(), sign()))
		}
		scale := geom.V3(sign(), 2*sign(), 3*sign())
		child, parent := posed(scale), posed(parentScale)
		world, rotation := child.Matrix(), child.Rotation()
		child.SetParent(parent, kodiak.KeepWorld)
		if !nearMatrix(child.Matrix(), world) || i%2 == 0 && child.Rotation().Angle(rotation) > 1e-3 {
			t.Fatalf("case %d moved from %v to %v", i, world, child.Matrix())
		}
		local := geom.TRS(child.LocalPosition(), child.LocalRotation(), child.LocalScale())
		if child.SetParent(kodiak.Transform{}, kodiak.KeepLocal); !nearMatrix(child.Matrix(), local) {
			t.Fatalf("case %d changed its local values", i)
		}
	}
}

func TestParentWithNoScaleGivesNoNaN(t *testing.T) {
	w := apptest.Logic(t).W
	flat, child := w.Spawn("flat").Transform(), w.Spawn("child").Transform()
	flat.SetLocalScale(geom.Vec3{})
	child.SetPosition(geom.V3(1, 2, 3))
	child.SetParent(flat, kodiak.KeepWorld)
	child.SetPosition(geom.V3(4, 5, 6))
	flat.SetLocalScale(geom.Splat(1))
	wantNear(t, "the position", child.Position(), geom.V3(1, 2, 3))
}

func TestBadParentsAreRefused(t *testing.T) {
	w := apptest.Logic(t).W
	top, dead := w.Spawn("top"), w.Spawn("dead")
	low := top.Spawn("middle").Spawn("low")
	dead.Destroy()
	under := func(o, parent kodiak.Object) func() {
		return func() { o.Transform().SetParent(parent.Transform(), kodiak.KeepWorld) }
	}
	apptest.Panics(t, under(top, low), `"top"`, `"low"`, "own ancestor")
	apptest.Panics(t, under(low, low), "own ancestor")
	apptest.Panics(t, under(low, dead), `"low"`, `"dead"`, "destroyed")
	apptest.Panics(t, under(low, apptest.Logic(t).W.Spawn("far")), "another world")
	if low.Path() != "top/middle/low" {
		t.Errorf("the refusals left %s", low.Path())
	}
}

func TestVeryDeepChain(t *testing.T) {
	const depth = 100_000
	a := apptest.Logic(t)
	top := a.W.Spawn("top")
	end := top
	for range depth {
		next := a.W.Spawn("link")
		next.Transform().SetLocalPosition(geom.Right())
		next.Transform().SetParent(end.Transform(), kodiak.KeepLocal)
		end = next
	}
	addProbe(end, "end")
	top.Transform().SetPosition(geom.Up())
	wantNear(t, "the end", end.Transform().Position(), geom.V3(depth, 1, 0))
	apptest.Panics(t, func() { top.Transform().SetParent(end.Transform(), kodiak.KeepLocal) }, "own ancestor")
	top.SetActive(false)
	if kodiak.GetInChildren[probe](top.Clone()) == nil {
		t.Error("the clone lacks its end")
	}
	top.Destroy()
	a.Frames(1)
	expect(t, a.W, "end.awake end.enable end.disable end.awake end.destroy")
}
