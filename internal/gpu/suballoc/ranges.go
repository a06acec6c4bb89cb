// Package suballoc carves small allocations out of large blocks. It only counts bytes, and knows no GPU API.
package suballoc

import (
	"cmp"
	"slices"
)

// Ranges hands out parts of the interval from 0 to a size. It takes the smallest hole that fits, and merges
// neighbouring holes.
type Ranges struct {
	size, used int64
	// The same holes in two orders: one to find neighbours, the other to find a fit.
	byOffset, bySize []hole
}

type hole struct{ offset, size int64 }

func (h hole) end() int64 { return h.offset + h.size }

func offsetOrder(a, b hole) int { return cmp.Compare(a.offset, b.offset) }

func sizeOrder(a, b hole) int { return cmp.Or(cmp.Compare(a.size, b.size), offsetOrder(a, b)) }

// NewRanges returns an allocator with all of size free.
func NewRanges(size int64) *Ranges {
	r := &Ranges{size: size}
	r.add(hole{0, size})
	return r
}

// Size returns the length of the whole interval.
func (r *Ranges) Size() int64 { return r.size }

// Used returns how much is allocated.
func (r *Ranges) Used() int64 { return r.used }

// Alloc takes size units at a multiple of align, both positive. It fails only if no hole can hold them.
func (r *Ranges) Alloc(size, align int64) (offset int64, ok bool) {
	first, _ := slices.BinarySearchFunc(r.bySize, hole{size: size}, sizeOrder)
	for _, h := range r.bySize[first:] {
		offset = (h.offset + align - 1) / align * align
		if size > h.end()-offset {
			continue
		}
		r.remove(h)
		r.add(hole{h.offset, offset - h.offset})
		r.add(hole{offset + size, h.end() - offset - size})
		r.used += size
		return offset, true
	}
	return 0, false
}

// Free gives back what Alloc returned. It panics if a part of that is free already.
func (r *Ranges) Free(offset, size int64) {
	start, end := offset, offset+size
	before, after := hole{}, hole{offset: r.size}
	i, _ := slices.BinarySearchFunc(r.byOffset, hole{offset: offset}, offsetOrder)
	if i > 0 {
		before = r.byOffset[i-1]
	}
	if i < len(r.byOffset) {
		after = r.byOffset[i]
	}
	if before.end() > start || end > after.offset {
		panic("suballoc: Free of a range that is not allocated")
	}
	if before.end() == start {
		r.remove(before)
		start = before.offset
	}
	if after.offset == end {
		r.remove(after)
		end = after.end()
	}
	r.add(hole{start, end - start})
	r.used -= size
}

func (r *Ranges) add(h hole) {
	if h.size > 0 {
		i, _ := slices.BinarySearchFunc(r.byOffset, h, offsetOrder)
		j, _ := slices.BinarySearchFunc(r.bySize, h, sizeOrder)
		r.byOffset, r.bySize = slices.Insert(r.byOffset, i, h), slices.Insert(r.bySize, j, h)
	}
}

func (r *Ranges) remove(h hole) {
	if h.size > 0 {
		i, _ := slices.BinarySearchFunc(r.byOffset, h, offsetOrder)
		j, _ := slices.BinarySearchFunc(r.bySize, h, sizeOrder)
		r.byOffset, r.bySize = slices.Delete(r.byOffset, i, i+1), slices.Delete(r.bySize, j, j+1)
	}
}
