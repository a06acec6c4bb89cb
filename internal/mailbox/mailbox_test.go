package mailbox

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/kodiak3d/kodiak/internal/alloctest"
	"github.com/kodiak3d/kodiak/internal/race"
)

func TestRandomUseAgreesWithASlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		m, sendShare := New[int](), 30+random.IntN(50)
		var want []int
		for i := 1; i <= 300; i++ {
			switch roll := random.IntN(100); {
			case roll < sendShare:
				m.Send(i)
				want = append(want, i)
			case roll == 99:
				if got := m.Drain([]int{-1}); !slices.Equal(got, append([]int{-1}, want...)) {
					t.Fatalf("drained %v, want -1 and then %v", got, want)
				}
				want = nil
			case len(want) > 0:
				if got, err := m.Receive(t.Context()); got != want[0] || err != nil {
					t.Fatalf("received %v, %v; want %v", got, err, want[0])
				}
				want = want[1:]
			}
			// What has been taken must not stay behind, where it would keep memory alive.
			kept := slices.DeleteFunc(slices.Clone(m.queue[:cap(m.queue)]), func(v int) bool { return v == 0 })
			if !slices.Equal(kept, want) {
				t.Fatalf("the queue holds %v, want %v", kept, want)
			}
		}
	}
}

func TestCloseDeliversWhatWasSent(t *testing.T) {
	m := New[string]()
	sent := m.Send("early")
	m.Close()
	m.Close()
	if !sent || m.Send("late") {
		t.Error("Send must be true before Close and false after")
	}
	if got, err := m.Receive(t.Context()); got != "early" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := m.Receive(t.Context()); !errors.Is(err, ErrClosed) {
		t.Errorf("got %v, want ErrClosed", err)
	}
}

// synctest.Wait returns only once every receiver is asleep, so these tests also show that none spins.

func TestEachMessageAndCloseWakeSleepers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, results := New[int](), make(chan error, 5)
		for range 5 {
			go func() {
				_, err := m.Receive(t.Context())
				results <- err
			}()
		}
		expect := func(count int, want error) {
			if synctest.Wait(); len(results) != count {
				t.Fatalf("%d receivers woke, want %d", len(results), count)
			}
			for range count {
				if err := <-results; !errors.Is(err, want) {
					t.Errorf("got %v, want %v", err, want)
				}
			}
		}
		expect(0, nil)
		m.Send(1)
		m.Send(2)
		m.Send(3)
		expect(3, nil)
		m.Close()
		expect(2, ErrClosed)
	})
}

func TestACancelledReceiverLeavesTheMessageToAnother(t *testing.T) {
	for range 100 {
		synctest.Test(t, func(t *testing.T) {
			m, got := New[int](), make(chan int, 2)
			receive := func(ctx context.Context) {
				if v, err := m.Receive(ctx); err == nil {
					got <- v
				} else if !errors.Is(err, context.Canceled) {
					t.Error(err)
				}
			}
			ctx, cancel := context.WithCancel(t.Context())
			go receive(ctx)
			synctest.Wait()
			go receive(t.Context())
			synctest.Wait()
			m.Send(1) // wakes the first, which then most likely finds itself cancelled
			cancel()
			if synctest.Wait(); len(got) != 1 {
				t.Fatalf("the message was received %d times", len(got))
			}
		})
	}
}

func TestManySendersAndReceivers(t *testing.T) {
	const senders, each = 4, 2000
	m := New[[2]int]()
	var sending, receiving sync.WaitGroup
	var received [senders][each]int
	for sender := range senders {
		sending.Go(func() {
			for i := range each {
				m.Send([2]int{sender, i})
			}
		})
		receiving.Go(func() {
			var next [senders]int
			for v, err := m.Receive(t.Context()); err == nil; v, err = m.Receive(t.Context()) {
				if v[1] < next[v[0]] {
					t.Errorf("message %v came out of order", v)
				}
				next[v[0]] = v[1] + 1
				received[v[0]][v[1]]++
			}
		})
	}
	sending.Wait()
	m.Close()
	receiving.Wait()
	for sender, counts := range received {
		if slices.Min(counts[:]) != 1 || slices.Max(counts[:]) != 1 {
			t.Errorf("not every message of sender %d came exactly once", sender)
		}
	}
}

func TestASteadyFlowAllocatesNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	m := New[int]()
	for i := range 10 { // a backlog, so that the queue is never empty
		m.Send(i)
	}
	if n := alloctest.Count(func() {
		for i := range 10000 {
			m.Send(i)
			if _, err := m.Receive(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
