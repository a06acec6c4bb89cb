package scene

import (
	"bytes"
	"encoding/json"
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/kscene"
	"github.com/kodiak3d/kodiak/opt"
)

// dice makes random worlds that are rich in awkward values.
type dice struct{ *rand.Rand }

func pick[T any](d dice, from ...T) (v T) {
	if len(from) > 0 {
		v = from[d.IntN(len(from))]
	}
	return v
}

func (d dice) float64() float64 {
	return pick(d, 0, 0, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1), 0.1, float64(float32(0.1)), 1<<24, 1e15,
		-3, 7.038531e-26, math.SmallestNonzeroFloat64, math.MaxFloat32, d.NormFloat64(), math.Float64frombits(d.Uint64()))
}

func (d dice) float32() float32 {
	return pick(d, float32(d.float64()), float32(d.float64()), math.Float32frombits(d.Uint32()))
}

func (d dice) vec() geom.Vec3 {
	return pick(d, geom.Vec3{}, geom.Splat(1), geom.V3(d.Float32(), -2, 3), geom.V3(d.float32(), d.float32(), d.float32()))
}

func (d dice) text() string {
	return pick(d, "", "a", "a", "door", "a~000000", "$ref", "$$", "x/y", "\"\\\n\x00\x7f", "caf\xe9", "\xed\xb2\x80", "熊🐻\ufffd",
		strings.Repeat("long ", 30), string(rune('a'+d.IntN(26))))
}

func several[T any](d dice, one func() T) []T {
	list := pick(d, nil, []T{})
	for range pick(d, 0, 0, 1, 3) {
		list = append(list, one())
	}
	return list
}

func mapOf[K comparable, V any](d dice, key func() K, value func() V) map[K]V {
	keys := several(d, key)
	if keys == nil {
		return nil
	}
	m := map[K]V{}
	for _, k := range keys {
		m[k] = value()
	}
	return m
}

func (d dice) tree(depth int) tree {
	t := tree{Label: d.text()}
	if depth > 0 {
		t.Branches = several(d, func() tree { return d.tree(depth - 1) })
	}
	return t
}

func (d dice) values() Values {
	feel := func() mood { return mood(d.IntN(len(moods))) }
	return pick(d, Values{}, Values{
		stats: stats{int16(d.Int()), d.float64()}, On: d.IntN(2) == 0, Small: int8(d.Int()),
		Big: pick(d, 0, math.MinInt64, math.MaxInt64, -d.Int64()), Count: pick(d, 0, math.MaxUint64, d.Uint64()),
		Single: d.float32(), Complex: complex(d.float64(), d.float64()), Text: d.text(), private: d.text(),
		Blob:  several(d, func() byte { return byte(d.Int()) }),
		Where: d.vec(), Turn: geom.Quat{W: d.float32()}, Box: geom.Box{Max: d.vec()}, Grid: [2][2]uint16{1: {uint16(d.IntN(2))}},
		Path: several(d, func() geom.Vec2 { return geom.V2(d.float32(), 0) }), Tree: d.tree(3),
		Words: mapOf(d, d.text, func() []int { return several(d, d.Int) }),
		Cells: mapOf(d, func() [2]int8 { return [2]int8{int8(d.Int()), -1} }, d.text), Odd: mapOf(d, d.float32, d.Int),
		Maybe: pick(d, opt.Value[float32]{}, opt.Of(d.float32())), Deep: pick(d, opt.Value[[]string]{}, opt.Of(several(d, d.text))),
		Wait: pick(d, 0, math.MinInt64, time.Duration(d.Int64())), Mood: feel(), Moods: mapOf(d, feel, feel),
		When: pick(d, time.Time{}, time.Unix(d.Int64N(1<<33), d.Int64N(1e9)).In(time.FixedZone("", 3600))),
		Huge: pick(d, nil, new(big.Int).Lsh(big.NewInt(-d.Int64()), 70)),
	})
}

func madeAssets(w *kodiak.World) ([]asset.Handle[gfx.Mesh], []asset.Handle[gfx.Material]) {
	a := w.Assets()
	dots := asset.New(a, gfx.Texture{Width: 1, Height: 2, Pix: []byte{1, 2, 3, 4, 5, 6, 7, 8}})
	red := asset.New(a, gfx.Material{Color: opt.Of(geom.RGB(1, 0, 0)), ColorMap: gfx.Map{Texture: dots, WrapU: gfx.Clamp}})
	sail := asset.New(a, gfx.Mesh{
		Positions: []geom.Vec3{{}, {X: 1}, {Y: 0.1}}, Indices: []uint32{0, 1, 2}, Parts: []gfx.Part{{Count: 3, Material: red}},
	})
	return []asset.Handle[gfx.Mesh]{{}, a.Cube(), asset.Load[gfx.Mesh](a, "models/rock.obj"), sail},
		[]asset.Handle[gfx.Material]{{}, red, asset.New(a, gfx.Material{}), asset.New(a, gfx.Material{})}
}

