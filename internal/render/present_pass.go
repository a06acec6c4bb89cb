package render

import (
	"fmt"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
)

// presentPass shows the picture in the window.
//
// It reads the target's colour. It writes the whole of a swapchain image, which may be of another size while the
// window is being resized.
type presentPass struct {
	swapchain gpu.Swapchain // nil if frames are not shown
	layout    gpu.Layout
	pipeline  gpu.Pipeline
	sampler   gpu.Sampler // the catalog's

	picture gpu.Texture // the one in the group
	group   gpu.Group
}

func (p *presentPass) init(c *catalog) error {
	swapchain, err := c.device.NewSwapchain()
	if err != nil {
		return err
	}
	p.swapchain = swapchain
	layout, err := c.device.NewLayout(gpu.SampledTexture, gpu.TextureSampler)
	if err != nil {
		return err
	}
	p.layout = layout
	if p.sampler, err = c.sampler(gpu.SamplerDesc{WrapU: gpu.Clamp, WrapV: gpu.Clamp}); err != nil {
		return err
	}
	desc := gpu.PipelineDesc{Layouts: []gpu.Layout{layout}, Color: swapchain.Format()}
	p.pipeline, err = newPipeline(c.device, shaders.Present(), desc)
	return err
}

func (p *presentPass) record(t *timeline, list gpu.Commands, picture, image gpu.Texture) error {
	if p.picture != picture {
		group, err := t.device.NewGroup(p.layout, gpu.Binding{Texture: picture}, gpu.Binding{Sampler: p.sampler})
		if err != nil {
			return fmt.Errorf("binding the picture: %w", err)
		}
		t.retire(p.group)
		p.picture, p.group = picture, group
	}
	list.BeginPass(gpu.Pass{Name: "present", Color: gpu.Attachment{Texture: image}})
	list.SetPipeline(p.pipeline)
	list.SetGroup(0, p.group)
	list.Draw(0, 3, 1)
	list.EndPass()
	return nil
}

func (p *presentPass) release(t *timeline) { t.retire(p.group, p.pipeline, p.layout, p.swapchain) }
