package slotmap

import "testing"

func TestAnArenaAdoptsIntoItsEmptyPages(t *testing.T) {
	var a Arena[int]
	first, _ := a.Take()
	*first = -1
	for range 3 {
		var other Arena[int]
		var values []*int
		for range 3*arenaPage - 5 {
			v, _ := other.Take()
			values = append(values, v)
		}
		offset := a.Adopt(&other)
		if a.Len() != 1+len(values) || a.Cap() != 4*arenaPage || a.At(0) != first || other.Len() != 0 {
			t.Fatalf("it holds %d of %d", a.Len(), a.Cap())
		}
		for i, v := range values {
			if a.At(offset+int32(i)) != v {
				t.Fatalf("value %d is lost", i)
			}
			a.Free(offset + int32(i))
		}
	}
}

func TestAnArenaBorrowsNoMoreThanItLacks(t *testing.T) {
	var a Arena[int]
	a.Take()
	for range 3 {
		var spare Arena[int]
		spare.Reserve(3 * arenaPage)
		if a.Borrow(&spare, 0); a.Cap() != 4*arenaPage || spare.Cap() != 0 {
			t.Fatalf("it has room for %d, and the spare one for %d", a.Cap(), spare.Cap())
		}
	}
}
