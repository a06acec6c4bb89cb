package render

import (
	"time"

	"github.com/kodiak3d/kodiak/internal/gpu"
)

const ringSize = 3

// ring hands out three sets of frame resources in turn.
type ring struct {
	slots [ringSize]slot
	turn  int // the slot of the next frame

	stamps []time.Duration
	timed  gpu.Fence // the frame that times are of
	times  PassTimes
}

func (r *ring) init(c *catalog) error {
	for i := range r.slots {
		if err := r.slots[i].init(c); err != nil {
			return err
		}
	}
	return nil
}

// next returns the slot for frame N+2 once frame N has finished, which keeps the CPU at most one frame ahead.
func (r *ring) next(t *timeline) (*slot, error) {
	if err := t.wait(r.before(2).fence); err != nil {
		return nil, err
	}
	if err := t.poll(); err != nil {
		return nil, err
	}
	r.readTimes(t)
	return &r.slots[r.turn], nil
}

func (r *ring) readTimes(t *timeline) {
	last := r.before(1)
	if last.fence > t.finished {
		last = r.before(2)
	}
	if last.fence > r.timed && last.fence <= t.finished && t.err == nil {
		r.timed = last.fence
		r.stamps = last.list.Timestamps(r.stamps[:0])
		r.times = last.stopwatch.read(r.stamps)
	}
}

// before returns the slot of the nth frame before the next.
func (r *ring) before(n int) *slot { return &r.slots[(r.turn+ringSize-n)%ringSize] }

// submit starts the frame in the slot that next returned.
func (r *ring) submit(t *timeline, present gpu.Swapchain) (err error) {
	s := &r.slots[r.turn]
	s.fence, err = t.submit(s.list, present)
	r.turn = (r.turn + 1) % ringSize
	return err
}

// release comes after the GPU has finished.
func (r *ring) release() {
	for i := range r.slots {
		r.slots[i].destroy()
	}
}
