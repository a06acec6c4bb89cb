package kodiak_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/internal/apptest"
)

type wrongArgument struct{ kodiak.Component }
type noArgument struct{ kodiak.Component }
type wrongOrder struct{ kodiak.Component }
type byValue struct{ kodiak.Component }
type byPointer struct{ *kodiak.Component }
type behindPointer struct{ *zebra }

func (*wrongArgument) Update(float64) {}
func (*noArgument) LateUpdate()       {}
func (*wrongOrder) Order() float32    { return 0 }
func (byValue) Start()                {}

type walker struct{ steps int }
type swimmer struct{}

func (w *walker) Update(float32) { w.steps++ }
func (*swimmer) Update(float32)  {}

type duck struct {
	kodiak.Component
	walker
	swimmer
}

type deepDuck struct{ duck }

type settledDuck struct{ duck }

func (d *settledDuck) Update(dt float32) { d.walker.Update(dt); d.swimmer.Update(dt) }

type borrowedLegs struct {
	name string
	*walker
	kodiak.Component
}

func TestFaultyTypesPanicAtTheFirstAdd(t *testing.T) {
	o := apptest.Logic(t).W.Spawn("o")
	apptest.Panics(t, func() { kodiak.Add(o, wrongArgument{}) }, "wrongArgument.Update", "Update(dt float32)")
	apptest.Panics(t, func() { kodiak.Add(o, noArgument{}) }, "LateUpdate(dt float32)")
	apptest.Panics(t, func() { kodiak.Add(o, wrongOrder{}) }, "Order() int")
	apptest.Panics(t, func() { kodiak.Add(o, byValue{}) }, "byValue.Start", "value receiver")
	apptest.Panics(t, func() { kodiak.Add(o, byPointer{}) }, "by value")
	apptest.Panics(t, func() { kodiak.Add(o, behindPointer{}) }, "by value")
	apptest.Panics(t, func() { kodiak.Add(o, duck{}) }, "walker and swimmer", "Update")
	apptest.Panics(t, func() { kodiak.Add(o, deepDuck{}) }, "walker and swimmer")
	if n := len(slices.Collect(kodiak.FindAll[interface{ Remove() }](o))); n != 0 {
		t.Errorf("the failed calls left %d components", n)
	}
}

func TestEmbeddedHooksRun(t *testing.T) {
	a := apptest.Logic(t)
	o, legs := a.W.Spawn("o"), &walker{}
	settled, borrowed := kodiak.Add(o, settledDuck{}), kodiak.Add(o, borrowedLegs{name: "b", walker: legs})
	a.Frames(2)
	if b := borrowed.Get(); settled.Get().steps != 2 || legs.steps != 2 || b.Object() != o || b.name != "b" {
		t.Error("a hook from an embedded type did not run")
	}
	apptest.Panics(t, func() { kodiak.RefOf(&settled.Get().duck) }, "whole component")
}

type bullet struct {
	kodiak.Component
	hits []string
}

func (b *bullet) Update(float32) { *b = bullet{hits: append(b.hits, b.Object().Name())} }

func TestOverwritingAComponentIsSurvived(t *testing.T) {
	a := apptest.Logic(t)
	one, other := kodiak.Add(a.W.Spawn("one"), bullet{}).Get(), kodiak.Add(a.W.Spawn("other"), bullet{}).Get()
	a.Frames(2)
	apptest.Panics(t, func() { one.Transform() }, "overwritten", "Component: c.Component")
	*other = *kodiak.Get[bullet](a.W.Find("one"))
	other.hits = nil
	a.Frames(1)
	if got := fmt.Sprint(one.hits, other.hits); got != "[one one one] [other]" {
		t.Errorf("the bullets ran on %s", got)
	}
	copied := *kodiak.First[bullet](a.W)
	apptest.Panics(t, copied.Remove, "copy of a component")
}

// A value that was read from a component still names its slot, which the next component of its type takes.
func TestAValueFromAnEarlierComponentBelongsToItsNewObject(t *testing.T) {
	a := apptest.Logic(t)
	old, next := a.W.Spawn("old"), a.W.Spawn("next")
	saved := *kodiak.Add(old, bullet{}).Get()
	old.Destroy()
	a.Frames(1)
	other := apptest.Logic(t)
	for app, o := range map[*apptest.App]kodiak.Object{a: next, other: other.W.Spawn("elsewhere")} {
		added := kodiak.Add(o, saved)
		app.Frames(1)
		b := added.Get()
		if !slices.Equal(b.hits, []string{o.Name()}) {
			t.Errorf("added to %v, it ran on %q", o, b.hits)
		}
		if *b = saved; added.Get().Object() != o {
			t.Errorf("assigned on %v, it is on %v", o, b.Object())
		}
	}
}

func TestRegisterRefusesClashes(t *testing.T) {
	kodiak.Register[bullet]("test.Bullet")
	kodiak.Register[bullet]("test.Bullet")
	apptest.Panics(t, func() { kodiak.Register[bullet]("Shot") }, `"test.Bullet"`)
	apptest.Panics(t, func() { kodiak.Register[zebra]("Camera") }, "kodiak.Camera has that name")
	apptest.Panics(t, func() { kodiak.Register[byValue]("ByValue") }, "value receiver")
}

