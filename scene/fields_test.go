package scene

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

func TestFieldsMayComeGoAndBeRenamed(t *testing.T) {
	for fields, want := range map[string]Guard{
		``:                                {Health: 100, Route: []int{1, 2}, Stats: stats{3, 0.5}},
		`, "Alert": true, "HP": 7`:        {Health: 7, Route: []int{1, 2}, Stats: stats{3, 0.5}, Alert: true},
		`, "Health": 0, "HitPoints": 7`:   {Route: []int{1, 2}, Stats: stats{3, 0.5}},
		`, "alert": 1, "Route": null`:     {Health: 100, Stats: stats{3, 0.5}, Alert: true},
		`, "Stats": {"Level": 1e1}`:       {Health: 100, Route: []int{1, 2}, Stats: stats{10, 0.5}},
		`, "Gone": [{}], "Route": [9, 8]`: {Health: 100, Route: []int{9, 8}, Stats: stats{3, 0.5}},
	} {
		a := appWith(t)
		s := loaded(t, a.W, objects(`{"name": "g", "components": [{"$class": "Guard"`+fields+`}, {"$class": "Guard"}]}`))
		guards := slices.Collect(kodiak.FindAll[*Guard](opened(t, s).Find("g")))
		guards[1].Route[0] = -1 // which must be its own
		if want.Component = guards[0].Component; !reflect.DeepEqual(*guards[0], want) {
			t.Errorf("%s gives %+v", fields, *guards[0])
		}
		stray := strings.Contains(fields, "Gone") || strings.Contains(fields, "HitPoints")
		if warned := strings.Contains(a.Log.String(), "test.kscene:2:30: Guard on"); warned != stray || (len(s.Warnings()) == 1) != stray {
			t.Errorf("%s warns of %q", fields, s.Warnings())
		}
	}
}

// A program with no Defaults leaves zeros out. They must stay zeros once it has some.
func TestSavedZerosOutliveNewDefaults(t *testing.T) {
	a := appWith(t)
	opened(t, loaded(t, a.W, `{"kscene": 1, "classes": {"Guard": ["HP", "Stats.Level"]},
		"objects": [{"components": [{"$class": "Guard"}]}]}`))
	if g := kodiak.First[Guard](a.W); g.Health != 0 || g.Stats != (stats{0, 0.5}) || len(g.Route) != 2 {
		t.Errorf("got %+v", g)
	}
}

func TestUnknownClassIsAWarningAndSurvivesConversion(t *testing.T) {
	text := objects(
		`{"name": "a", "id": "mine", "components": [{"$class": "Alien", "Eyes": [1, 2.5, {"$ref": "b"}], "Skin": {"$asset": "x.png"}}]}`,
		`{"name": "b", "components": [{"$class": "Links", "Any": {"$ref": "mine", "$class": "Alien"}}, {"$class": "Alien"}]}`)
	a := appWith(t)
	s := loaded(t, a.W, text)
	level := opened(t, s)
	if w := s.Warnings(); len(w) != 1 || !strings.Contains(w[0], `test.kscene:2:44: Alien on "a": no component is registered`) ||
		s.Unknown()["Alien"] != 2 || kodiak.Get[Links](level.Find("b")).Any != nil {
		t.Errorf("the warnings are %q", w)
	}
	again := converted(t, converted(t, []byte(text), false), true)
	for _, kept := range []string{`"id": "mine"`, `{"$class": "Alien", "Eyes": [1, 2.5, {"$ref": "b"}], "Skin": {"$asset": "x.png"}}`} {
		if !bytes.Contains(again, []byte(kept)) {
			t.Errorf("%s is not in\n%s", kept, again)
		}
	}
}

