package store

import "github.com/kodiak3d/kodiak/internal/slotmap"

// spaceShift makes the blocks in which a stage's spaces are numbered large enough for the few that a running game
// adds during a load to fit below them, mostly.
const spaceShift = 8

// Vacancy is a picture of which of a world's pages are in use. A [Stage] numbers its own by it, so that they most
// likely fit into that world as they are.
type Vacancy struct {
	objects, spaces blocks
	pools           map[*Class]blocks
}

// Vacancy returns the present picture.
func (w *World) Vacancy() *Vacancy {
	v := &Vacancy{
		objects: blocksOf(&w.objects, len(w.pages), pageShift),
		spaces:  blocksOf(&w.spaces.slots, blockCount(len(w.spaces.list), spaceShift), spaceShift),
		pools:   map[*Class]blocks{},
	}
	for _, pool := range w.Pools() {
		used := make(blocks, len(pool.pages))
		for n, page := range pool.pages {
			used[n] = page != nil && page.used != Mask{}
		}
		v.pools[pool.Class] = used
	}
	return v
}

// blocks says for each block of slots whether any is taken. All beyond its end are free.
type blocks []bool

func blockCount(slots int, shift uint32) int { return (slots + 1<<shift - 1) >> shift }

// blocksOf takes blocks of at least 64 slots.
func blocksOf(slots *slotmap.Slots, n int, shift uint32) blocks {
	used, words := make(blocks, n), 1<<shift/64
	for word := range n * words {
		used[word/words] = used[word/words] || slots.Word(word) != 0
	}
	return used
}

func (b blocks) free(first, n int) bool {
	for at := first; at < min(first+n, len(b)); at++ {
		if b[at] {
			return false
		}
	}
	return true
}

// find returns the first of the lowest n free blocks in a row.
func (b blocks) find(n int) (first int) {
	for at, used := range b {
		if used && at < first+n {
			first = at + 1
		}
	}
	return first
}

// span is a run of slots that starts with a block.
type span struct {
	first uint32
	count int
	shift uint32
}

func spanIn(b blocks, count int, shift uint32) span {
	return span{uint32(b.find(blockCount(count, shift))) << shift, count, shift}
}

func (s span) firstBlock() int { return int(s.first >> s.shift) }

func (s span) endBlock() int { return s.firstBlock() + blockCount(s.count, s.shift) }

func (s span) end() int { return int(s.first) + s.count }

// fit moves s to free blocks if its own are not, and returns by how many slots, modulo 2^32.
func (s *span) fit(b blocks) (moved uint32) {
	was := s.first
	if !b.free(s.firstBlock(), s.endBlock()-s.firstBlock()) {
		*s = spanIn(b, s.count, s.shift)
	}
	return s.first - was
}

// takeFrom marks the free slots of s as taken.
func (s span) takeFrom(slots *slotmap.Slots) {
	for at := int(s.first); at < s.end(); {
		n := min(64-at%64, s.end()-at)
		slots.TakeWord(at/64, ^uint64(0)>>(64-n)<<(at%64))
		at += n
	}
}
