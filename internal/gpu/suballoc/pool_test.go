package suballoc

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

var errFull = errors.New("full")

// driver hands out blocks, which are flags for the units in use, up to a budget.
type driver struct {
	budget, reserved int64
	sizes            []int64 // of all blocks ever made
}

func (d *driver) pool(t *testing.T) *Pool[units] {
	return &Pool[units]{
		MinBlock: 64, MaxBlock: 512,
		NewBlock: func(size int64) (units, error) {
			if d.reserved+size > d.budget {
				return nil, errFull
			}
			d.reserved, d.sizes = d.reserved+size, append(d.sizes, size)
			return make(units, size), nil
		},
		FreeBlock: func(u units) {
			if slices.Contains(u, true) {
				t.Fatal("a block was freed while in use, or twice")
			}
			u[0] = true
			d.reserved -= int64(len(u))
		},
	}
}

func TestPoolNeverOverlapsOrLeaks(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		d := &driver{budget: 100 + random.Int64N(5000)}
		p := d.pool(t)
		var live []Allocation[units]
		free := func(i int) {
			live[i].Block.set(hole{live[i].Offset, live[i].Size}, false)
			p.Free(live[i])
			live = slices.Delete(live, i, i+1)
		}
		for range 400 {
			if len(live) > 0 && random.IntN(5) < 2 {
				free(random.IntN(len(live)))
				continue
			}
			size, align := 1+random.Int64N(int64(4)<<random.IntN(9)), int64(1)<<random.IntN(6)
			a, err := p.Alloc(size, align)
			if err != nil {
				if !errors.Is(err, errFull) || d.reserved+size <= d.budget || p.Trim() {
					t.Fatalf("seed %d: Alloc(%d) failed with %d of %d reserved: %v", seed, size, d.reserved, d.budget, err)
				}
				continue
			}
			if a.Size != size || a.Offset%align != 0 || !a.Block.free(a.Offset, size) {
				t.Fatalf("seed %d: Alloc(%d, %d) gave %d units at %d", seed, size, align, a.Size, a.Offset)
			}
			a.Block.set(hole{a.Offset, size}, true)
			live = append(live, a)
		}
		for len(live) > 0 {
			free(0)
		}
		if p.Trim(); d.reserved != 0 {
			t.Fatalf("seed %d: %d units were not returned", seed, d.reserved)
		}
	}
}

func TestPoolGrowsAndShrinks(t *testing.T) {
	d := &driver{budget: 1 << 20}
	p := d.pool(t)
	var live []Allocation[units]
	for _, size := range append(slices.Repeat([]int64{32}, 48), 257) {
		a, _ := p.Alloc(size, 1)
		live = append(live, a)
	}
	if want := []int64{64, 64, 128, 256, 512, 512, 257}; !slices.Equal(d.sizes, want) {
		t.Errorf("the blocks have sizes %v, want %v", d.sizes, want)
	}
	for _, a := range slices.Backward(live) {
		p.Free(a)
	}
	made := len(d.sizes)
	for range 10 {
		a, _ := p.Alloc(32, 1)
		p.Free(a)
	}
	if d.reserved != 64 || len(d.sizes) != made {
		t.Errorf("an empty pool holds %d units and made %d more blocks, want 64 and 0", d.reserved, len(d.sizes)-made)
	}
}