func TestSearching(t *testing.T) {
	w := apptest.Logic(t).W
	car := w.Spawn("car")
	axle := car.Spawn("axle")
	wheel := axle.Spawn("wheel")
	first, second, above := addProbe(wheel, "first"), addProbe(wheel, "second"), addProbe(car, "above")
	if w.Find("car/axle/wheel") != wheel || car.Find("axle") != axle || w.Find("axle").Alive() || w.Find("car/x/y").Alive() {
		t.Error("a path found the wrong object")
	}
	if kodiak.GetInChildren[probe](axle) != first || kodiak.GetInParents[probe](axle) != above || kodiak.Get[probe](axle) != nil {
		t.Error("the search through the hierarchy went wrong")
	}
	if found, _ := kodiak.Find[interface{ Start() }](wheel); found != first {
		t.Errorf("Find gave %v", found)
	}
	first.SetEnabled(false)
	if all := slices.Collect(kodiak.All[probe](w)); !slices.Equal(all, []*probe{second, above}) || kodiak.Get[probe](wheel) != first {
		t.Error("All must skip a disabled component, and Get must not")
	}
	first.Remove()
	if all := slices.Collect(kodiak.FindAll[*probe](wheel)); !slices.Equal(all, []*probe{second}) {
		t.Error("a removed component is still found")
	}
}

func TestLoopsLeaveOutWhatTheyAdd(t *testing.T) {
	w := apptest.Logic(t).W
	from, to := w.Spawn("from"), w.Spawn("to")
	for range 3 {
		kodiak.Add(from.Spawn("o"), zebra{})
	}
	for z := range kodiak.All[zebra](w) {
		z.Object().Clone()
	}
	for child := range from.Children() {
		child.Transform().SetParent(to.Transform(), kodiak.KeepLocal)
		from.Spawn("new")
	}
	if a, b := len(slices.Collect(from.Children())), len(slices.Collect(to.Children())); a != 6 || b != 6 {
		t.Errorf("%d and %d children, want 6 and 6", a, b)
	}
}

type turret struct {
	kodiak.Component
	barrel, enemy kodiak.Object
	mount         kodiak.Transform
	sensor        kodiak.Ref[probe]
	cached        *probe
	starter       interface{ Start() }
	route         []kodiak.Object
	ammo          map[string]int
}

func (c *turret) Awake() {
	if p := c.sensor.Get(); p != nil {
		note(c.World(), "turret sees", p.Name)
	}
}

func TestCloneCopiesDeeplyAndRedirectsInnerReferences(t *testing.T) {
	w := apptest.Logic(t).W
	enemy, base := w.Spawn("enemy"), w.Spawn("level").Spawn("base")
	base.SetTag("tower")
	base.SetLayer(3)
	barrel := base.Spawn("barrel")
	original := kodiak.Add(base, turret{}).Get()
	sensor := addProbe(barrel, "sensor")
	addProbe(barrel, "off").SetEnabled(false)
	base.Spawn("spare").SetActive(false)
	base.Spawn("gone").Destroy()
	*original = turret{
		original.Component, barrel, enemy, barrel.Transform(), kodiak.RefOf(sensor), sensor, sensor,
		[]kodiak.Object{barrel, enemy}, map[string]int{"shells": 3},
	}
	kodiak.Service[diary](w).lines = nil

	clone := base.Clone()
	expect(t, w, "turret sees.sensor sensor.awake off.awake sensor.enable")
	c, newBarrel := kodiak.Get[turret](clone), clone.Find("barrel")
	newSensor := kodiak.Get[probe](newBarrel)
	if newBarrel == barrel || c.barrel != newBarrel || c.mount != newBarrel.Transform() || c.enemy != enemy ||
		c.sensor.Get() != newSensor || c.cached != newSensor || c.starter != newSensor || c.Object() != clone ||
		!slices.Equal(c.route, []kodiak.Object{newBarrel, enemy}) {
		t.Errorf("the clone's references are wrong: %+v", c)
	}
	if c.ammo["shells"]--; original.ammo["shells"] != 3 || original.route[0] != barrel {
		t.Error("the clone shares memory with the original")
	}
	spare := clone.Find("spare")
	if clone.Parent() != base.Parent() || clone.Tag() != "tower" || clone.Layer() != 3 || !spare.Alive() || spare.Active() ||
		clone.Find("gone").Alive() {
		t.Error("the clone's objects differ")
	}
}

type blackboard struct {
	kodiak.Component
	facts map[string]any
	goal  fmt.Stringer
}

func TestCloneLooksInsideInterfaces(t *testing.T) {
	w := apptest.Logic(t).W
	guard, enemy := w.Spawn("guard"), w.Spawn("enemy")
	gun := guard.Spawn("gun")
	facts := map[string]any{
		"gun": gun, "enemy": enemy, "sight": kodiak.Add(gun, zebra{}), "route": []int{1}, "count": 3, "none": nil,
	}
	facts["all"] = facts
	kodiak.Add(guard, blackboard{facts: facts, goal: gun})

	clone := guard.Clone()
	b, newGun := kodiak.Get[blackboard](clone), clone.Find("gun")
	if b.goal != newGun || b.facts["gun"] != newGun || b.facts["enemy"] != enemy || b.facts["count"] != 3 ||
		b.facts["sight"] != kodiak.RefOf(kodiak.Get[zebra](newGun)) || b.facts["all"].(map[string]any)["gun"] != newGun {
		t.Error("a reference in an interface still leads to the original")
	}
	if b.facts["route"].([]int)[0] = 2; facts["route"].([]int)[0] != 1 || facts["gun"] != gun {
		t.Error("the clone shares memory with the original")
	}
}

func TestFindRefusesATypeThatNoComponentCanBe(t *testing.T) {
	o := apptest.Logic(t).W.Spawn("o")
	kodiak.Add(o, zebra{})
	apptest.Panics(t, func() { kodiak.Find[zebra](o) }, "Find[kodiak_test.zebra]", "*kodiak_test.zebra")
	apptest.Panics(t, func() { kodiak.FindAll[zebra](o) }, "FindAll[kodiak_test.zebra]")
}
