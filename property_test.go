package kodiak_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/apptest"
)

// The model of a world is plain structs with parent pointers, and works everything out anew when asked.
type (
	modelObject struct {
		actual         kodiak.Object
		parent         *modelObject
		off, destroyed bool
		freed          bool
		local          geom.Affine
	}
	modelComponent struct {
		ref               kodiak.Ref[agent]
		owner             *modelObject
		off, removed      bool
		heardEnabled      bool
		calls             map[string]int
		updatedIn         uint64
		runningThroughout bool // since the frame began
	}
)

func (o *modelObject) alive() bool { return o == nil || !o.destroyed && o.parent.alive() }
func (o *modelObject) active() bool {
	return o == nil || !o.off && !o.destroyed && o.parent.active()
}

func (o *modelObject) within(top *modelObject) bool {
	return o != nil && (o == top || o.parent.within(top))
}

func (o *modelObject) matrix() geom.Affine {
	if o == nil {
		return geom.IdentityAffine()
	}
	return o.parent.matrix().Mul(o.local)
}

func (c *modelComponent) alive() bool   { return !c.removed && c.owner.alive() }
func (c *modelComponent) running() bool { return !c.removed && !c.off && c.owner.active() }

// chaos does random things to a world and to its model, from outside and from inside hooks.
type chaos struct {
	t          *testing.T
	w          *kodiak.World
	random     *rand.Rand
	objects    []*modelObject
	components []*modelComponent
	budget     int // of actions left to this frame's hooks
}

type agent struct {
	kodiak.Component
	chaos *chaos
	model *modelComponent
}

func (a *agent) hook(name string, allowed bool) {
	if !allowed {
		a.chaos.t.Fatalf("frame %d: %s was called on %+v", a.World().Time().Frame(), name, *a.model)
	}
	a.model.calls[name]++
	if c := a.chaos; c.budget > 0 && c.random.IntN(4) == 0 {
		c.budget--
		c.act()
	}
}

func (a *agent) Awake() {
	a.model.ref = kodiak.RefOf(a)
	a.hook("awake", len(a.model.calls) == 0)
}

func (a *agent) OnEnable()  { a.toggled("enable", true) }
func (a *agent) OnDisable() { a.toggled("disable", false) }

func (a *agent) toggled(name string, on bool) {
	m := a.model
	was := m.heardEnabled
	m.heardEnabled = on
	a.hook(name, was != on && m.running() == on && m.calls["awake"] == 1)
}

func (a *agent) Start()              { a.hook("start", a.model.running() && a.model.calls["start"] == 0) }
func (a *agent) FixedUpdate(float32) { a.hook("fixed", a.updatable()) }
func (a *agent) LateUpdate(float32)  { a.hook("late", a.updatable()) }

func (a *agent) Update(float32) {
	last := a.model.updatedIn
	a.model.updatedIn = a.World().Time().Frame()
	a.hook("update", a.updatable() && last != a.model.updatedIn)
}

func (a *agent) updatable() bool {
	return a.model.running() && a.model.heardEnabled && a.model.calls["start"] == 1
}

func (a *agent) OnDestroy() {
	a.hook("destroy", !a.model.alive() && !a.model.heardEnabled && a.model.calls["destroy"] == 0)
}

func pick[T interface{ alive() bool }](random *rand.Rand, list []T) (found T, ok bool) {
	for try := 0; try < 8 && len(list) > 0; try++ {
		if each := list[random.IntN(len(list))]; each.alive() {
			return each, true
		}
	}
	return found, false
}

