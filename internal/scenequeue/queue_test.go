package scenequeue

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
)

// recorder is a consumer that notes its calls, and finishes each Draw when told to.
type recorder struct {
	calls  []string
	finish chan error
}

func (r *recorder) note(format string, args ...any) {
	r.calls = append(r.calls, fmt.Sprintf(format, args...))
}
func (r *recorder) Upload(u Upload) error { r.note("upload %d", u.ID); return nil }
func (r *recorder) Free(id ID)            { r.note("free %d", id) }
func (r *recorder) Flush() error          { r.note("flush"); return nil }

func (r *recorder) Draw(f *Frame) error {
	r.note("start %d", f.Number)
	err := <-r.finish
	r.note("end %d with %d items", f.Number, len(f.Items))
	return err
}

func served(t *testing.T, test func(t *testing.T, q *Queue, r *recorder)) {
	synctest.Test(t, func(t *testing.T) {
		q, r := NewQueue(), &recorder{finish: make(chan error)}
		go q.Serve(r)
		test(t, q, r)
		close(r.finish)
		_ = q.Close()
	})
}

func fill(ctx context.Context, s Sink, number int) error {
	f := s.Inactive()
	f.Number, f.Items = uint64(number), append(f.Items, make([]Item, number)...)
	return s.Submit(ctx)
}

func (r *recorder) expect(t *testing.T, want ...string) {
	t.Helper()
	if synctest.Wait(); !slices.Equal(r.calls, want) {
		t.Errorf("the consumer got %q, want %q", r.calls, want)
	}
	r.calls = nil
}

func TestGameFillsOneFrameAheadAndThenWaits(t *testing.T) {
	served(t, func(t *testing.T, q *Queue, r *recorder) {
		filled := 0
		go func() {
			for n := 1; n <= 4; n++ {
				filled = n
				_ = fill(t.Context(), q, n)
			}
		}()
		r.expect(t, "start 1")
		if filled != 2 {
			t.Fatalf("while frame 1 is drawn the game has reached frame %d, want 2", filled)
		}
		r.finish <- nil
		r.expect(t, "end 1 with 1 items", "start 2")
		if filled != 3 {
			t.Fatalf("while frame 2 is drawn the game has reached frame %d, want 3", filled)
		}
		r.finish <- nil
		r.expect(t, "end 2 with 2 items", "start 3")
		r.finish <- nil
		r.expect(t, "end 3 with 3 items", "start 4") // in the first list again, which was flushed
	})
}

func TestUploadWakesTheRenderThreadWithoutAFrame(t *testing.T) {
	served(t, func(t *testing.T, q *Queue, r *recorder) {
		r.expect(t)
		q.Upload(Upload{ID: 7})
		r.expect(t, "upload 7", "flush")
	})
}

func TestFreeFollowsTheFrameThatWasQueuedBeforeIt(t *testing.T) {
	served(t, func(t *testing.T, q *Queue, r *recorder) {
		_ = fill(t.Context(), q, 1)
		q.Free(7)
		r.expect(t, "start 1")
		r.finish <- nil
		r.expect(t, "end 1 with 1 items", "free 7", "flush")
	})
}

func TestWaitingGameCanBeCancelled(t *testing.T) {
	served(t, func(t *testing.T, q *Queue, _ *recorder) {
		_ = fill(t.Context(), q, 1)
		ctx, cancel := context.WithCancel(t.Context())
		go func() { synctest.Wait(); cancel() }()
		if err := fill(ctx, q, 2); !errors.Is(err, context.Canceled) {
			t.Errorf("Submit returned %v", err)
		}
	})
}

func TestConsumersErrorReachesTheGame(t *testing.T) {
	lost := errors.New("lost")
	served(t, func(t *testing.T, q *Queue, r *recorder) {
		_ = fill(t.Context(), q, 1)
		r.finish <- lost
		for _, err := range []error{fill(t.Context(), q, 2), q.Call(func() error { return nil }), q.Close()} {
			if !errors.Is(err, lost) {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestDirectDrawsOnTheSpot(t *testing.T) {
	r := &recorder{finish: make(chan error)}
	close(r.finish)
	d := NewDirect(r)
	d.Upload(Upload{ID: 3})
	_, _ = fill(t.Context(), d, 1), fill(t.Context(), d, 2)
	want := []string{"upload 3", "start 1", "end 1 with 1 items", "start 2", "end 2 with 2 items"}
	if !slices.Equal(r.calls, want) {
		t.Errorf("the consumer got %q", r.calls)
	}
}
