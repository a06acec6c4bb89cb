package scene

import (
	"runtime"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/internal/race"
)

var witnesses = objects(
	`{"name": "a", "components": [{"$class": "Witness", "Other": {"$ref": "d"}}]}`,
	`{"name": "b", "parent": "a", "active": false, "components": [{"$class": "Witness", "Other": {"$ref": "a"}}]}`,
	`{"name": "c", "parent": "b", "components": [{"$class": "Witness", "Other": {"$ref": "c"}}]}`,
	`{"name": "d", "parent": "a", "position": [0, 1, 0], "components": [{"$class": "Witness", "Other": {"$ref": "b"}}]}`)

func expect(t *testing.T, d *diary, want string) {
	t.Helper()
	if got := d.take(); got != want {
		t.Errorf("the hooks were\n     %s\nwant %s", got, want)
	}
}

func TestEveryReferenceResolvesInEveryAwake(t *testing.T) {
	for name, add := range map[string]func(*Scene){
		"Open":        func(s *Scene) { opened(t, s) },
		"Instantiate": func(s *Scene) { Instantiate(s, kodiak.Object{}) },
	} {
		a := appWith(t)
		d := diaryOf(a.W)
		d.awake = func(w *Witness) {
			at := w
			for range 4 {
				if at = at.Other.Get(); at == nil || at.World() != a.W || a.W.Find(at.Object().Path()) != at.Object() {
					t.Fatalf("%s: %v does not reach the others", name, w.Object())
				}
			}
		}
		s := loaded(t, a.W, witnesses)
		expect(t, d, "")
		add(s)
		expect(t, d, "awake a, awake b, awake c, awake d, enable a, enable d")
		a.Frames(1)
		expect(t, d, "start a, start d, update a, update d")
		a.W.Find("a/b").SetActive(true)
		expect(t, d, "enable b, enable c")
	}
}

func TestAwakeMayCloseItsLevel(t *testing.T) {
	a := appWith(t)
	d := diaryOf(a.W)
	d.awake = func(w *Witness) { LevelOf(w.Object()).Close() }
	opened(t, loaded(t, a.W, witnesses))
	a.Frames(1)
	if expect(t, d, "awake a, destroy a"); count(a.W.Objects()) > 0 || len(Levels(a.W)) > 0 {
		t.Error("the level is still there")
	}
}

func TestALoopLeavesOutWhatItOpens(t *testing.T) {
	a := appWith(t)
	guards := objects(`{"components": [{"$class": "Guard"}]}`)
	opened(t, loaded(t, a.W, guards))
	gap := opened(t, loaded(t, a.W, guards))
	opened(t, loaded(t, a.W, guards))
	gap.Close()
	a.Frames(1)
	s, met := loaded(t, a.W, guards), 0
	for range kodiak.All[Guard](a.W) {
		if met++; met == 1 {
			opened(t, s)
		}
	}
	if all := count(kodiak.All[Guard](a.W)); met != 2 || all != 3 {
		t.Errorf("the loop met %d of %d", met, all)
	}
}

func TestAStaleRefNeverFindsTheNextComponent(t *testing.T) {
	a := appWith(t)
	o := opened(t, loaded(t, a.W, objects(`{"name": "o", "components": [{"$class": "Guard"}]}`))).Find("o")
	g := kodiak.Get[Guard](o)
	stale := kodiak.RefOf(g)
	g.Remove()
	a.Frames(1)
	if kodiak.Add(o, Guard{}).Get() != g || stale.Get() != nil {
		t.Error("the slot was not reused, or the old Ref finds what is in it")
	}
}

func TestObjectsCrossLevels(t *testing.T) {
	a := appWith(t)
	first, second := opened(t, loaded(t, a.W, witnesses)), opened(t, loaded(t, a.W, witnesses))
	first.Find("a").Transform().Translate(geom.V3(3, 0, 0))
	player, pet, guest, bullet := first.Find("a/d"), first.Find("a/b/c"), a.W.Spawn("guest"), a.W.Spawn("bullet")
	first.Release(player)
	second.Release(pet) // which is not its to release
	first.Adopt(bullet)
	first.Adopt(guest)
	guest.Transform().SetParent(second.Find("a").Transform(), kodiak.KeepLocal)
	if LevelOf(player) != nil || LevelOf(pet) != first || LevelOf(guest) != second || !slices.Equal(Levels(a.W), []*Level{first, second}) {
		t.Error("an object is in the wrong level")
	}
	guest.Transform().SetParent(kodiak.Transform{}, kodiak.KeepLocal)
	first.Close()
	first.Close()
	if !player.Alive() || player.Transform().Position() != geom.V3(3, 1, 0) || !guest.Alive() || pet.Alive() || bullet.Alive() {
		t.Errorf("this is left:\n%s", describe(a.W.Roots()))
	}
	apptest.Panics(t, func() { first.Adopt(player) }, "closed")
	second.Adopt(player)
	second.Close()
	if a.Frames(1); !slices.Equal(slices.Collect(a.W.Objects()), []kodiak.Object{guest}) {
		t.Errorf("this is left:\n%s", describe(a.W.Roots()))
	}
}

