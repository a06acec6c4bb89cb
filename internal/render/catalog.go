package render

import (
	"fmt"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// The groups that the forward shaders bind, from the one that changes least often.
const (
	viewGroup = iota
	transformGroup
	materialGroup
	groupCount
)

// catalog makes the GPU objects of which there are only so many kinds, once each: layouts, samplers and pipelines.
type catalog struct {
	device    gpu.Device
	layouts   [groupCount]gpu.Layout
	samplers  map[gpu.SamplerDesc]gpu.Sampler
	pipelines map[pipelineKey]gpu.Pipeline

	anisotropy int // of smooth maps
}

// pipelineKey is all that tells one pipeline of the forward pass from another.
type pipelineKey struct {
	features                       shaders.Features
	topology                       gpu.Topology
	blended, doubleSided, mirrored bool
}

// with returns the key for a part of a mesh that is drawn with the material whose key is k.
func (k pipelineKey) with(topology gpu.Topology, flags scenequeue.Flags) pipelineKey {
	if flags&scenequeue.Faded != 0 {
		k.features |= shaders.Alpha
		k.blended = true
	}
	if k.topology = topology; topology == gpu.Triangles {
		k.mirrored = flags&scenequeue.Mirrored != 0
	} else {
		k.features |= shaders.Unlit
		k.doubleSided = true
	}
	return k
}

// withLamps returns the key for a frame that has lights other than the sun.
func (k pipelineKey) withLamps() pipelineKey {
	if k.features&shaders.Unlit == 0 {
		k.features |= shaders.Lamps
	}
	return k
}

// streams returns how many vertex streams the pipeline reads.
func (k pipelineKey) streams() int {
	if k.features&shaders.Textured != 0 {
		return streamCount
	}
	return uvStream
}

func (c *catalog) init(device gpu.Device) error {
	c.device = device
	// On lavapipe, anisotropic filtering doubles the time of a textured frame.
	if !device.Info().Software {
		c.anisotropy = 16
	}
	c.samplers, c.pipelines = map[gpu.SamplerDesc]gpu.Sampler{}, map[pipelineKey]gpu.Pipeline{}
	kinds := [groupCount][]gpu.BindingKind{
		viewGroup:      {gpu.UniformBuffer, gpu.UniformBuffer},
		transformGroup: {gpu.StorageBuffer},
		materialGroup:  {gpu.UniformBuffer},
	}
	for range mapCount {
		kinds[materialGroup] = append(kinds[materialGroup], gpu.SampledTexture, gpu.TextureSampler)
	}
	for i := range kinds {
		layout, err := device.NewLayout(kinds[i]...)
		if err != nil {
			return err
		}
		c.layouts[i] = layout
	}
	return nil
}

func (c *catalog) sampler(desc gpu.SamplerDesc) (gpu.Sampler, error) {
	if s, ok := c.samplers[desc]; ok {
		return s, nil
	}
	s, err := c.device.NewSampler(desc)
	if err != nil {
		return nil, fmt.Errorf("making a sampler: %w", err)
	}
	c.samplers[desc] = s
	return s, nil
}

// prepare makes the pipelines that a material's triangles need under any lights. Those for lines, points, and
// mirrored or faded items, which most materials never meet, are made when they are first drawn.
func (c *catalog) prepare(key pipelineKey) error {
	if _, err := c.pipeline(key); err != nil {
		return err
	}
	_, err := c.pipeline(key.withLamps())
	return err
}

func (c *catalog) pipeline(key pipelineKey) (gpu.Pipeline, error) {
	if p, ok := c.pipelines[key]; ok {
		return p, nil
	}
	desc := gpu.PipelineDesc{
		Layouts: c.layouts[:], Inputs: streamFormats[:key.streams()],
		Topology: key.topology, Clockwise: key.mirrored,
		Color: colorFormat, Depth: depthFormat, DepthTest: gpu.GreaterEqual, DepthWrite: !key.blended,
	}
	if !key.doubleSided {
		desc.Cull = gpu.CullBack
	}
	if key.blended {
		desc.Blend = gpu.Premultiplied
	}
	p, err := newPipeline(c.device, shaders.Forward(key.features), desc)
	if err == nil {
		c.pipelines[key] = p
	}
	return p, err
}

// newPipeline makes the pipeline that runs a program under the state in desc.
func newPipeline(device gpu.Device, program shaders.Program, desc gpu.PipelineDesc) (p gpu.Pipeline, err error) {
	desc.Name = program.String()
	if desc.Vertex, desc.Fragment, err = program.Load(); err == nil {
		p, err = device.NewPipeline(desc)
	}
	if err != nil {
		return nil, fmt.Errorf("making the pipeline %s: %w", desc.Name, err)
	}
	return p, nil
}

func (c *catalog) release(t *timeline) {
	for _, p := range c.pipelines {
		t.retire(p)
	}
	for _, s := range c.samplers {
		t.retire(s)
	}
	for _, l := range c.layouts {
		t.retire(l)
	}
}
