package obj

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
)

// samePositions returns, for each position, the first one with the same value and colour.
//
// Most files repeat few positions, and a hash table of them all would miss the processor's cache at every step. So a
// sieve of two bits a slot comes first, and only positions that share their slot go into a table.
func (r *reader) samePositions(ctx context.Context) ([]int32, error) {
	seed := rand.Uint64() // so that no file makes every position collide; the result does not depend on it
	same := make([]int32, len(r.positions))
	err := r.eachBatch(ctx, len(same), func(from, to int) {
		for i := from; i < to; i++ {
			same[i] = int32(r.hashPosition(seed, i) >> 32)
		}
	})
	if err != nil {
		return nil, err
	}

	type slots struct{ once, twice uint32 }
	sieve := make([]slots, len(same)/4+1)
	clear(sieve) // a fresh page that is read before it is written faults twice
	slotOf := func(hash int32) (*slots, uint32) { return &sieve[scaled(hash, len(sieve))], 1 << (hash & 31) }
	suspects := 0
	for from := 1; from < len(same) && pause(ctx) == nil; from += batch {
		for _, hash := range same[from:min(from+batch, len(same))] {
			s, bit := slotOf(hash)
			suspects += bits.OnesCount32(s.once&bit) + bits.OnesCount32(s.once&^s.twice&bit)
			s.twice |= s.once & bit
			s.once |= bit
		}
	}

	table := make([]int32, 2*suspects+1)
	for from := 1; from < len(same) && pause(ctx) == nil; from += batch {
		for i := from; i < min(from+batch, len(same)); i++ {
			hash := same[i]
			same[i] = int32(i)
			if s, bit := slotOf(hash); s.twice&bit != 0 {
				same[i] = r.intern(table, scaled(hash, len(table)), int32(i))
			}
		}
	}
	same[0] = 0
	return same, ctx.Err()
}

// scaled maps a hash evenly onto 0 to n-1.
func scaled(hash int32, n int) int { return int(uint64(uint32(hash)) * uint64(n) >> 32) }

// intern returns the position in table that equals position i, and adds i if there is none.
func (r *reader) intern(table []int32, slot int, i int32) int32 {
	for ; table[slot] != 0; slot = (slot + 1) % len(table) {
		known := table[slot]
		if r.positions[known] == r.positions[i] && (r.colors == nil || r.colors[known] == r.colors[i]) {
			return known
		}
	}
	table[slot] = i
	return i
}

func (r *reader) hashPosition(seed uint64, i int) uint64 {
	p := r.positions[i]
	hash := mix(mix(seed, p.X, p.Y), p.Z, 0)
	if r.colors != nil {
		c := r.colors[i]
		hash = mix(mix(hash, c.R, c.G), c.B, c.A)
	}
	return hash
}

// mix adds two numbers to a hash. Adding zero turns -0 into 0, which it equals.
func mix(hash uint64, x, y float32) uint64 {
	hi, lo := bits.Mul64(hash^(uint64(math.Float32bits(x+0))<<32|uint64(math.Float32bits(y+0))), 0x9e3779b97f4a7c15)
	return hi ^ lo
}
