package kodiak_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// diary is a service that collects what the hooks of a test have to say.
type diary struct{ lines []string }

func note(w *kodiak.World, words ...string) {
	d := kodiak.Service[diary](w)
	d.lines = append(d.lines, strings.Join(words, "."))
}

func expect(t *testing.T, w *kodiak.World, want string) {
	t.Helper()
	d := kodiak.Service[diary](w)
	if got := strings.Join(d.lines, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	d.lines = nil
}

// probe notes each of its hooks, and then does what On has for it.
type probe struct {
	kodiak.Component
	Name string
	On   map[string]func(*probe)
}

func (p *probe) hook(name string) {
	note(p.World(), p.Name, name)
	if f := p.On[name]; f != nil {
		f(p)
	}
}

func (p *probe) Awake()              { p.hook("awake") }
func (p *probe) OnEnable()           { p.hook("enable") }
func (p *probe) Start()              { p.hook("start") }
func (p *probe) FixedUpdate(float32) { p.hook("fixed") }
func (p *probe) Update(float32)      { p.hook("update") }
func (p *probe) LateUpdate(float32)  { p.hook("late") }
func (p *probe) OnDisable()          { p.hook("disable") }
func (p *probe) OnDestroy()          { p.hook("destroy") }

func addProbe(o kodiak.Object, name string) *probe {
	return kodiak.Add(o, probe{Name: name, On: map[string]func(*probe){}}).Get()
}

func TestHooksRunInOrder(t *testing.T) {
	a := apptest.Logic(t)
	o := a.W.Spawn("o")
	p := addProbe(o, "p")
	expect(t, a.W, "p.awake p.enable")
	a.Frames(2)
	expect(t, a.W, "p.start p.fixed p.update p.late p.fixed p.update p.late")
	p.SetEnabled(false)
	a.Frames(1)
	o.SetActive(false)
	p.SetEnabled(true)
	expect(t, a.W, "p.disable")
	o.SetActive(true)
	a.Frames(1)
	expect(t, a.W, "p.enable p.fixed p.update p.late")
	o.Destroy()
	expect(t, a.W, "p.disable")
	a.Frames(1)
	expect(t, a.W, "p.destroy")
}

func TestComponentOnAnInactiveObjectOnlyWakes(t *testing.T) {
	a := apptest.Logic(t)
	parent := a.W.Spawn("parent")
	parent.SetActive(false)
	child := parent.Spawn("child")
	addProbe(child, "p")
	a.Frames(1)
	expect(t, a.W, "p.awake")
	child.Transform().SetParent(kodiak.Transform{}, kodiak.KeepWorld)
	expect(t, a.W, "p.enable")
}

func TestComponentAddedInAPhaseJoinsAtTheNext(t *testing.T) {
	a := apptest.Logic(t)
	p := addProbe(a.W.Spawn("o"), "p")
	p.On["update"] = func(p *probe) { addProbe(p.Object(), "q"); p.Remove() }
	a.Frames(1)
	expect(t, a.W, "p.awake p.enable p.start p.fixed p.update q.awake q.enable p.disable q.start q.late p.destroy")
}

func TestDestroyingInHooksSkipsAndRepeatsNoOther(t *testing.T) {
	a := apptest.Logic(t)
	var p [5]*probe
	for i := range p {
		p[i] = addProbe(a.W.Spawn("o"), string(rune('a'+i)))
	}
	p[1].On["fixed"] = func(b *probe) { b.Object().Destroy(); p[2].Object().Destroy() }
	p[2].On["destroy"] = func(c *probe) { c.Object().Destroy(); p[1].Object().Destroy(); p[0].Object().Destroy() }
	kodiak.Service[diary](a.W).lines = nil
	a.Frames(1)
	expect(t, a.W, "a.start b.start c.start d.start e.start a.fixed b.fixed b.disable c.disable d.fixed e.fixed "+
		"a.update d.update e.update a.late d.late e.late b.destroy c.destroy a.disable a.destroy")
}

func TestOnDestroyFindsWhatDiedWithIt(t *testing.T) {
	a := apptest.Logic(t)
	parent := a.W.Spawn("parent")
	parent.Transform().SetPosition(geom.V3(1, 2, 3))
	addProbe(parent, "above")
	var seen string
	addProbe(parent.Spawn("child"), "p").On["destroy"] = func(p *probe) {
		seen = fmt.Sprint(p.Object().Path(), p.Transform().Position(), kodiak.Get[probe](parent).Name, p.Object().Alive())
	}
	parent.Destroy()
	a.Frames(1)
	if want := "parent/child{1 2 3}abovefalse"; seen != want {
		t.Errorf("saw %s, want %s", seen, want)
	}
}

type zebra struct{ kodiak.Component }
type aardvark struct{ kodiak.Component }
type early struct{ kodiak.Component }

func (c *zebra) Update(float32)    { note(c.World(), "zebra") }
func (c *aardvark) Update(float32) { note(c.World(), "aardvark") }
func (c *early) Update(float32)    { note(c.World(), "early") }
func (*early) Order() int          { return -1 }

func TestTypesUpdateByOrderThenName(t *testing.T) {
	a := apptest.Logic(t)
	o := a.W.Spawn("o")
	kodiak.Add(o, zebra{})
	kodiak.Add(o, early{})
	kodiak.Add(o, aardvark{})
	a.Frames(1)
	expect(t, a.W, "early aardvark zebra")
}

func TestStaleReferencesFindNothingInReusedSlots(t *testing.T) {
	a := apptest.Logic(t)
	o := a.W.Spawn("door")
	r := kodiak.Add(o, zebra{})
	first := r.Get()
	a.Frames(3)
	o.Destroy()
	if o.Alive() || r.Alive() || r.Get() != first {
		t.Error("until the frame ends, a destroyed component is there but not alive")
	}
	a.Frames(1)
	apptest.Panics(t, func() { kodiak.Add(o, zebra{}) }, `Add[zebra] on "door"`, "frame 3", "check Alive")

	next := kodiak.Add(a.W.Spawn("next"), zebra{})
	if next.Get() != first {
		t.Fatal("the lowest free slot was not reused")
	}
	if r.Get() != nil || r == next || o.Alive() || o.Name() != "" || kodiak.Get[zebra](o) != nil {
		t.Error("a stale reference reaches its slot's new owner")
	}
	o.Destroy()
	o.SetActive(false)
	apptest.Panics(t, func() { o.Transform().RotateY(1) }, "RotateY", "destroyed")
	if !next.Object().Active() || kodiak.RefOf(first) != next {
		t.Error("the new owner was harmed")
	}
}

func TestZeroValuesReferToNothing(t *testing.T) {
	var o kodiak.Object
	var r kodiak.Ref[zebra]
	o.Destroy()
	_, found := kodiak.Find[*zebra](o)
	if o.Alive() || o.Active() || found || r.Get() != nil || r.Alive() || r.Object() != o || o.Post(func() {}) ||
		o.Find("x") != o || kodiak.GetInChildren[zebra](o) != nil || len(slices.Collect(o.Children())) > 0 {
		t.Error("a zero value refers to something")
	}
	apptest.Panics(t, func() { o.Transform().Position() }, "zero Object")
}

type large struct {
	kodiak.Component
	data [100_000]byte
}

func TestComponentsNeverMove(t *testing.T) {
	a := apptest.Logic(t)
	o := a.W.Spawn("o")
	small, big := kodiak.Add(o, zebra{}), kodiak.Add(o, large{})
	smallAt, bigAt := small.Get(), big.Get()
	bigAt.data[99_999] = 7
	for i := range 3000 {
		if kodiak.Add(a.W.Spawn("more"), zebra{}); i < 9 {
			kodiak.Add(o, large{})
		}
	}
	if small.Get() != smallAt || big.Get() != bigAt || bigAt.data[99_999] != 7 {
		t.Error("a component moved")
	}
	if n := len(slices.Collect(kodiak.All[large](a.W))); n != 10 {
		t.Errorf("%d large components, want 10", n)
	}
}

func TestPagesThatWereGivenBackAreHarmless(t *testing.T) {
	a := apptest.Logic(t)
	for round := range 2 {
		var refs []kodiak.Ref[zebra]
		var last kodiak.Object
		group := a.W.Spawn("group")
		for range 20_000 {
			last = group.Spawn("o")
			refs = append(refs, kodiak.Add(last, zebra{}))
		}
		if n := len(slices.Collect(kodiak.All[zebra](a.W))); n != len(refs) {
			t.Fatalf("round %d has %d components", round, n)
		}
		group.Destroy()
		a.Frames(1)
		if last.Alive() || slices.ContainsFunc(refs, func(r kodiak.Ref[zebra]) bool { return r.Get() != nil }) {
			t.Fatal("something outlived its page")
		}
	}
}