func TestClosingFreesAssetsInThatFrame(t *testing.T) {
	a := appWith(t)
	first, second := opened(t, loaded(t, a.W, quarry("rock"))), opened(t, loaded(t, a.W, quarry("rock")))
	a.Frames(2)
	for i, level := range []*Level{first, second} {
		if r := kodiak.GetInChildren[kodiak.MeshRenderer](level.Find("hill")); !r.Mesh.Ready() || !r.Material.Ready() {
			t.Fatal("its assets are gone")
		}
		level.Close()
		if a.Frames(1); len(fileAssets(a)) != 2-2*i { // the rock is shared, and each has its own moss
			t.Errorf("after closing %d there are %+v", i+1, fileAssets(a))
		}
	}
}

func heap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func cubes(t testing.TB, n int, options ...Option) []byte {
	a := appWith(t)
	defer a.Close()
	for top := a.W.Spawn("top"); n > 1; n-- {
		kodiak.Add(top.Spawn("cube"), kodiak.MeshRenderer{Mesh: a.W.Assets().Cube()})
	}
	return saved(t, a.W.Roots(), options...)
}

func TestClosingGivesMemoryBack(t *testing.T) {
	data, a := cubes(t, 10_000), appWith(t)
	before, open := heap(), int64(0)
	for range 5 {
		level := opened(t, loaded(t, a.W, data))
		open = heap()
		level.Close()
		a.Frames(1)
	}
	if after := heap(); open-before < 2<<20 || after-before > 200<<10 {
		t.Errorf("the level took %d bytes, and %d are left", open-before, after-before)
	}
	runtime.KeepAlive(data)
}

var bullet = objects(
	`{"name": "bullet", "tag": "shot", "components": [{"$class": "MeshRenderer", "Mesh": {"$asset": "models/rock.obj"}},
		{"$class": "Links", "Target": {"$ref": "trail"}, "Pointer": {"$ref": "bullet"}}]}`,
	`{"name": "trail", "parent": "bullet", "components": [{"$class": "Light"}]}`)

func TestCopiesAreTheirOwnAndOutliveThePrefab(t *testing.T) {
	a := appWith(t)
	prefab := loaded(t, a.W, objects(`{"name": "one", "components": [{"$class": "Witness"}, {"$class": "Values", "Words": {"a": [1]}}]}`,
		`{"name": "two", "components": [{"$class": "MeshRenderer", "Mesh": {"$asset": "models/rock.obj"}}]}`))
	gun := a.W.Spawn("gun")
	gun.Transform().SetLocalPosition(geom.V3(1, 0, 0))
	var seen []geom.Vec3
	var inner kodiak.Object
	diaryOf(a.W).awake = func(w *Witness) {
		if seen = append(seen, w.Transform().Position()); len(seen) == 1 {
			inner = Instantiate(prefab, gun)
		}
	}
	outer := InstantiateAt(prefab, gun, geom.V3(0, 7, 0), geom.Identity())
	kodiak.GetInChildren[Values](outer).Words["a"][0] = 2
	prefab.Discard()
	a.Frames(90)
	if !slices.Equal(seen, []geom.Vec3{{Y: 7}, {X: 1}}) || outer.Path() != "gun/test" ||
		kodiak.GetInChildren[Values](inner).Words["a"][0] != 1 || len(fileAssets(a)) != 1 {
		t.Errorf("Awake saw %v in\n%s", seen, describe(a.W.Roots()))
	}
}

func TestInstantiateAllocatesNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	a := appWith(t)
	prefab := loaded(t, a.W, bullet)
	if n := testing.AllocsPerRun(100, func() {
		InstantiateAt(prefab, kodiak.Object{}, geom.Splat(1), geom.Identity()).Destroy()
		a.Frames(1)
	}); n > 0 {
		t.Errorf("it allocates %v times", n)
	}
}

func BenchmarkInstantiate(b *testing.B) {
	a := appWith(b)
	prefab, top := loaded(b, a.W, bullet), a.W.Spawn("top")
	for i := 1; b.Loop(); i++ {
		if Instantiate(prefab, top); i%1000 == 0 {
			b.StopTimer()
			top.Destroy()
			a.Frames(1)
			top = a.W.Spawn("top")
			b.StartTimer()
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for name, data := range map[string][]byte{"binary": cubes(b, 100_000), "JSON": cubes(b, 100_000, JSON)} {
		b.Run(name, func(b *testing.B) {
			a := appWith(b)
			for b.Loop() {
				loaded(b, a.W, data).Discard()
			}
		})
	}
}
