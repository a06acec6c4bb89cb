package kodiak

import "time"

// Stats are the figures of the last frame. Those of the render side may be a frame older, except after
// [App.Finish] or [World.Screenshot].
type Stats struct {
	Backend string // "vulkan", or "" with NoGraphics
	Device  string // the GPU's name
	Objects int

	Draws, Instances, Triangles int

	Game      time.Duration // that the game thread worked, without its waits
	Render    time.Duration // that the render side worked, without its waits
	GPU       time.Duration
	GPUMemory int64 // bytes in use
}

// Stats returns the figures of the last frame.
func (w *World) Stats() Stats {
	a := w.app()
	s := a.stats
	s.Objects = a.store.Len()
	if a.graphics != nil {
		r := a.graphics.Stats()
		s.Backend, s.Device = a.graphics.Info.Backend, a.graphics.Info.Name
		s.Draws, s.Instances, s.Triangles = r.Draws, r.Instances, r.Triangles
		s.Render, s.GPU, s.GPUMemory = r.CPU, r.GPU, r.Memory.Used
	}
	return s
}

// Finish waits until the render thread and the GPU have done all that the frames so far have given them.
func (a *App) Finish() error {
	if a.closed {
		return ErrClosed
	}
	if a.graphics == nil {
		return nil
	}
	return a.graphics.Finish()
}
