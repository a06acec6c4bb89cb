// Package slotmap hands out the slots of the engine's generational maps.
//
// It only keeps track of which slots are taken. Each slot's generation lies with its owner's data, in the cache line
// that a checked access is about to read anyway.
package slotmap

import "math/bits"

// Slots is a set of taken indices that always gives out the lowest free one, so that what is alive stays packed
// and in the same order in every pool. The zero value has none taken.
type Slots struct {
	taken []uint64 // a bit for each slot
	full  []uint64 // a bit for each word of taken that has no free slot
	first int      // no word of full before this one has a free slot
	count int
}

// Take marks the lowest free slot as taken and returns it.
func (s *Slots) Take() uint32 {
	for s.first < len(s.full) && s.full[s.first] == ^uint64(0) {
		s.first++
	}
	word := s.first * 64
	if s.first < len(s.full) {
		word += bits.TrailingZeros64(^s.full[s.first])
	}
	free := ^s.Word(word)
	s.TakeWord(word, free&-free)
	return uint32(word*64 + bits.TrailingZeros64(free))
}

// TakeWord marks free slots from 64*word on as taken, one for each bit of mask.
func (s *Slots) TakeWord(word int, mask uint64) {
	for word >= len(s.taken) {
		s.taken = append(s.taken, 0)
	}
	for word/64 >= len(s.full) {
		s.full = append(s.full, 0)
	}
	s.count += bits.OnesCount64(mask)
	if s.taken[word] |= mask; s.taken[word] == ^uint64(0) {
		s.full[word/64] |= 1 << (word % 64)
	}
}

// Free gives back a slot that is taken.
func (s *Slots) Free(slot uint32) {
	word := int(slot / 64)
	s.taken[word] &^= 1 << (slot % 64)
	s.full[word/64] &^= 1 << (word % 64)
	s.first = min(s.first, word/64)
	s.count--
}

// Word returns a bit for each taken slot from 64*word on.
func (s *Slots) Word(word int) uint64 {
	if word < len(s.taken) {
		return s.taken[word]
	}
	return 0
}

// Len returns the number of taken slots.
func (s *Slots) Len() int { return s.count }
