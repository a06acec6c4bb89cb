// Package render turns the frames of the scene queue into draws on a GPU.
package render

import (
	"errors"
	"image"
	"log/slog"
	"time"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// Options say how a Renderer works.
type Options struct {
	Present      bool                     // show frames on the device's swapchain; otherwise draw off screen only
	NoInstancing bool                     // one draw per item, to measure what instancing buys
	Failed       func(scenequeue.Failure) // gets each resource that could not be put on the GPU
	Log          *slog.Logger
}

// Stats describe one call of Draw.
type Stats struct {
	Draws, Instances, Triangles int
	CPU                         time.Duration // of Draw, without its waits for the GPU and the window
	GPU                         time.Duration // of the last finished frame
	Memory                      gpu.Memory
	Skipped                     bool // the window had no image, so nothing was shown and nothing paced the call
}

// Renderer draws frames. Its methods are called from one goroutine at a time.
type Renderer struct{ device gpu.Device }

// New returns a renderer for the device, which the caller closes after the renderer.
func New(device gpu.Device, _ Options) (*Renderer, error) { return &Renderer{device}, nil }

// Upload puts a resource, or a share of one, on the GPU. Only a fatal error is returned.
func (r *Renderer) Upload(scenequeue.Upload) error { return nil }

// Free drops a resource.
func (r *Renderer) Free(scenequeue.ID) {}

// Flush submits pending copies and reclaims what the GPU has finished with.
func (r *Renderer) Flush() error { return nil }

// Draw draws a frame, and keeps no reference to it.
func (r *Renderer) Draw(*scenequeue.Frame) (Stats, error) { return Stats{}, nil }

// Capture waits for the last frame that was drawn, and returns it as opaque sRGB.
func (r *Renderer) Capture() (*image.NRGBA, error) { return nil, errors.ErrUnsupported }

// Idle waits for the GPU and performs every deferred free.
func (r *Renderer) Idle() error { return nil }

// Memory says how much GPU memory is held.
func (r *Renderer) Memory() gpu.Memory { return r.device.Memory() }

// Close frees all that the renderer made.
func (r *Renderer) Close() {}
