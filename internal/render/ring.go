package render

import (
	"fmt"
	"time"
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

const ringSize = 3

// ring hands out three sets of frame resources in turn.
type ring struct {
	slots [ringSize]slot
	turn  int // the slot of the next frame

	stamps  []time.Duration
	timed   gpu.Fence // the frame that gpuTime is of
	gpuTime time.Duration
}

// slot is all that the CPU writes for one frame.
type slot struct {
	list       gpu.Commands
	fence      gpu.Fence
	transforms transforms
	buffer     gpu.Buffer
	uniforms   *frameUniforms // the buffer's mapped memory
	views      []gpu.Group    // for each of uniforms.views that has been used
	lamps      int            // the frame's lights other than the sun
}

type frameUniforms struct {
	views [scenequeue.MaxCameras]struct {
		viewUniform
		_ [gpu.BindingAlignment - unsafe.Sizeof(viewUniform{})]byte
	}
	lights lightsUniform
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
	last := r.before(1)
	if last.fence > t.finished {
		last = r.before(2)
	}
	if last.fence > r.timed {
		r.timed = last.fence
		if r.stamps = last.list.Timestamps(r.stamps[:0]); len(r.stamps) > 0 {
			r.gpuTime = r.stamps[len(r.stamps)-1]
		}
	}
	return &r.slots[r.turn], nil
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
func (r *ring) release(t *timeline) {
	for i := range r.slots {
		s := &r.slots[i]
		t.retire(s.list)
		for _, group := range s.views {
			t.retire(group)
		}
		t.retire(s.buffer)
		s.transforms.destroy()
	}
}

func (s *slot) init(c *catalog) error {
	list, err := c.device.NewCommands()
	if err != nil {
		return err
	}
	s.list = list
	size := alignUp(int(unsafe.Sizeof(frameUniforms{})), gpu.BindingAlignment)
	buffer, err := c.device.NewBuffer(gpu.BufferDesc{Name: "frame uniforms", Size: size, Heap: gpu.Upload})
	if err != nil {
		return err
	}
	s.buffer, s.uniforms = buffer, &viewAs[frameUniforms](buffer.Bytes())[0]
	if err := s.transforms.reserve(c, 1); err != nil {
		return err
	}
	return s.reserveViews(c, 1)
}

// reserveViews makes sure that s.views has n groups.
func (s *slot) reserveViews(c *catalog, n int) error {
	for i := len(s.views); i < n; i++ {
		group, err := c.device.NewGroup(c.layouts[viewGroup],
			gpu.Binding{Buffer: s.buffer, Offset: i * gpu.BindingAlignment, Size: gpu.BindingAlignment},
			gpu.Binding{Buffer: s.buffer, Offset: int(unsafe.Offsetof(s.uniforms.lights))})
		if err != nil {
			return fmt.Errorf("binding a camera: %w", err)
		}
		s.views = append(s.views, group)
	}
	return nil
}
