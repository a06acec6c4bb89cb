package render

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// recorder is a frame's command list as the passes use it. It binds nothing twice, and once a pipeline could not be
// made it draws nothing more.
type recorder struct {
	resources    *resources
	catalog      *catalog
	noInstancing bool

	list      gpu.Commands
	slot      *slot
	bound     bound
	constants drawConstants
	counts    Counts
	err       error
}

// bound is what the list has bound.
type bound struct {
	key      pipelineKey
	pipeline gpu.Pipeline
	groups   [posedGroupCount]gpu.Group
	mesh     *mesh
	streams  int // of the mesh
}

// drawConstants is Draw in switches.glsl.
type drawConstants struct {
	switches   shaders.Switches
	handedness float32
	amount     float32
	first      uint32 // where in the transform buffer a posed draw starts
	values     geom.Vec4
}

// Counts say how much was drawn.
type Counts struct{ Draws, Instances, Triangles int }

func (r *recorder) beginPass(p gpu.Pass) {
	r.list.BeginPass(p)
	r.bound = bound{}
}

// setPipeline reports whether draws can follow.
func (r *recorder) setPipeline(key pipelineKey) bool {
	if r.err != nil || r.bound.pipeline != nil && r.bound.key == key {
		return r.err == nil
	}
	var pipeline gpu.Pipeline
	if pipeline, r.err = r.catalog.pipeline(key); r.err != nil {
		return false
	}
	if key.purpose != r.bound.key.purpose || key.posed != r.bound.key.posed {
		r.bound = bound{} // the layouts differ
	}
	if pipeline != r.bound.pipeline {
		r.list.SetPipeline(pipeline)
	}
	r.bound.key, r.bound.pipeline, r.constants.switches = key, pipeline, key.switches
	return true
}

func (r *recorder) setGroup(index int, group gpu.Group) {
	if r.bound.groups[index] != group {
		r.list.SetGroup(index, group)
		r.bound.groups[index] = group
	}
}

// setMesh binds a mesh's indices and its first few streams, which follow the transform buffer's slot.
func (r *recorder) setMesh(m *mesh, streams int) {
	if r.bound.mesh == m && r.bound.streams >= streams {
		return
	}
	for i, s := range m.streams[:streams] {
		r.list.SetVertexBuffer(1+i, s.buffer, s.offset, s.stride)
	}
	r.list.SetIndexBuffer(m.buffer, m.indices)
	r.bound.mesh, r.bound.streams = m, streams
}

// cover draws one triangle over the viewport.
func (r *recorder) cover(key pipelineKey, groups ...gpu.Group) {
	if !r.setPipeline(key) {
		return
	}
	for i, group := range groups {
		r.setGroup(i, group)
	}
	r.list.SetConstants(bytesOf(&r.constants))
	r.list.Draw(0, 3, 1)
}

// coverPass records a pass that is one call of cover.
func (r *recorder) coverPass(name string, to gpu.Attachment, key pipelineKey, groups ...gpu.Group) {
	key.format = to.Texture.Desc().Format
	r.beginPass(gpu.Pass{Name: name, Color: to})
	r.cover(key, groups...)
	r.list.EndPass()
}

// drawRun draws a run, whose mesh and material exist, as a view's group sees it.
func (r *recorder) drawRun(run run, key pipelineKey, view gpu.Group) {
	if !r.setPipeline(key) {
		return
	}
	mesh := r.resources.get(run.Mesh).mesh
	r.setGroup(viewGroup, view)
	r.setGroup(materialGroup, r.resources.get(run.Material).material.group)
	if r.setMesh(mesh, key.streams()); key.posed {
		r.setBending(mesh, key.streams())
	}
	r.constants.handedness, r.constants.amount = 1-2*oneIf(run.Flags&scenequeue.Mirrored != 0), oneIf(key.blended)

	part, atOnce := mesh.parts[run.Part], run.count
	if r.noInstancing {
		atOnce = 1
	}
	for first := run.first; first < run.first+run.count; first += atOnce {
		if r.constants.first = first; first == run.first || key.posed {
			r.list.SetConstants(bytesOf(&r.constants))
		}
		r.list.SetVertexBuffer(0, r.slot.transforms.buffer, int(first)*instanceSize, instanceSize)
		r.list.DrawIndexed(part.first, part.count, int(atOnce))
		r.counts.Draws++
	}
	r.counts.Instances += int(run.count)
	if part.topology == gpu.Triangles {
		r.counts.Triangles += part.count / 3 * int(run.count)
	}
}
