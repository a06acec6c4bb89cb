package physics_test

import (
	"bytes"
	"runtime"
	"testing"
	"time"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/race"
	"github.com/kodiak3d/kodiak/physics"
	"github.com/kodiak3d/kodiak/scene"
)

const levelName = "level.kscene"

// labWithLevel returns an empty lab that can load what build has made in another.
func labWithLevel(t testing.TB, build func(lab)) lab {
	l := newLab(t)
	build(l)
	var file bytes.Buffer
	if err := scene.Write(&file, l.W.Roots()); err != nil {
		t.Fatal(err)
	}
	return labWith(t, levelName, file.Bytes())
}

func (l lab) loadLevel() *scene.Scene {
	load := scene.Load(l.t.Context(), l.W, levelName)
	for !load.Done() {
		l.Frames(1)
	}
	return load
}

func (l lab) open(load *scene.Scene) *scene.Level {
	level, err := load.Open()
	if err != nil {
		l.t.Fatal(err)
	}
	return level
}

func tiles(n int) func(lab) {
	return func(l lab) {
		for i := range n {
			l.block(v3(float32(i%316), -0.5, float32(i/316)), geom.Splat(1))
		}
	}
}

func TestALevelBringsItsShapes(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	const count = 5000
	// A tree that joins another is copied.
	for kinds, limit := range map[int]uint64{1: 64, 4: 320} {
		l := labWithLevel(t, func(l lab) {
			for i := range count {
				l.shaped(forms[i%kinds], v3(float32(i%70), 0, float32(i/70)), 0.5)
			}
		})
		load := l.loadLevel()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		l.open(load)
		_, found := l.down(7, 7)
		runtime.ReadMemStats(&after)
		each := (after.TotalAlloc - before.TotalAlloc) / count
		l.check(found && each < limit, "%d kinds: the first ray hit: %v, after %d bytes for each collider", kinds, found, each)
	}
}

// Meddler changes its object in Awake, when the shape for it has long been built.
type Meddler struct {
	kodiak.Component
	Way int
}

// saving holds meddlers back while their level is made.
var saving bool

func init() { kodiak.Register[Meddler]("Meddler") }

func (m *Meddler) Awake() {
	if saving {
		return
	}
	switch o := m.Object(); m.Way {
	case 0:
		o.Destroy()
	case 1:
		o.SetActive(false)
	case 2:
		o.Transform().SetPosition(at(o).Add(v3(0, 3, 0)))
	case 3:
		o.Transform().SetLocalScale(geom.Splat(0.5))
	case 4:
		kodiak.Add(o, physics.Rigidbody{Kinematic: true})
	case 5:
		physics.Occupied(m.World(), physics.Sphere(vec{}, 1), physics.Filter{})
	}
}

func TestALoadedLevelIsAsOneBuiltByHand(t *testing.T) {
	const side = 36
	for _, askingAt := range []int{-1, 10, side*side - 300} {
		build := func(l lab) {
			d := seeded(1)
			for i := range side * side {
				o := l.W.Spawn("part")
				o.Transform().SetPosition(v3(float32(i%side)*2, d.between(0, 1), float32(i/side)*2))
				part := l.shaped(forms[i%len(forms)], vec{}, 0.5)
				part.Transform().SetParent(o.Transform(), kodiak.KeepWorld)
				part.Transform().SetLocalPosition(vec{})
				o.Transform().SetRotation(d.turn())
				o.Transform().SetLocalScale(v3(d.between(0.5, 1), -1, 1))
				if i == askingAt {
					with(o, Meddler{Way: 5})
				} else if i%7 == 0 {
					with(o, Meddler{Way: i % 5})
				}
			}
		}
		want := newLab(t)
		build(want)
		l := labWithLevel(t, func(l lab) {
			saving = true
			defer func() { saving = false }()
			build(l)
		})
		for round := range 3 {
			level := l.open(l.loadLevel())
			for i := range side * side {
				x, z := float32(i%side)*2+0.1, float32(i/side)*2
				got, found := l.down(x, z)
				hit, wanted := want.down(x, z)
				if found != wanted || got.Point.Dist(hit.Point) > 1e-3 || found && at(got.Object).Dist(at(hit.Object)) > 1e-3 {
					t.Fatalf("round %d: a ray at %v, %v gives %v, want %v", round, x, z, got, hit)
				}
			}
			level.Close()
			l.check(!physics.Occupied(l.W, physics.Sphere(vec{}, 500), physics.Filter{}), "the closed level has left a shape")
			l.block(v3(-1000, 0, float32(round)), vec{}) // so that the next one joins a tree that is not empty
		}
	}
}

func TestABodyFindsALevelThatOpensUnderIt(t *testing.T) {
	l := labWithLevel(t, tiles(1000))
	ball := l.ball(v3(5, 0.3, 1))
	ball.NoGravity = true
	load := l.loadLevel()
	l.seconds(1)
	level := l.open(load)
	ball.NoGravity = false
	l.seconds(2)
	l.near("the ball's height", at(ball).Y, 0.5, 0.01)
	level.Close()
	l.seconds(1)
	l.check(at(ball).Y < -4, "the ball is at %v after its floor has gone", at(ball))
}

func TestCopiesOfALargePrefabEachHaveTheirShapes(t *testing.T) {
	l := labWithLevel(t, tiles(400))
	prefab := l.loadLevel()
	places := []float32{10, 0, 20}
	for _, z := range places {
		scene.InstantiateAt(prefab, kodiak.Object{}, v3(0, z, z), geom.Identity())
	}
	l.Frames(1)
	scene.InstantiateAt(prefab, kodiak.Object{}, v3(0, 30, 30), geom.Identity())
	for _, z := range append(places, 30) {
		hit, _ := l.down(100, z)
		l.nearVec("the top of a copy", hit.Point, v3(100, z, z), 1e-3)
	}
	all := physics.Overlap(l.W, physics.Sphere(vec{}, 1000), physics.Filter{}, nil)
	l.check(len(all) == 4*400, "there are %d colliders", len(all))
}

func BenchmarkOpenLevel(b *testing.B) {
	l := labWithLevel(b, tiles(100_000))
	var opening, stepping time.Duration
	for b.Loop() {
		load := l.loadLevel()
		start := time.Now()
		level := l.open(load)
		opened := time.Now()
		l.Frames(1)
		opening, stepping = opening+opened.Sub(start), stepping+time.Since(opened)
		level.Close()
	}
	b.ReportMetric(opening.Seconds()*1000/float64(b.N), "ms/open")
	b.ReportMetric(stepping.Seconds()*1000/float64(b.N), "ms/first-step")
}