// populate adds n objects to w.
func (d dice) populate(w *kodiak.World, n int) (all []kodiak.Object) {
	meshes, materials := madeAssets(w)
	var values []kodiak.Ref[Values]
	var links []kodiak.Ref[Links]
	for range n {
		o := w.Spawn(d.text())
		o.SetTag(pick(d, "", d.text()))
		o.SetLayer(pick(d, 0, d.IntN(32)))
		o.SetActive(d.IntN(6) > 0)
		o.Transform().SetParent(pick(d, kodiak.Object{}, pick(d, all...), pick(d, all...)).Transform(), kodiak.KeepLocal)
		o.Transform().SetLocalPosition(d.vec())
		o.Transform().SetLocalScale(d.vec())
		o.Transform().RotateY(pick(d, 0, d.Float32()))
		all = append(all, o)
	}
	for range n {
		var c *kodiak.Component
		switch o := pick(d, all...); d.IntN(4) {
		case 0:
			values = append(values, kodiak.Add(o, d.values()))
			c = &values[len(values)-1].Get().Component
		case 1:
			links = append(links, kodiak.Add(o, Links{Mesh: pick(d, meshes...), Material: pick(d, materials...)}))
			c = &links[len(links)-1].Get().Component
		case 2:
			c = &kodiak.Add(o, Guard{Health: d.float32(), Route: several(d, d.Int)}).Get().Component
		default:
			c = &kodiak.Add(o, kodiak.MeshRenderer{Mesh: pick(d, meshes...)}).Get().Component
		}
		c.SetEnabled(d.IntN(4) > 0)
	}
	object := func() kodiak.Object { return pick(d, all...) }
	for _, r := range links {
		l := r.Get()
		l.Target, l.Anchor, l.Ref, l.Pointer = object(), object().Transform(), pick(d, values...), pick(d, links...).Get()
		l.Any = pick[named](d, nil, pick(d, links...).Get(), pick(d, values...).Get())
		l.Friends, l.Scores, l.Maybe = several(d, object), mapOf(d, object, d.Int), opt.Of(pick(d, links...))
	}
	return all
}

func converted(t testing.TB, data []byte, toJSON bool) []byte {
	t.Helper()
	document, err := kscene.Decode(t.Context(), "test", data)
	if err == nil {
		data, err = document.Encode(toJSON)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func mustMatch(t testing.TB, what, got, want string) {
	t.Helper()
	a, b := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			t.Fatalf("%s differs in line %d:\n got %q\nwant %q", what, i+1, a[i], b[i])
		}
	}
	if len(a) != len(b) {
		t.Fatalf("%s has %d lines, and should have %d", what, len(a), len(b))
	}
}

// checkRoundTrip takes a random world through both forms into one that changes while they load.
func checkRoundTrip(t *testing.T, d dice, size, before, meanwhile int) {
	from, to := appWith(t), appWith(t)
	defer from.Close()
	defer to.Close()
	if all := d.populate(from.W, size); size > 0 && d.IntN(2) == 0 {
		all[size-1-d.IntN(size)/4].Destroy()
	}
	from.Frames(1)
	want, binary, text := describe(from.W.Roots()), saved(t, from.W.Roots()), saved(t, from.W.Roots(), JSON)
	if !json.Valid(text) {
		t.Fatalf("this is not JSON:\n%s", text)
	}
	mustMatch(t, "the binary form as JSON", string(converted(t, binary, true)), string(text))
	mustMatch(t, "the JSON form as binary", string(converted(t, text, false)), string(binary))

	d.populate(to.W, before)
	for _, data := range [][]byte{binary, text} {
		s := LoadBytes(t.Context(), to.W, "test", data)
		d.populate(to.W, meanwhile)
		to.Frames(1)
		bystanders := slices.Collect(to.W.Roots())
		untouched := describe(only(bystanders...))
		copied := Instantiate(s, kodiak.Object{})
		level := opened(t, s)
		mustMatch(t, "the world", describe(level.Roots()), want)
		mustMatch(t, "the binary form", string(saved(t, level.Roots())), string(binary))
		mustMatch(t, "the JSON form", string(saved(t, level.Roots(), JSON)), string(text))
		tops := []kodiak.Object{copied}
		if count(level.Roots()) != 1 {
			tops = slices.Collect(copied.Children())
			for _, top := range tops {
				top.Transform().SetParent(kodiak.Transform{}, kodiak.KeepLocal)
			}
		}
		mustMatch(t, "the copy", describe(only(tops...)), want)

		// The adopted pages must serve as any others do.
		d.populate(to.W, size/4)
		mustMatch(t, "the world beside new objects", describe(level.Roots()), want)
		level.Close()
		to.Frames(1)
		mustMatch(t, "the rest of the world", describe(only(bystanders...)), untouched)
	}
}

var worlds = flag.Int("worlds", 40, "how many random worlds to take through both forms")

