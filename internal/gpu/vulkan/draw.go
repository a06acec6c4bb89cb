package vulkan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/gpu/rules"
	"github.com/kodiak3d/kodiak/internal/gpu/vulkan/vk"
)

var errNoPipeline = errors.New("no pipeline is set")

// bound is what draws use. A call into the driver costs far more than a comparison, so what is set again is
// skipped, and the groups and the vertex buffers each go in one call just before the draw.
type bound struct {
	pipeline *pipeline

	groups      [rules.MaxGroups]*group
	sets        [rules.MaxGroups]vk.DescriptorSet
	cleanGroups int // how many leading sets the driver has

	vertexBuffers    [rules.MaxInputs]vk.Buffer
	offsets, strides [rules.MaxInputs]uint64
	cleanVertices    bool

	indexBuffer *buffer
	indexOffset int
	constants   [gpu.MaxConstants / 4]uint32
}

func (c *commands) SetPipeline(next gpu.Pipeline) {
	p, s := next.(*pipeline), &c.pass
	if !c.at(inPass, "SetPipeline") || p == s.pipeline {
		return
	}
	if p.destroyed {
		c.fail("SetPipeline", errDestroyed)
		return
	}
	if p.formats != s.target.Formats {
		c.fail("SetPipeline", fmt.Errorf("pipeline %q is for %+v, and the pass has %+v", p.name, p.formats, s.target.Formats))
		return
	}
	if s.pipeline == nil || !slices.Equal(p.groups, s.pipeline.groups) {
		s.cleanGroups = 0
	}
	if s.pipeline == nil || p.inputs != s.pipeline.inputs {
		s.cleanVertices = false
	}
	s.pipeline = p
	c.vk.CmdBindPipeline(c.cmd, vk.PipelineBindPointGraphics, p.handle)
}

func (c *commands) hasPipeline(command string) bool {
	return c.at(inPass, command) && (c.pass.pipeline != nil || !c.fail(command, errNoPipeline))
}

func (c *commands) SetGroup(index int, next gpu.Group) {
	g, s := next.(*group), &c.pass
	if !c.hasPipeline("SetGroup") {
		return
	}
	if index < 0 || index >= len(s.pipeline.groups) {
		c.fail("SetGroup", fmt.Errorf("pipeline %q has no group %d", s.pipeline.name, index))
		return
	}
	if g == s.groups[index] {
		return
	}
	if g.destroyed {
		c.fail("SetGroup", errDestroyed)
		return
	}
	for _, t := range g.textures {
		if slices.Contains(s.attachments[:], t) {
			c.fail("SetGroup", fmt.Errorf("the pass reads texture %q, which it draws into", t.desc.Name))
		}
		c.fail("SetGroup", t.serves(vk.ImageUsageSampled))
		c.barriers.meet(t)
	}
	s.groups[index], s.sets[index], s.cleanGroups = g, g.set, min(s.cleanGroups, index)
}

func (c *commands) SetConstants(data []byte) {
	if !c.hasPipeline("SetConstants") || len(data) == 0 {
		return
	}
	if len(data) > gpu.MaxConstants {
		c.fail("SetConstants", fmt.Errorf("%d bytes are more than %d", len(data), gpu.MaxConstants))
		return
	}
	words := unsafe.Pointer(&c.pass.constants)
	copy(unsafe.Slice((*byte)(words), gpu.MaxConstants), data)
	c.vk.CmdPushConstants(c.cmd, c.pass.pipeline.layout, allStages, 0, uint32(len(data)+3)&^3, words)
}

