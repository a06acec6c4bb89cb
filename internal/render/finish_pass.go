package render

import (
	"cmp"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// finish is the pass that turns a scene into its picture, unless cameras have drawn that themselves.
//
// It reads a canvas's scene, and its glow if that is not nil. It writes the whole of the canvas's destination: with
// the glow added, tone mapped if the scene is HDR, and stretched if it is smaller.
func (r *recorder) finish(c *canvas, e *scenequeue.Environment, glow gpu.Group) (ran bool) {
	if c.scene.texture == nil {
		return false
	}
	key := pipelineKey{purpose: forFinish}
	if c.output.format == hdrFormat {
		key.switches = toneSwitches(e.ToneMapping)
	}
	if glow != nil {
		key.switches |= shaders.Bloom
	}
	r.constants.amount = e.Bloom
	r.coverPass("finish", gpu.Attachment{Texture: c.destination}, key, c.scene.source, cmp.Or(glow, c.scene.source))
	return true
}

func toneSwitches(t scenequeue.ToneMapping) shaders.Switches {
	switch t {
	case scenequeue.Neutral:
		return shaders.Neutral
	case scenequeue.ACES:
		return shaders.ACES
	}
	return 0
}