func TestHandWrittenShortcuts(t *testing.T) {
	a := appWith(t)
	level := opened(t, loaded(t, a.W, objects(
		`{"name": "child", "parent": "top", "rotation": [0, 0.7, 0, 0.7], "components": [{"Ref": {"$ref": "top"}, "$class": "Links"}]}`,
		`{"name": "tree"}`, `{"name": "tree"}`,
		`{"name": "top", "components": [{"$class": "Values", "Mood": 2, "Where": {"y": 2}, "Blob": [1, 2], "Grid": [[5]]}]}`)))
	child, v := level.Find("top/child"), kodiak.First[Values](a.W)
	if kodiak.Get[Links](child).Ref.Get() != v || v.Mood != 2 || v.Where != geom.V3(0, 2, 0) || len(v.Blob) != 2 || v.Grid[0][0] != 5 {
		t.Errorf("got %+v", v)
	}
	if got := child.Transform().Forward(); got.Sub(geom.V3(-1, 0, 0)).Len() > 1e-6 || count(level.Roots()) != 3 {
		t.Errorf("the child looks along %v", got)
	}
}

type stamped struct {
	time.Time // gives it a MarshalText that knows nothing of Note
	Note      string
}

type Awkward struct {
	kodiak.Component
	Call    func()
	Pipes   []chan int
	Shared  *stats
	Any     any
	Loose   *Guard
	Loop    tree
	Stamped stamped
	Mesh    asset.Handle[gfx.Mesh]
	Rank    rank
	Ranks   map[rank]int
}

// rank has a text for every value, and can read none of them.
type rank int

func (r rank) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "rank(%d)", int(r)), nil }

func (*rank) UnmarshalText([]byte) error { return errors.New("there is no such rank") }

type Locked struct {
	kodiak.Component
	sync.RWMutex
	mutex sync.Mutex
	Count int
}

type Unregistered struct{ kodiak.Component }

type BadTag struct {
	kodiak.Component
	X int `kodiak:"skip"`
}

type BadDefaults struct{ kodiak.Component }

func (BadDefaults) Defaults() {}

func init() {
	kodiak.Register[Awkward]("Awkward")
	kodiak.Register[Locked]("Locked")
	kodiak.Register[BadTag]("BadTag")
	kodiak.Register[BadDefaults]("BadDefaults")
}

func TestWhatCannotBeRestoredIsAnError(t *testing.T) {
	a := appWith(t)
	outside := a.W.Spawn("outside")
	loop := []tree{{}}
	loop[0].Branches = loop
	awkward := func(c Awkward) func(kodiak.Object) { return func(o kodiak.Object) { kodiak.Add(o, c) } }
	for says, add := range map[string]func(kodiak.Object){
		`scene.Awkward on "top/it", field Call: a func() can't be restored; tag the field kodiak:"-"`: awkward(Awkward{Call: func() {}}),

		"field Pipes[1]: a chan int":     awkward(Awkward{Pipes: []chan int{nil, make(chan int)}}),
		"hold the data by value":         awkward(Awkward{Shared: &stats{}}),
		"field Any: it holds a int":      awkward(Awkward{Any: 1}),
		"not a whole component":          awkward(Awkward{Loose: &Guard{Health: 1}}),
		"may not hold themselves":        awkward(Awkward{Loop: loop[0]}),
		"an asset of another app":        awkward(Awkward{Mesh: appWith(t).W.Assets().Cube()}),
		"has no data":                    awkward(Awkward{Mesh: asset.New(a.W.Assets(), gfx.Mesh{Indices: []uint32{5}})}),
		`field Rank: its text "rank(7)"`: awkward(Awkward{Rank: 7}),
		"there is no such rank":          awkward(Awkward{Ranks: map[rank]int{7: 1}}),
		"kodiak.Register[Unregistered]":  func(o kodiak.Object) { kodiak.Add(o, Unregistered{}) },
		`kodiak:"was=Old,Older"`:         func(o kodiak.Object) { kodiak.Add(o, BadTag{}) },
		"func (*BadDefaults) Defaults":   func(o kodiak.Object) { kodiak.Add(o, BadDefaults{}) },
		"has been destroyed":             func(o kodiak.Object) { o.Parent().Destroy() },

		`field Friends[0]: it refers to "outside", which is not among the saved objects; save that too, pass scene.DropOutside`: func(o kodiak.Object) {
			kodiak.Add(o, Links{Friends: []kodiak.Object{outside}})
		},
	} {
		top := a.W.Spawn("top")
		add(top.Spawn("it"))
		var out bytes.Buffer
		if mustSay(t, Write(&out, only(top)), says); out.Len() > 0 {
			t.Errorf("%s: something was written", says)
		}
	}
}

