package render

import (
	"fmt"
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

const (
	instanceSize = int(unsafe.Sizeof(scenequeue.Instance{}))
	minInstances = 1024
)

// transforms is one frame's transform buffer. It may be larger than one binding can cover, so shaders see it through
// a row of windows.
type transforms struct {
	buffer    gpu.Buffer
	instances []scenequeue.Instance // the buffer's mapped memory
	windows   []gpu.Group
	window    int // instances in each
}

// reserve makes room for n instances, and loses the content if it has to grow. The GPU must be done with the buffer.
func (t *transforms) reserve(c *catalog, n int) error {
	if n <= len(t.instances) {
		return nil
	}
	t.destroy()
	size := alignUp(n+n/4, minInstances) * instanceSize
	buffer, err := c.device.NewBuffer(gpu.BufferDesc{Name: "transforms", Size: size, Heap: gpu.Upload})
	if err != nil {
		return fmt.Errorf("making room for %d transforms: %w", n, err)
	}
	t.buffer = buffer
	step := min(size, c.device.Info().MaxStorageBuffer/gpu.BindingAlignment*gpu.BindingAlignment)
	for offset := 0; offset < size; offset += step {
		binding := gpu.Binding{Buffer: buffer, Offset: offset, Size: min(step, size-offset)}
		group, err := c.device.NewGroup(c.layouts[transformGroup], binding)
		if err != nil {
			return fmt.Errorf("binding the transforms: %w", err)
		}
		t.windows = append(t.windows, group)
	}
	t.instances, t.window = viewAs[scenequeue.Instance](buffer.Bytes()[:size]), step/instanceSize
	return nil
}

func (t *transforms) destroy() {
	for _, group := range t.windows {
		group.Destroy()
	}
	if t.buffer != nil {
		t.buffer.Destroy()
	}
	*t = transforms{}
}
