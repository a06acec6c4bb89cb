package render

import (
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// forwardPass shades every camera's runs.
//
// It reads the meshes and materials that the runs name, and a slot's uniforms and transforms.
// It writes the whole of the target's colour. The depth is reversed, and is not kept.
type forwardPass struct {
	resources    *resources
	catalog      *catalog
	noInstancing bool

	// The rest is the state of one recording.
	list      gpu.Commands
	slot      *slot
	bound     bound
	constants drawConstants
	stats     Stats
}

// bound is what the list has bound, so that nothing is bound twice.
type bound struct {
	key      pipelineKey
	pipeline gpu.Pipeline
	groups   [groupCount]gpu.Group
	streams  [streamCount]stream
	indices  *mesh
}

// drawConstants is Draw in forward.vert.
type drawConstants struct {
	firstInstance int32
	handedness    float32
}

// record returns the counts of what it drew.
func (p *forwardPass) record(s *slot, t *target, views []view, runs []run) (Stats, error) {
	p.list, p.slot, p.bound, p.stats = s.list, s, bound{}, Stats{}
	pass := gpu.Pass{
		Name:       "forward",
		Color:      gpu.Attachment{Texture: t.color},
		Depth:      gpu.Attachment{Texture: t.depth, Discard: true},
		ClearColor: [4]float32{3: 1},
	}
	// The pass's own clear is the cheapest, and is all that the usual first camera needs.
	fillsPicture := len(views) > 0 && views[0].area == t.area
	if fillsPicture && !views[0].overlay {
		pass.ClearColor = views[0].background
	}
	p.list.BeginPass(pass)
	defer p.list.EndPass()

	for i := range views {
		v := &views[i]
		p.list.SetViewport(v.area)
		switch {
		case i == 0 && fillsPicture:
		case v.overlay:
			p.list.Clear(v.area, nil, 0)
		default:
			p.list.Clear(v.area, &v.background, 0)
		}
		for _, r := range runs[v.from:v.to] {
			if err := p.drawRun(r, s.views[i]); err != nil {
				return Stats{}, err
			}
		}
	}
	return p.stats, nil
}

func (p *forwardPass) drawRun(r run, camera gpu.Group) error {
	mesh, material := p.resources.get(r.Mesh).mesh, p.resources.get(r.Material).material
	part := mesh.parts[r.Part]
	key := material.key.with(part.topology, r.Flags)
	if p.slot.lamps > 0 {
		key = key.withLamps()
	}
	if err := p.setPipeline(key); err != nil {
		return err
	}
	p.setGroup(viewGroup, camera)
	p.setGroup(materialGroup, material.group)
	p.setMesh(mesh, key.streams())
	p.constants.handedness = 1 - 2*oneIf(r.Flags&scenequeue.Mirrored != 0)

	// A run takes one draw, unless it crosses from one window of the transform buffer into the next.
	window := p.slot.transforms.window
	for first, end := int(r.first), int(r.first+r.count); first < end; {
		within := first % window
		n := min(end-first, window-within)
		if p.noInstancing {
			n = 1
		}
		p.setGroup(transformGroup, p.slot.transforms.windows[first/window])
		p.constants.firstInstance = int32(within)
		p.list.SetConstants(bytesOf(&p.constants))
		p.list.DrawIndexed(part.first, part.count, n)
		p.stats.Draws++
		first += n
	}
	p.stats.Instances += int(r.count)
	if part.topology == gpu.Triangles {
		p.stats.Triangles += part.count / 3 * int(r.count)
	}
	return nil
}

func (p *forwardPass) setPipeline(key pipelineKey) error {
	if p.bound.pipeline != nil && p.bound.key == key {
		return nil
	}
	pipeline, err := p.catalog.pipeline(key)
	if err != nil {
		return err
	}
	p.list.SetPipeline(pipeline)
	p.bound.key, p.bound.pipeline = key, pipeline
	return nil
}

func (p *forwardPass) setGroup(index int, group gpu.Group) {
	if p.bound.groups[index] != group {
		p.list.SetGroup(index, group)
		p.bound.groups[index] = group
	}
}

func (p *forwardPass) setMesh(m *mesh, streams int) {
	for i, s := range m.streams[:streams] {
		if p.bound.streams[i] != s {
			p.list.SetVertexBuffer(i, s.buffer, s.offset, s.stride)
			p.bound.streams[i] = s
		}
	}
	if p.bound.indices != m {
		p.list.SetIndexBuffer(m.buffer, m.indices)
		p.bound.indices = m
	}
}