func TestAnEmbeddedTextFormHidesNoField(t *testing.T) {
	a, b, want := appWith(t), appWith(t), stamped{time.Unix(5, 0).UTC(), "note"}
	kodiak.Add(a.W.Spawn("it"), Awkward{Stamped: want})
	opened(t, loaded(t, b.W, saved(t, a.W.Roots())))
	if got := kodiak.First[Awkward](b.W).Stamped; got != want {
		t.Errorf("got %v", got)
	}
}

func TestLocksAreNotSaved(t *testing.T) {
	a, b := appWith(t), appWith(t)
	held := kodiak.Add(a.W.Spawn("it"), Locked{Count: 3}).Get()
	held.RLock()
	defer held.RUnlock()
	held.mutex.Lock()
	defer held.mutex.Unlock()
	opened(t, loaded(t, b.W, saved(t, a.W.Roots())))
	if got := kodiak.First[Locked](b.W); got.Count != 3 || !got.TryLock() || !got.mutex.TryLock() {
		t.Error("it came back locked, or without its count")
	}
}

func TestSavingAPartOfTheWorld(t *testing.T) {
	a, b := appWith(t), appWith(t)
	ship := a.W.Spawn("ship")
	ship.Transform().SetLocalPosition(geom.V3(10, 0, 0))
	hero := ship.Spawn("hero")
	hero.Transform().SetLocalPosition(geom.V3(1, 0, 0))
	sword := hero.Spawn("hand").Spawn("sword")
	kodiak.Add(hero, Links{Target: ship, Anchor: sword.Transform(), Scores: map[kodiak.Object]int{ship: 1, hero: 2}})

	hero = opened(t, loaded(t, b.W, saved(t, only(sword, hero, hero), DropOutside))).Find("hero")
	l := kodiak.Get[Links](hero)
	if count(b.W.Objects()) != 3 || hero.Transform().Position().X != 11 || l.Target != (kodiak.Object{}) ||
		l.Anchor.Object() != hero.Find("hand/sword") || len(l.Scores) != 1 || l.Scores[hero] != 2 {
		t.Errorf("got\n%s", describe(b.W.Roots()))
	}
}

type fullDisk struct{}

var errFull = errors.New("the disk is full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteReportsItsWritersError(t *testing.T) {
	if err := Write(fullDisk{}, only()); !errors.Is(err, errFull) {
		t.Errorf("got %v", err)
	}
}

// The loader copies a component whose record is that of the one before.
func TestEqualRecordsShareNothing(t *testing.T) {
	for fields, address := range map[string]func(*Values) any{
		`"Blob": {"$bytes": "AQ=="}`:  func(v *Values) any { return v.Blob },
		`"Path": [[1, 2]]`:            func(v *Values) any { return v.Path },
		`"Tree": {"Branches": [{}]}`:  func(v *Values) any { return v.Tree.Branches },
		`"Words": {}`:                 func(v *Values) any { return v.Words },
		`"Huge": "7"`:                 func(v *Values) any { return v.Huge },
		`"Where": [1, 2, 3], "On": 1`: func(v *Values) any { return v },
	} {
		a, record := appWith(t), `"$class": "Values", "Small": 5, `+fields
		level := opened(t, loaded(t, a.W, objects(`{"name": "a", "components": [{`+record+`}]}`,
			`{"name": "b", "components": [{"$enabled": false, `+record+`}]}`)))
		first, second := kodiak.Get[Values](level.Find("a")), kodiak.Get[Values](level.Find("b"))
		if reflect.ValueOf(address(first)).Pointer() == reflect.ValueOf(address(second)).Pointer() {
			t.Errorf("%s is shared", fields)
		}
		want := *first
		want.Component = second.Component
		if !reflect.DeepEqual(*second, want) || second.Small != 5 || second.Object().Name() != "b" || second.Enabled() {
			t.Errorf("%s gives %+v", fields, *second)
		}
	}
}
