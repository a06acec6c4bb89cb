package render

import (
	"errors"
	"fmt"
	"time"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// Stats describe one call of Draw.
type Stats struct {
	Draws, Instances, Triangles int           // of the frame's items, over all its cameras
	CPU                         time.Duration // of Draw, without its waits for the GPU and the window
	GPU                         time.Duration // of the last finished frame
	Memory                      gpu.Memory
	// Skipped says that the window had no image to draw into. Nothing was drawn, and nothing paced the call.
	Skipped bool
}

// Draw records a frame and starts it on the GPU, after waiting for the frame before the last. It keeps no reference
// to f. Items whose mesh, part or material is unknown are skipped. Any error from the device is fatal.
func (r *Renderer) Draw(f *scenequeue.Frame) (Stats, error) {
	if err := r.check(f); err != nil {
		return Stats{}, fmt.Errorf("drawing frame %d: %w", f.Number, err)
	}
	if err := r.settle(); err != nil {
		return Stats{}, err
	}
	r.staging.age()
	stats, err := r.draw(f)
	if err != nil {
		return Stats{}, r.timeline.fail(fmt.Sprintf("drawing frame %d", f.Number), err)
	}
	stats.GPU, stats.Memory = r.ring.gpuTime, r.device.Memory()
	return stats, nil
}

func (r *Renderer) check(f *scenequeue.Frame) error {
	if len(f.Items) != len(f.Instances) {
		return fmt.Errorf("it has %d items and %d instances", len(f.Items), len(f.Instances))
	}
	if len(f.Cameras) > scenequeue.MaxCameras {
		return fmt.Errorf("it has %d cameras, and the limit is %d", len(f.Cameras), scenequeue.MaxCameras)
	}
	return checkSize(f.Width, f.Height, r.maxPicture)
}

func (r *Renderer) draw(f *scenequeue.Frame) (Stats, error) {
	slot, err := r.ring.next(&r.timeline)
	if err != nil {
		return Stats{}, err
	}
	var image gpu.Texture
	if r.present.swapchain != nil {
		image, err = r.present.swapchain.Acquire(f.Width, f.Height, f.VSync)
		if errors.Is(err, gpu.ErrNoImage) {
			return Stats{Skipped: true}, nil
		} else if err != nil {
			return Stats{}, err
		}
	}

	start := time.Now()
	r.order(f)
	if err := r.fill(slot, f); err != nil {
		return Stats{}, err
	}
	if err := r.target.resize(r.device, &r.timeline, f.Width, f.Height); err != nil {
		return Stats{}, err
	}
	stats, err := r.record(slot, image)
	if err != nil {
		return Stats{}, err
	}
	stats.CPU = time.Since(start)
	return stats, r.ring.submit(&r.timeline, r.present.swapchain)
}

// order finds the frame's views and queues their items.
func (r *Renderer) order(f *scenequeue.Frame) {
	r.views = r.views[:0]
	r.queue.reset()
	for i := range f.Cameras {
		if v, ok := newView(&f.Cameras[i], f.Width, f.Height); ok {
			v.from = len(r.queue.runs)
			r.queue.add(f.Items, 1<<i, f.Cameras[i].View, &r.resources)
			v.to = len(r.queue.runs)
			r.views = append(r.views, v)
		}
	}
}

// fill writes what the shaders read into the slot's buffers.
func (r *Renderer) fill(s *slot, f *scenequeue.Frame) error {
	if err := s.transforms.reserve(&r.catalog, r.queue.instances()); err != nil {
		return err
	}
	if err := s.reserveViews(&r.catalog, len(r.views)); err != nil {
		return err
	}
	r.queue.write(s.transforms.instances, f.Instances)
	for i := range r.views {
		s.uniforms.views[i].viewUniform = r.views[i].uniform
	}
	if s.lamps = s.uniforms.lights.write(f); s.lamps > MaxLights && !r.warnedOfLights {
		r.warnedOfLights = true
		r.log.Warn("a frame has too many lights, so the last ones stay dark", "lights", len(f.Lights), "limit", MaxLights)
	}
	return nil
}

// record runs the passes. image is the swapchain's, or nil.
func (r *Renderer) record(s *slot, image gpu.Texture) (Stats, error) {
	if err := r.timeline.begin(s.list); err != nil {
		return Stats{}, err
	}
	s.list.Timestamp()
	stats, err := r.forward.record(s, &r.target, r.views, r.queue.runs)
	if err == nil && image != nil {
		err = r.present.record(&r.timeline, s.list, r.target.color, image)
	}
	s.list.Timestamp()
	return stats, err
}
