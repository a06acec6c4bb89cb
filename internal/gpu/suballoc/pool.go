package suballoc

import "slices"

// Pool sub-allocates from blocks of type B, which it takes and returns as the need changes. Each new block is about
// as large as all the others together, so a small program takes little and a large one takes few.
type Pool[B any] struct {
	// MinBlock and MaxBlock bound the size of shared blocks. What exceeds half of MaxBlock gets a block of its own.
	MinBlock, MaxBlock int64
	// NewBlock takes a block from the driver. Offset 0 in it must meet every alignment.
	NewBlock func(size int64) (B, error)
	// FreeBlock returns one.
	FreeBlock func(B)

	blocks []*block[B] // the shared ones, oldest first
}

type block[B any] struct {
	memory B
	ranges *Ranges
}

// Allocation is a part of a block.
type Allocation[B any] struct {
	Block        B
	Offset, Size int64
	shared       *block[B] // nil if it has the block to itself
}

// Alloc takes size bytes at a multiple of align, both positive. Its error is NewBlock's.
func (p *Pool[B]) Alloc(size, align int64) (Allocation[B], error) {
	if size <= p.MaxBlock/2 {
		for _, b := range p.blocks {
			if offset, ok := b.ranges.Alloc(size, align); ok {
				return Allocation[B]{b.memory, offset, size, b}, nil
			}
		}
		if b := p.grow(size); b != nil {
			offset, _ := b.ranges.Alloc(size, align)
			return Allocation[B]{b.memory, offset, size, b}, nil
		}
	}
	memory, err := p.NewBlock(size)
	if err != nil && p.Trim() {
		memory, err = p.NewBlock(size)
	}
	if err != nil {
		return Allocation[B]{}, err
	}
	return Allocation[B]{Block: memory, Size: size}, nil
}

// grow adds a shared block with room for size, settling for less when memory is short. It returns nil if even the
// smallest is refused.
func (p *Pool[B]) grow(size int64) *block[B] {
	var total int64
	for _, b := range p.blocks {
		total += b.ranges.Size()
	}
	want := p.MinBlock
	for want < max(total, 2*size) && want < p.MaxBlock {
		want = min(2*want, p.MaxBlock)
	}
	for ; want >= max(size, p.MinBlock); want /= 2 {
		if memory, err := p.NewBlock(want); err == nil {
			b := &block[B]{memory, NewRanges(want)}
			p.blocks = append(p.blocks, b)
			return b
		}
	}
	return nil
}

// Free gives an allocation back. One empty block is kept, the smallest, so that making and freeing a resource over
// and over does not reach the driver.
func (p *Pool[B]) Free(a Allocation[B]) {
	if a.shared == nil {
		p.FreeBlock(a.Block)
		return
	}
	a.shared.ranges.Free(a.Offset, a.Size)
	if a.shared.ranges.Used() > 0 {
		return
	}
	spare := a.shared
	for _, b := range p.blocks {
		if b.ranges.Used() == 0 && b.ranges.Size() < spare.ranges.Size() {
			spare = b
		}
	}
	p.freeEmpty(spare)
}

// Trim returns the empty block, and reports whether there was one.
func (p *Pool[B]) Trim() bool {
	before := len(p.blocks)
	p.freeEmpty(nil)
	return len(p.blocks) < before
}

func (p *Pool[B]) freeEmpty(except *block[B]) {
	p.blocks = slices.DeleteFunc(p.blocks, func(b *block[B]) bool {
		if b == except || b.ranges.Used() > 0 {
			return false
		}
		p.FreeBlock(b.memory)
		return true
	})
}
