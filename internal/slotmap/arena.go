package slotmap

import (
	"math/bits"

	"github.com/kodiak3d/kodiak/internal/prefault"
)

const arenaPage = 128

// Arena holds values that never move, under the lowest free numbers. Once it has grown, taking and freeing allocate
// nothing. The zero Arena is empty.
type Arena[T any] struct {
	slots Slots
	pages []*[arenaPage]T
}

// Take returns a zero value and its number.
func (a *Arena[T]) Take() (*T, int32) {
	number := int32(a.slots.Take())
	if int(number) == a.Cap() {
		a.pages = append(a.pages, new([arenaPage]T))
	}
	return a.At(number), number
}

// Free makes a value zero, and its number free.
func (a *Arena[T]) Free(number int32) {
	var zero T
	*a.At(number) = zero
	a.slots.Free(uint32(number))
}

// At returns the value with a number below Cap, which is zero if that is free.
func (a *Arena[T]) At(number int32) *T {
	return &a.pages[uint32(number)/arenaPage][uint32(number)%arenaPage]
}

// Len returns the number of values that are taken.
func (a *Arena[T]) Len() int { return a.slots.Len() }

// Cap returns a number above all that have been taken.
func (a *Arena[T]) Cap() int { return len(a.pages) * arenaPage }

// All yields the values that are taken, in the order of their numbers. yield may free the one that it is given.
func (a *Arena[T]) All(yield func(*T) bool) {
	for word := range a.Cap() / 64 {
		for left := a.slots.Word(word); left != 0; left &= left - 1 {
			if !yield(a.At(int32(word*64 + bits.TrailingZeros64(left)))) {
				return
			}
		}
	}
}

// Adopt moves all values of other, which is left empty, into a. They stay where they are in memory, and their numbers
// rise by the offset that is returned. Pages of a that hold nothing make way for them.
func (a *Arena[T]) Adopt(other *Arena[T]) (offset int32) {
	const words = arenaPage / 64
	first := 0
	for word := 0; word < (first+len(other.pages))*words; word++ { //nolint:intrange // first rises
		if a.slots.Word(word) != 0 {
			first = word/words + 1
		}
	}
	replaced := copy(a.pages[first:], other.pages)
	a.pages = append(a.pages, other.pages[replaced:]...)
	for word := range len(other.pages) * words {
		a.slots.TakeWord(first*words+word, other.slots.Word(word))
	}
	*other = Arena[T]{}
	return int32(first * arenaPage)
}

// Reserve gives an arena that holds nothing the memory for n values, and has the system map it.
func (a *Arena[T]) Reserve(n int) {
	for a.Cap() < n {
		page := new([arenaPage]T)
		prefault.Slice(page[:])
		a.pages = append(a.pages, page)
	}
}

// Borrow takes memory from spare, which holds nothing and is left with none, until a has as much room as that had.
// The room for a promised number of values does not count.
func (a *Arena[T]) Borrow(spare *Arena[T], promised int) {
	free := max(a.Cap()-a.Len()-promised, 0) / arenaPage
	a.pages = append(a.pages, spare.pages[min(free, len(spare.pages)):]...)
	*spare = Arena[T]{}
}