func (c *commands) SetVertexBuffer(slot int, buf gpu.Buffer, offset, stride int) {
	const command = "SetVertexBuffer"
	b, s := buf.(*buffer), &c.pass
	if !c.at(inPass, command) || c.fail(command, cmp.Or(b.serves(vk.BufferUsageVertexBuffer), rules.Span(b, offset, 1))) {
		return
	}
	if slot < 0 || slot >= rules.MaxInputs || stride < 0 || stride > int(c.dev.adapter.limits.MaxVertexInputBindingStride) {
		c.fail(command, fmt.Errorf("slot %d or stride %d is out of range", slot, stride))
		return
	}
	if s.vertexBuffers[slot] != b.handle || s.offsets[slot] != uint64(offset) || s.strides[slot] != uint64(stride) {
		s.vertexBuffers[slot], s.offsets[slot], s.strides[slot] = b.handle, uint64(offset), uint64(stride)
		s.cleanVertices = false
	}
}

func (c *commands) SetIndexBuffer(buf gpu.Buffer, offset int) {
	const command = "SetIndexBuffer"
	b, s := buf.(*buffer), &c.pass
	if !c.at(inPass, command) || b == s.indexBuffer && offset == s.indexOffset ||
		c.fail(command, cmp.Or(b.serves(vk.BufferUsageIndexBuffer), rules.Span(b, offset, 4))) {
		return
	}
	if offset%4 != 0 {
		c.fail(command, fmt.Errorf("offset %d is not a multiple of 4", offset))
		return
	}
	s.indexBuffer, s.indexOffset = b, offset
	c.vk.CmdBindIndexBuffer(c.cmd, b.handle, uint64(offset), vk.IndexTypeUint32)
}

func (c *commands) Draw(firstVertex, vertices, instances int) {
	if c.prepareDraw("Draw", firstVertex, vertices, instances) {
		c.vk.CmdDraw(c.cmd, uint32(vertices), uint32(instances), uint32(firstVertex), 0)
	}
}

func (c *commands) DrawIndexed(firstIndex, indices, instances int) {
	const command = "DrawIndexed"
	if !c.prepareDraw(command, firstIndex, indices, instances) {
		return
	}
	if s := &c.pass; s.indexBuffer == nil {
		c.fail(command, errors.New("no index buffer is set"))
	} else if !c.fail(command, rules.Span(s.indexBuffer, s.indexOffset+4*firstIndex, 4*indices)) {
		c.vk.CmdDrawIndexed(c.cmd, uint32(indices), uint32(instances), uint32(firstIndex), 0, 0)
	}
}

// prepareDraw hands the driver what has changed, and reports whether there is anything to draw.
func (c *commands) prepareDraw(command string, first, count, instances int) bool {
	if !c.hasPipeline(command) {
		return false
	}
	if min(first, count, instances) < 0 {
		c.fail(command, fmt.Errorf("%d, %d and %d are not all counts", first, count, instances))
		return false
	}
	return count > 0 && instances > 0 && !c.pass.noViewport &&
		!c.fail(command, c.bindGroups()) && !c.fail(command, c.bindVertexBuffers())
}

func (c *commands) bindGroups() error {
	s, p := &c.pass, c.pass.pipeline
	first, end := s.cleanGroups, len(p.groups)
	if first >= end {
		return nil
	}
	for i := first; i < end; i++ {
		if s.groups[i] == nil || !s.groups[i].layout.matches(p.groups[i]) {
			return fmt.Errorf("group %d is not set, or its layout is not that of pipeline %q", i, p.name)
		}
	}
	c.vk.CmdBindDescriptorSets(c.cmd, vk.PipelineBindPointGraphics, p.layout,
		uint32(first), uint32(end-first), &s.sets[first], 0, nil)
	s.cleanGroups = end
	return nil
}

func (c *commands) bindVertexBuffers() error {
	s, p := &c.pass, c.pass.pipeline
	if s.cleanVertices || p.inputs == 0 {
		return nil
	}
	if slot := slices.Index(s.vertexBuffers[:p.inputs], 0); slot >= 0 {
		return fmt.Errorf("pipeline %q reads vertex slot %d, which is not set", p.name, slot)
	}
	c.vk.CmdBindVertexBuffers2(c.cmd, 0, uint32(p.inputs), &s.vertexBuffers[0], &s.offsets[0], nil, &s.strides[0])
	s.cleanVertices = true
	return nil
}
