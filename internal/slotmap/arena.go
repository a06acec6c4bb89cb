package slotmap

import "math/bits"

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