// act changes the model, and then the world, whose hooks may act again.
func (c *chaos) act() {
	o, ok := pick(c.random, c.objects)
	other, _ := pick(c.random, c.objects)
	m, _ := pick(c.random, c.components)
	apply := func() {}
	switch n := c.random.IntN(20); {
	case !ok || n < 2:
		c.objects = append(c.objects, &modelObject{actual: c.w.Spawn("top"), local: geom.IdentityAffine()})
	case n < 5:
		c.objects = append(c.objects, &modelObject{actual: o.actual.Spawn("child"), parent: o, local: geom.IdentityAffine()})
	case n < 9:
		m = &modelComponent{owner: o, calls: map[string]int{}}
		c.components = append(c.components, m)
		apply = func() { kodiak.Add(o.actual, agent{chaos: c, model: m}) }
	case n < 11:
		o.off = c.random.IntN(3) == 0
		apply = func() { o.actual.SetActive(!o.off) }
	case n < 13 && m != nil:
		m.off = c.random.IntN(3) == 0
		apply = func() { m.ref.Get().SetEnabled(!m.off) }
	case n == 13 && m != nil:
		m.removed, apply = true, m.ref.Get().Remove
	case n == 14:
		o.destroyed, apply = true, o.actual.Destroy
	case n < 17:
		var parent kodiak.Transform
		if o.parent = nil; other != nil && !other.within(o) {
			o.parent, parent = other, other.actual.Transform()
		}
		apply = func() { o.actual.Transform().SetParent(parent, kodiak.KeepLocal) }
	default:
		c.move(o)
	}
	for _, each := range c.components {
		each.runningThroughout = each.runningThroughout && each.running()
	}
	apply()
	if other != nil {
		c.checkObject(other)
	}
}

func (c *chaos) move(o *modelObject) {
	number := func() float32 { return 2*c.random.Float32() - 1 }
	position, rotation := geom.V3(number(), number(), number()), geom.Euler(number(), 3*number(), number())
	scale := geom.V3(1+number()/4, 1+number()/4, float32(2*c.random.IntN(2)-1))
	t := o.actual.Transform()
	t.SetLocalPosition(position)
	t.SetLocalRotation(rotation)
	t.SetLocalScale(scale)
	o.local = geom.TRS(position, rotation, scale)
}

func (c *chaos) checkObject(o *modelObject) {
	if o.actual.Alive() != o.alive() || o.actual.Active() != o.active() {
		c.t.Fatalf("%v is alive %v and active %v; its model says %v and %v", o.actual, o.actual.Alive(), o.actual.Active(), o.alive(), o.active())
	}
	if o.freed {
		return
	}
	if o.parent != nil && o.actual.Parent() != o.parent.actual || !nearMatrix(o.actual.Transform().Matrix(), o.matrix()) {
		c.t.Fatalf("%v is at %v; its model is at %v", o.actual, o.actual.Transform().Matrix(), o.matrix())
	}
}

// checkFrame compares everything, once a frame has ended.
func (c *chaos) checkFrame() {
	alive, running := 0, 0
	for _, o := range c.objects {
		o.freed = !o.alive()
		if c.checkObject(o); !o.freed {
			alive++
		}
	}
	for _, m := range c.components {
		skipped := m.runningThroughout && m.updatedIn != c.w.Time().Frame()
		if skipped || m.heardEnabled != m.running() || (m.ref.Get() != nil) != m.alive() || (m.calls["destroy"] == 0) != m.alive() {
			c.t.Fatalf("after frame %d a component is out of step: %+v", c.w.Time().Frame(), *m)
		}
		if m.alive() && !slices.Contains(slices.Collect(kodiak.FindAll[*agent](m.owner.actual)), m.ref.Get()) {
			c.t.Fatalf("%v has lost a component", m.owner.actual)
		}
		if m.running() {
			running++
		}
	}
	got := fmt.Sprint(len(slices.Collect(c.w.Objects())), c.w.Stats().Objects, len(slices.Collect(kodiak.All[agent](c.w))))
	if want := fmt.Sprint(alive, alive, running); got != want {
		c.t.Fatalf("objects listed, objects counted and components running are %s, want %s", got, want)
	}
}

func TestRandomChangesAgreeWithAModel(t *testing.T) {
	calls := map[string]int{}
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			a := apptest.Logic(t)
			c := &chaos{t: t, w: a.W, random: rand.New(rand.NewPCG(seed, 0))}
			for range 30 {
				c.budget = 15
				for range 6 {
					c.act()
				}
				for _, m := range c.components {
					m.runningThroughout = m.running()
				}
				a.Frames(1)
				c.checkFrame()
			}
			c.budget = 0
			for _, o := range c.objects {
				o.destroyed = true
			}
			if err := a.Close(); err != nil {
				t.Fatal(err)
			}
			for _, m := range c.components {
				if m.calls["destroy"] != 1 || m.calls["enable"] != m.calls["disable"] {
					t.Fatalf("after closing, a component has had %v", m.calls)
				}
				for name, n := range m.calls {
					calls[name] += n
				}
			}
		})
	}
	if len(calls) != 8 || calls["update"] < 5000 {
		t.Errorf("the test exercised too little: %v", calls)
	}
}
