package obj

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// batch is how many vertices or corners are handled between two pauses.
const batch = 1 << 14

// pause lets other goroutines run, above all the game's, and reports whether the load was cancelled.
func pause(ctx context.Context) error {
	runtime.Gosched()
	return ctx.Err()
}

// together runs work on n goroutines, of which the caller's is one. A panic in any is raised again in the caller,
// where it can be recovered.
func together(n int, work func()) {
	var (
		group   sync.WaitGroup
		failure atomic.Pointer[any]
	)
	defer func() {
		group.Wait()
		if p := failure.Load(); p != nil {
			panic(*p)
		}
	}()
	for range n - 1 {
		group.Go(func() {
			defer func() {
				if p := recover(); p != nil {
					failure.Store(&p)
				}
			}()
			work()
		})
	}
	work()
}

// each calls job for 0 to n-1 on the reader's workers, unless ctx ends first.
func (r *reader) each(ctx context.Context, n int, job func(i int)) error {
	var next atomic.Int64
	together(min(r.workers, n), func() {
		for pause(ctx) == nil {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			job(i)
		}
	})
	return ctx.Err()
}

// eachChunk calls job for every chunk on the reader's workers, then collects the warnings and the first fault.
func (r *reader) eachChunk(ctx context.Context, job func(c *chunk)) error {
	if err := r.each(ctx, len(r.chunks), func(i int) { job(r.chunks[i]) }); err != nil {
		return err
	}
	return r.collect()
}

// reserve returns s with room for n more elements. It copies in pieces, since the garbage collector has to wait for
// a single copy to end, and holds up every goroutine meanwhile.
func reserve[T any](s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	grown := make([]T, len(s), max(2*len(s), len(s)+n))
	for i := 0; i < len(s); i += batch {
		copy(grown[i:], s[i:min(i+batch, len(s))])
		runtime.Gosched()
	}
	return grown
}

// eachBatch calls job on the reader's workers for ranges that together cover 0 to n-1.
func (r *reader) eachBatch(ctx context.Context, n int, job func(from, to int)) error {
	return r.each(ctx, (n+batch-1)/batch, func(i int) { job(i*batch, min((i+1)*batch, n)) })
}
