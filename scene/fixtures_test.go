package scene

import (
	"bytes"
	"fmt"
	"iter"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/opt"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// mood has a text form of the game's own.
type mood uint8

var moods = []string{"calm", "angry", "asleep"}

func (m mood) MarshalText() ([]byte, error) { return []byte(moods[m]), nil }

func (m *mood) UnmarshalText(text []byte) error {
	i := slices.Index(moods, string(text))
	if *m = mood(max(i, 0)); i < 0 {
		return fmt.Errorf("%q is no mood", text)
	}
	return nil
}

type tree struct {
	Label    string
	Branches []tree
}

type stats struct {
	Level int16
	Luck  float64
}

// Values has a field of every kind that is no reference.
type Values struct {
	kodiak.Component
	stats
	On      bool
	Small   int8
	Big     int64
	Count   uint64
	Single  float32
	Complex complex128
	Text    string
	Blob    []byte
	Where   geom.Vec3
	Turn    geom.Quat
	Box     geom.Box
	Grid    [2][2]uint16
	Path    []geom.Vec2
	Tree    tree
	Words   map[string][]int
	Cells   map[[2]int8]string
	Odd     map[float32]int
	Maybe   opt.Value[float32]
	Deep    opt.Value[[]string]
	Wait    time.Duration
	When    time.Time
	Mood    mood
	Moods   map[mood]mood
	Huge    *big.Int
	private string
	Skipped func() `kodiak:"-"`
}

type named interface{ Object() kodiak.Object }

// Links has a field of every kind of reference.
type Links struct {
	kodiak.Component
	Target   kodiak.Object
	Anchor   kodiak.Transform
	Ref      kodiak.Ref[Values]
	Pointer  *Links
	Any      named
	Friends  []kodiak.Object
	Scores   map[kodiak.Object]int
	Maybe    opt.Value[kodiak.Ref[Links]]
	Mesh     asset.Handle[gfx.Mesh]
	Material asset.Handle[gfx.Material]
}

// Guard has defaults, and fields with former names.
type Guard struct {
	kodiak.Component
	Health float32 `kodiak:"was=HP,HitPoints"`
	Route  []int
	Stats  stats
	Alert  bool
}

func (g *Guard) Defaults() { g.Health, g.Route, g.Stats = 100, []int{1, 2}, stats{Level: 3, Luck: 0.5} }

// Witness writes down its hooks.
type Witness struct {
	kodiak.Component
	Other kodiak.Ref[Witness]
}

type diary struct {
	lines []string
	awake func(*Witness)
}

func diaryOf(w *kodiak.World) *diary { return kodiak.Service[diary](w) }

func (w *Witness) note(hook string) {
	d := diaryOf(w.World())
	d.lines = append(d.lines, hook+" "+w.Object().Name())
}

func (w *Witness) Awake() {
	w.note("awake")
	if f := diaryOf(w.World()).awake; f != nil {
		f(w)
	}
}

func (w *Witness) OnEnable()      { w.note("enable") }
func (w *Witness) Start()         { w.note("start") }
func (w *Witness) Update(float32) { w.note("update") }
func (w *Witness) OnDisable()     { w.note("disable") }
func (w *Witness) OnDestroy()     { w.note("destroy") }

// take returns the lines since it was last called.
func (d *diary) take() string {
	defer func() { d.lines = nil }()
	return strings.Join(d.lines, ", ")
}

func init() {
	kodiak.Register[Values]("Values")
	kodiak.Register[Links]("Links")
	kodiak.Register[Guard]("Guard")
	kodiak.Register[Witness]("Witness")
}

const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

func filesOf(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{"models/rock.obj": {Data: []byte(triangle)}}
	for pair := range slices.Chunk(pairs, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

// appWith returns an app with no graphics whose asset root has the given names and contents, and models/rock.obj.
func appWith(t testing.TB, pairs ...string) *apptest.App {
	return apptest.New(t, kodiak.Config{NoGraphics: true, NoMeshCache: true, NoHotReload: true, Assets: filesOf(pairs...)})
}

// objects returns a scene in the JSON form. Its objects start on line 2.
func objects(lines ...string) string {
	return `{"kscene": 1, "objects": [` + "\n" + strings.Join(lines, ",\n") + "\n]}"
}

func only(list ...kodiak.Object) iter.Seq[kodiak.Object] { return slices.Values(list) }

func saved(t testing.TB, set iter.Seq[kodiak.Object], options ...Option) []byte {
	t.Helper()
	var data bytes.Buffer
	if err := Write(&data, set, options...); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func loaded[T string | []byte](t testing.TB, w *kodiak.World, data T) *Scene {
	t.Helper()
	s := LoadBytes(t.Context(), w, "test.kscene", []byte(data))
	if err := s.Wait(); err != nil {
		t.Fatal(err)
	}
	return s
}

func opened(t testing.TB, s *Scene) *Level {
	t.Helper()
	if err := s.Wait(); err != nil {
		t.Fatal(err)
	}
	level, err := s.Open()
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func count[T any](seq iter.Seq[T]) int { return len(slices.Collect(seq)) }

func mustSay(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %q, and should say %q", err, part)
		}
	}
}

// describer writes down all that can be seen of some objects, by plain reflection and through the public API.
type describer struct {
	numbers map[any]int // of objects, pointers to components, and handles, as they are met
}

func describe(tops iter.Seq[kodiak.Object]) string {
	d := describer{map[any]int{}}
	var all []kodiak.Object
	for top := range tops {
		all = slices.AppendSeq(append(all, top), top.Descendants())
	}
	for _, o := range all {
		d.numbers[o] = len(d.numbers) + 1
		for c := range kodiak.FindAll[named](o) {
			d.numbers[c] = len(d.numbers) + 1
		}
	}
	var text strings.Builder
	for _, o := range all {
		t := o.Transform()
		fmt.Fprintf(&text, "%q in %d: %q %d %v %v %v %v %v %v\n", o.Name(), d.numbers[o.Parent()], o.Tag(), o.Layer(),
			o.ActiveSelf(), o.Active(), t.LocalPosition(), t.LocalRotation(), t.LocalScale(), t.Matrix())
		for c := range kodiak.FindAll[named](o) {
			fmt.Fprintf(&text, "  %T on %d %v %s\n", c, d.numbers[c.Object()], c.(interface{ Enabled() bool }).Enabled(),
				d.value(reflect.ValueOf(c).Elem()))
		}
	}
	return text.String()
}

func (d describer) reference(to any) string {
	if n := d.numbers[to]; n != 0 {
		return fmt.Sprint("->", n)
	}
	return "->outside"
}

func describeHandle[T any](d describer, h asset.Handle[T]) string {
	if h.IsZero() || h.Path() != "" {
		return h.Path()
	}
	if d.numbers[h] == 0 {
		d.numbers[h] = len(d.numbers) + 1
	}
	data := *h.Get()
	return d.reference(h) + d.value(reflect.ValueOf(&data).Elem())
}

func (d describer) special(v any) (text string, ok bool) {
	switch v := v.(type) {
	case kodiak.Component, func():
	case kodiak.Object:
		if v.Alive() {
			text = d.reference(v)
		}
	case kodiak.Transform:
		return d.special(v.Object())
	case kodiak.Ref[Values]:
		return d.special(v.Get())
	case kodiak.Ref[Links]:
		return d.special(v.Get())
	case kodiak.Ref[kodiak.MeshRenderer]:
		return d.special(v.Get())
	case *Values, *Links, *Guard, *kodiak.MeshRenderer:
		if p := reflect.ValueOf(v); !p.IsNil() && !p.Elem().IsZero() {
			text = d.reference(v)
		}
	case nil:
	case asset.Handle[gfx.Mesh]:
		text = describeHandle(d, v)
	case asset.Handle[gfx.Material]:
		text = describeHandle(d, v)
	case asset.Handle[gfx.Texture]:
		text = describeHandle(d, v)
	case time.Time:
		text = v.Format(time.RFC3339Nano)
	case *big.Int:
		text = v.String()
	default:
		return "", false
	}
	return text, true
}

// value takes one that can be addressed.
func (d describer) value(v reflect.Value) string {
	v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
	if text, ok := d.special(v.Interface()); ok {
		return text
	}
	var parts []string
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, d.value(v.Field(i)))
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			parts = append(parts, d.value(v.Index(i)))
		}
	case reflect.Map:
		for at := v.MapRange(); at.Next(); {
			key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			key.SetIterKey(at)
			value.SetIterValue(at)
			if text := d.value(key); text != "" { // a key that is gone takes its entry with it
				parts = append(parts, text+":"+d.value(value))
			}
		}
		slices.Sort(parts)
	default:
		return fmt.Sprintf("%#v", v.Interface())
	}
	if k := v.Kind(); (k == reflect.Slice || k == reflect.Map) && v.IsNil() {
		return "nil"
	}
	return "{" + strings.Join(parts, " ") + "}"
}