func TestRandomWorldsSurviveBothForms(t *testing.T) {
	for seed := range uint64(*worlds) {
		d := dice{rand.New(rand.NewPCG(seed, 0))}
		if !t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) { checkRoundTrip(t, d, d.IntN(30), d.IntN(5), d.IntN(5)) }) {
			break
		}
	}
}

func TestLargeWorldsSurviveWhereverTheirPagesGo(t *testing.T) {
	for i, sizes := range [][3]int{{1023, 0, 0}, {1200, 10, 0}, {1100, 0, 1100}} {
		checkRoundTrip(t, dice{rand.New(rand.NewPCG(uint64(i), 1))}, sizes[0], sizes[1], sizes[2])
	}
}

// sample builds what the files in testdata hold.
func sample(w *kodiak.World) {
	meshes, materials := madeAssets(w)
	house := w.Spawn("house")
	house.Transform().SetLocalPosition(geom.V3(1, 0.5, -2))
	house.SetTag("home")
	door, first, second := house.Spawn("door"), house.Spawn("window"), house.Spawn("window")
	door.Transform().SetLocalRotation(geom.Quat{Y: 1})
	first.Transform().SetLocalScale(geom.V3(-1, 1, 2))
	first.SetLayer(7)
	second.SetActive(false)
	kodiak.Add(second, Values{})
	values := kodiak.Add(second, Values{
		stats: stats{-4, 0.1}, On: true, Small: -128, Big: math.MinInt64, Count: math.MaxUint64, Single: float32(math.Inf(-1)),
		Complex: complex(math.Pi, math.Copysign(0, -1)), Text: "caf\xe9 熊\n", Blob: []byte{0, 255}, Where: geom.V3(1e20, 0, 0.25),
		Grid: [2][2]uint16{1: {3}}, Path: []geom.Vec2{}, Tree: tree{"oak", []tree{{Label: "twig"}}},
		Words: map[string][]int{"$cost": {1, 2}, "none": nil}, Cells: map[[2]int8]string{{1, -1}: "wall"}, Maybe: opt.Of[float32](0),
		Deep: opt.Of[[]string](nil), Wait: 1500 * time.Millisecond, When: time.Date(2001, 2, 3, 4, 5, 6, 7, time.UTC), Mood: 1,
		Moods: map[mood]mood{2: 0}, Huge: big.NewInt(12), private: "kept",
	})
	kodiak.Add(door, kodiak.MeshRenderer{Mesh: meshes[2], Material: materials[1]})
	kodiak.Add(door, Guard{Route: []int{7}}).Get().SetEnabled(false)
	links := kodiak.Add(door, Links{
		Target: second, Anchor: house.Transform(), Ref: values, Any: values.Get(), Friends: []kodiak.Object{first, {}},
		Scores: map[kodiak.Object]int{door: 5}, Mesh: meshes[3],
	}).Get()
	links.Pointer = links
	kodiak.Add(w.Spawn("ground"), kodiak.MeshRenderer{Mesh: w.Assets().Plane()})
}

// The files of each version stay for good, and are never written again.
var keptFiles = []string{"testdata/version1.kscene", "testdata/version1.kscene.json"}

func read(t testing.TB, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestFilesOfVersion1StillOpen(t *testing.T) {
	original := appWith(t)
	sample(original.W)
	for _, file := range keptFiles {
		s := loaded(t, appWith(t).W, read(t, file))
		mustMatch(t, file, describe(opened(t, s).Roots()), describe(original.W.Roots()))
		if len(s.Warnings()) > 0 {
			t.Errorf("%s: %q", file, s.Warnings())
		}
	}
	// Their ids are derived, so this also holds the derivation still.
	if !bytes.Equal(converted(t, read(t, keptFiles[0]), true), converted(t, read(t, keptFiles[1]), true)) {
		t.Error("the two forms hold different scenes")
	}
}

func TestInsertingAnObjectAddsOneLine(t *testing.T) {
	a := appWith(t)
	sample(a.W)
	before := strings.Split(string(saved(t, a.W.Roots(), JSON)), "\n")
	a.W.Find("house/door").Spawn("window")
	after := strings.Split(string(saved(t, a.W.Roots(), JSON)), "\n")
	if added := slices.DeleteFunc(slices.Clone(after), func(l string) bool { return slices.Contains(before, l) }); len(added) != 1 ||
		len(after) != len(before)+1 {
		t.Errorf("these lines are new: %q", added)
	}
}

func TestADeepChainSurvives(t *testing.T) {
	const depth = 10_000
	a := appWith(t)
	for o, i := a.W.Spawn("link"), 1; i < depth; i++ {
		o = o.Spawn("link")
		o.Transform().SetLocalPosition(geom.V3(1, 0, 0))
	}
	b := appWith(t)
	opened(t, loaded(t, b.W, saved(t, a.W.Objects(), JSON)))
	all := slices.Collect(b.W.Objects())
	if got := all[len(all)-1].Transform().Position().X; len(all) != depth || got != depth-1 {
		t.Errorf("there are %d objects, and the last is at %v", len(all), got)
	}
}
