package parallel

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/kodiak3d/kodiak/internal/race"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestEveryRoundRunsOnce(t *testing.T) {
	for _, workers := range []int{0, 1, 2, 8} {
		p := New(workers)
		busy := make([]atomic.Bool, p.Workers())
		for n := range 200 {
			done := make([]int, n)
			p.For(n, n%7, func(worker, from, to int) {
				if busy[worker].Swap(true) {
					t.Errorf("worker %d runs twice at once", worker)
				}
				for i := from; i < to; i++ {
					done[i]++
				}
				busy[worker].Store(false)
			})
			for i, times := range done {
				if times != 1 {
					t.Fatalf("%d workers: round %d of %d ran %d times", workers, i, n, times)
				}
			}
		}
		p.Close()
	}
}

func TestSleepersWake(t *testing.T) {
	p := New(4)
	defer p.Close()
	for range 3 {
		var all sync.WaitGroup
		all.Add(4)
		p.For(4, 1, func(_, _, _ int) { all.Done(); all.Wait() }) // ends only if four run at once
		for p.crew.asleep.Load() != 3 {
			time.Sleep(time.Millisecond)
		}
	}
}

func TestNoAllocation(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	p := New(4)
	defer p.Close()
	var sum atomic.Int64
	body := func(_, from, to int) { sum.Add(int64(to - from)) }
	if n := testing.AllocsPerRun(100, func() { p.For(1000, 10, body) }); n != 0 || sum.Load() != 101000 {
		t.Errorf("%v allocations and %d rounds", n, sum.Load())
	}
}
