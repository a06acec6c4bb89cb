package suballoc

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// units is the simple version of Ranges: one flag for each unit in use.
type units []bool

func (u units) free(offset, size int64) bool {
	return offset+size <= int64(len(u)) && !slices.Contains(u[offset:offset+size], true)
}

func (u units) fits(size, align int64) bool {
	for offset := int64(0); offset < int64(len(u)); offset += align {
		if u.free(offset, size) {
			return true
		}
	}
	return false
}

func (u units) set(h hole, used bool) {
	for i := h.offset; i < h.end(); i++ {
		u[i] = used
	}
}

func TestRangesAgainstFlags(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		size := 1 + random.Int64N(400)
		r, model := NewRanges(size), make(units, size)
		var live []hole
		var used int64
		for range 300 {
			if len(live) > 0 && random.IntN(5) < 2 {
				i := random.IntN(len(live))
				r.Free(live[i].offset, live[i].size)
				model.set(live[i], false)
				used -= live[i].size
				live = slices.Delete(live, i, i+1)
				continue
			}
			n, align := 1+random.Int64N(40), []int64{1, 2, 3, 4, 16, 64}[random.IntN(6)]
			offset, ok := r.Alloc(n, align)
			if ok != model.fits(n, align) || ok && (offset%align != 0 || !model.free(offset, n)) {
				t.Fatalf("seed %d: Alloc(%d, %d) = %d, %v with %v in use", seed, n, align, offset, ok, live)
			}
			if ok {
				live, used = append(live, hole{offset, n}), used+n
				model.set(hole{offset, n}, true)
			}
			if r.Used() != used {
				t.Fatalf("seed %d: Used() = %d, want %d", seed, r.Used(), used)
			}
		}
		for _, h := range live {
			r.Free(h.offset, h.size)
		}
		if _, ok := r.Alloc(size, 1); !ok {
			t.Fatalf("seed %d: the holes were not merged: %v", seed, r.byOffset)
		}
	}
}

func TestRangesTakeTheSmallestHole(t *testing.T) {
	r := NewRanges(100)
	r.Alloc(100, 1)
	r.Free(0, 30)
	r.Free(40, 10)
	r.Free(60, 20)
	if offset, _ := r.Alloc(11, 1); offset != 60 {
		t.Errorf("11 units went to %d, want 60", offset)
	}
}

func TestFreeingWhatIsFreePanics(t *testing.T) {
	for _, h := range []hole{{10, 10}, {5, 6}, {19, 2}, {-1, 2}, {95, 6}} {
		r := NewRanges(100)
		r.Alloc(100, 1)
		r.Free(10, 10)
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("Free(%d, %d) did not panic", h.offset, h.size)
				}
			}()
			r.Free(h.offset, h.size)
		}()
	}
}

func BenchmarkRangesWith10000Live(b *testing.B) {
	random, r, live := rand.New(rand.NewPCG(1, 0)), NewRanges(1<<32), make([]hole, 10_000)
	for b.Loop() {
		h := &live[random.IntN(len(live))]
		if h.size > 0 {
			r.Free(h.offset, h.size)
		}
		h.size = 1 + random.Int64N(100_000)
		h.offset, _ = r.Alloc(h.size, 256)
	}
}
