package render

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// Pipelines for posed items have these groups after the usual ones, and the streams of skinFormats after theirs.
const (
	poseGroup = groupCount + iota
	morphGroup
	posedGroupCount
)

var skinFormats = [...]gpu.VertexFormat{gpu.Uint16x4, gpu.Float4}

// bending is what a mesh with joints or morph targets has more than others.
type bending struct {
	skin   [len(skinFormats)]stream
	morphs gpu.Group // the start of the mesh's buffer; nil for a mesh that does not bend
}

// addMorphs must be the first to fill a mesh's buffer. It lays the targets out as pose.glsl reads them, and returns
// their size: for each the places of its three lists, in words or 0, and then the lists.
func addMorphs(f *bufferFiller, src *gfx.Mesh) (size int, err error) {
	places := make([]uint32, 3*len(src.Morphs))
	f.add(asBytes(places))
	for i, morph := range src.Morphs {
		for j, list := range [...][]geom.Vec3{morph.Positions, morph.Normals, morph.Tangents} {
			if len(list) == len(src.Positions) {
				places[3*i+j] = uint32(f.add(asBytes(list)) / 4)
			} else if len(list) != 0 {
				return 0, fmt.Errorf("morph target %d has %d entries for %d positions", i, len(list), len(src.Positions))
			}
		}
	}
	return f.total, nil
}

// addSkin adds a mesh's joints and weights. Their streams lack the buffer until bind.
func (b *bending) addSkin(f *bufferFiller, src *gfx.Mesh) {
	if n := len(src.Positions); len(src.Joints) == n && len(src.Weights) == n {
		for i, list := range [...][]byte{asBytes(src.Joints), asBytes(src.Weights)} {
			b.skin[i] = stream{offset: f.add(list), stride: len(list) / n}
		}
	}
}

// bind finishes a mesh whose buffer starts with morphSize bytes of morph targets.
func (b *bending) bind(c *catalog, buffer, defaults gpu.Buffer, morphSize int) (err error) {
	if morphSize == 0 && b.skin[0].stride == 0 {
		return nil
	}
	if limit := c.device.Info().MaxStorageBuffer; morphSize > limit {
		return fmt.Errorf("its morph targets take %d bytes, and this device can read %d", morphSize, limit)
	}
	for i := range b.skin {
		if b.skin[i].buffer = buffer; b.skin[i].stride == 0 {
			b.skin[i].buffer = defaults
		}
	}
	group, err := c.device.NewGroup(c.morphLayout, gpu.Binding{Buffer: buffer, Size: max(morphSize, 16)})
	if err == nil {
		b.morphs = group
	}
	return err
}

// withPoses turns the description of a pipeline for meshes, and the name of its vertex shader, into those for a key.
func (c *catalog) withPoses(key pipelineKey, desc *gpu.PipelineDesc, vertex string) string {
	if !key.posed {
		return vertex
	}
	desc.Layouts = slices.Concat(desc.Layouts, []gpu.Layout{c.poseLayout, c.morphLayout})
	desc.Inputs = slices.Concat(desc.Inputs, skinFormats[:])
	return vertex + "-posed"
}

// poseBuffers are a slot's buffers for posed items. ids has a place for each entry of the transform buffer.
type poseBuffers struct {
	ids, joints, morphs mapped
	bindings            [3]gpu.Binding
	group               gpu.Group
}

// write must come before the queue's own.
func (p *poseBuffers) write(c *catalog, f *scenequeue.Frame, q *queue) error {
	if len(f.Poses) == 0 {
		return nil
	}
	ids, err := p.ids.reserve(c.device, "pose ids", q.instances()*int(unsafe.Sizeof(scenequeue.Pose{})))
	if err != nil {
		return err
	}
	q.writePoses(viewAs[scenequeue.Pose](ids), f.Poses, len(f.Items)-len(f.Poses))
	if err := p.joints.write(c.device, "joints", asBytes(f.Joints)); err != nil {
		return err
	}
	if err := p.morphs.write(c.device, "morph weights", asBytes(f.Morphs)); err != nil {
		return err
	}
	var bindings [3]gpu.Binding
	for i, m := range [...]mapped{p.ids, p.joints, p.morphs} {
		bindings[i] = gpu.Binding{Buffer: m.buffer, Size: min(m.buffer.Size(), c.device.Info().MaxStorageBuffer)}
	}
	if bindings == p.bindings {
		return nil
	}
	p.unbind()
	p.bindings = bindings
	group, err := c.device.NewGroup(c.poseLayout, p.bindings[:]...)
	if err != nil {
		return fmt.Errorf("binding the poses: %w", err)
	}
	p.group = group
	return nil
}

func (p *poseBuffers) unbind() {
	if p.group != nil {
		p.group.Destroy()
		p.group = nil
	}
}

// writePoses copies the poses of the items from first on to the places that write will give their instances.
func (q *queue) writePoses(dst, src []scenequeue.Pose, first int) {
	q.spare = q.spare[:0]
	for i := range q.buckets {
		q.spare = append(q.spare, uint64(q.buckets[i].next))
	}
	for _, p := range q.placements {
		if int(p.item) >= first {
			dst[q.spare[p.bucket]] = src[int(p.item)-first]
			q.spare[p.bucket]++
		}
	}
}

// setBending binds what a posed draw needs, given how many of the mesh's other streams it reads.
func (r *recorder) setBending(m *mesh, streams int) {
	r.setGroup(poseGroup, r.slot.poses.group)
	r.setGroup(morphGroup, m.morphs)
	for i, s := range m.skin {
		r.list.SetVertexBuffer(1+streams+i, s.buffer, s.offset, s.stride)
	}
	r.bound.streams = streams
}
