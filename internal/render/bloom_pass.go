package render

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// bloomSpread is the share of each level's glow that comes from the wider levels below it.
const bloomSpread = 0.7

func (c *catalog) describeBloom(key pipelineKey) (shaders.Program, gpu.PipelineDesc) {
	program, desc := c.describeScreen("bloom", 1)
	switch key.purpose {
	case forBloomFirst:
		program.Fragment = "bloom-first"
	case forBloomUp:
		program.Fragment, desc.Blend = "bloom-up", gpu.Premultiplied
	}
	return program, desc
}

// bloom is the passes that spread the light that is too bright for a screen: it is halved again and again, and each
// level is then mixed into the one above, which keeps its sum.
//
// They read a canvas's scene, if that is HDR. They write its bloom levels, and return the largest, or nil.
func (r *recorder) bloom(c *canvas, e *scenequeue.Environment) (glow gpu.Group) {
	if c.output.format != hdrFormat || e.Bloom <= 0 || r.err != nil {
		return nil
	}
	if r.err = c.fitBloom(r.catalog); r.err != nil {
		return nil
	}
	step := func(how purpose, from, to *target) {
		r.constants.amount = bloomSpread
		r.constants.values = geom.V4(1/float32(from.area.Width), 1/float32(from.area.Height), 0, 0)
		into := gpu.Attachment{Texture: to.texture, Keep: how == forBloomUp}
		r.coverPass("bloom", into, pipelineKey{purpose: how}, from.source)
	}
	step(forBloomFirst, &c.scene, &c.bloom[0])
	for i := 1; i < len(c.bloom); i++ {
		step(forBloomDown, &c.bloom[i-1], &c.bloom[i])
	}
	for i := len(c.bloom) - 1; i > 0; i-- {
		step(forBloomUp, &c.bloom[i], &c.bloom[i-1])
	}
	return c.bloom[0].source
}

// fitBloom makes levels down to about 10 pixels, so that the glow covers the same share of a picture of any size.
func (c *canvas) fitBloom(cat *catalog) error {
	width, height := c.area.Width, c.area.Height
	for i := 0; i == 0 || min(width, height) >= 14; i++ {
		width, height = (width+1)/2, (height+1)/2
		if i == len(c.bloom) {
			c.bloom = append(c.bloom, target{})
		}
		if err := c.bloom[i].resize(cat, "bloom", hdrFormat, width, height); err != nil {
			return err
		}
	}
	return nil
}
