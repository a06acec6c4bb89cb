package slotmap

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAlwaysGivesTheLowestFreeSlot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var slots Slots
	var model []bool
	count := 0
	for step := range 40000 {
		// Grow past several summary words first, then churn.
		if i := random.IntN(len(model) + 1); step > 9000 && i < len(model) && model[i] && random.IntN(2) == 0 {
			slots.Free(uint32(i))
			model[i] = false
			count--
			continue
		}
		want := slices.Index(model, false)
		if want < 0 {
			want, model = len(model), append(model, false)
		}
		model[want] = true
		count++
		if got := slots.Take(); int(got) != want || slots.Len() != count {
			t.Fatalf("step %d: took %d of %d, want %d of %d", step, got, slots.Len(), want, count)
		}
	}
}

func TestTakeWordLeavesTheGapFree(t *testing.T) {
	var slots Slots
	slots.TakeWord(1, ^uint64(0))
	for want := range uint32(64) {
		if got := slots.Take(); got != want {
			t.Fatalf("took %d, want %d", got, want)
		}
	}
	if got := slots.Take(); got != 128 {
		t.Fatalf("took %d, want the first slot after the word", got)
	}
}
