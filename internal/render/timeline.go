package render

import (
	"fmt"
	"slices"

	"github.com/kodiak3d/kodiak/internal/gpu"
)

// timeline follows the device's submissions, and keeps each retired resource until those that may use it are done.
type timeline struct {
	device              gpu.Device
	submitted, finished gpu.Fence
	recording           bool
	retired             []retiree // in the order of their fences

	// err is the first failure after which the GPU's state is unknown. Nothing is submitted once it is set.
	err error
}

type retiree struct {
	fence    gpu.Fence
	resource gpu.Resource
}

// fail records a fatal error, and returns the first one.
func (t *timeline) fail(doing string, err error) error {
	if t.err == nil {
		t.err = fmt.Errorf("%s: %w", doing, err)
	}
	return t.err
}

func (t *timeline) begin(list gpu.Commands) error {
	err := list.Begin()
	t.recording = err == nil
	return err
}

func (t *timeline) submit(list gpu.Commands, present gpu.Swapchain) (gpu.Fence, error) {
	fence, err := t.device.Submit(list, present)
	t.submitted, t.recording = max(t.submitted, fence), false
	if err != nil {
		return 0, t.fail("submitting work to the GPU", err)
	}
	return fence, nil
}

// wait sleeps until the fence has passed.
func (t *timeline) wait(fence gpu.Fence) error {
	if fence <= t.finished {
		return nil
	}
	if err := t.device.Wait(fence); err != nil {
		return t.fail("waiting for the GPU", err)
	}
	t.reach(fence)
	return nil
}

// poll finds out how far the GPU has come.
func (t *timeline) poll() error {
	if t.finished == t.submitted {
		return nil
	}
	fence, err := t.device.Finished()
	if err != nil {
		return t.fail("asking for the GPU's progress", err)
	}
	t.reach(fence)
	return nil
}

func (t *timeline) reach(fence gpu.Fence) {
	t.finished = max(t.finished, fence)
	n := 0
	for ; n < len(t.retired) && t.retired[n].fence <= t.finished; n++ {
		t.retired[n].resource.Destroy()
	}
	t.retired = slices.Delete(t.retired, 0, n)
}

// retire destroys resources once all that has been submitted or recorded so far has finished. It skips nil ones.
func (t *timeline) retire(resources ...gpu.Resource) {
	fence := t.submitted
	if t.recording {
		fence++
	}
	for _, r := range resources {
		switch {
		case r == nil:
		case fence <= t.finished:
			r.Destroy()
		default:
			t.retired = append(t.retired, retiree{fence, r})
		}
	}
}

// close waits for the GPU, if it is still there, and gives up any list that was being recorded.
// From then on retire destroys at once.
func (t *timeline) close() {
	_ = t.wait(t.submitted) // a lost device uses nothing any more
	t.recording = false
	t.reach(t.submitted + 1)
}
