package kscene

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

// The tests of package scene take whole files through this one, and fuzz both readers.

func TestNumbersKeepTheirValuesThroughJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var tables Tables
	throughJSON := func(write func(*Writer)) *Reader {
		var w Writer
		var r Reader
		w.Begin(&tables)
		write(&w)
		want := w.Finish()
		r.Begin(&tables, want)
		r.Next()
		p := parser{scanner: scanner{data: []byte(r.Number()), interns: map[string]string{}}}
		p.writer.Begin(&tables)
		if p.value(1); p.err != nil || string(p.writer.Finish()) != string(want) {
			t.Fatalf("%s is read as %x, and was %x: %v", r.Number(), p.writer.Finish(), want, p.err)
		}
		return &r
	}
	for range 20_000 {
		single := math.Float32frombits(random.Uint32())
		decimal, _ := strconv.ParseFloat(strconv.FormatFloat(float64(single), 'e', random.IntN(10), 64), 64)
		got, _ := throughJSON(func(w *Writer) { w.Float32(single) }).Float32()
		if math.Float32bits(got) != math.Float32bits(single) && !math.IsNaN(float64(single)) {
			t.Fatalf("%v becomes %v", single, got)
		}
		for _, double := range []float64{float64(single), decimal, math.Float64frombits(random.Uint64())} {
			got := throughJSON(func(w *Writer) { w.Float64(double) }).Float64()
			if math.Float64bits(got) != math.Float64bits(double) && !math.IsNaN(double) {
				t.Fatalf("%v becomes %v", double, got)
			}
		}
	}
}

func TestPathsLeadBackToTheirAssets(t *testing.T) {
	for _, c := range []struct{ folder, asset, stored string }{
		{".", "a.obj", "a.obj"},
		{"levels", "levels/a.obj", "a.obj"},
		{"levels/one", "levels/once/a.glb#arm/../hand", "../once/a.glb#arm/../hand"},
		{"levels/one", "a.png#linear", "../../a.png#linear"},
		{"levels", "builtin:cube", "builtin:cube"},
		{"levels", "levels/builtin:cube", "./builtin:cube"},
	} {
		if got := Relative(c.folder, c.asset); got != c.stored || Resolve(c.folder, got) != c.asset ||
			Resolve("elsewhere", Rooted(c.asset)) != c.asset {
			t.Errorf("%+v: it is stored as %s, which leads to %s", c, got, Resolve(c.folder, got))
		}
	}
}

func TestADerivedIDThatIsTakenGetsAnother(t *testing.T) {
	d, err := Decode(t.Context(), "test", []byte(`{"kscene": 1, "objects": [{"name": "a"}, {"name": "b", "id": "a"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if ids, err := d.allIDs(); err != nil || ids[1] != "a" || ids[0] == "a" {
		t.Errorf("the ids are %q: %v", ids, err)
	}
}
