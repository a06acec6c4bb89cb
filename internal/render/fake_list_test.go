package render

import (
	"cmp"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// fakeList is the fakeDevice's command list.
type fakeList struct {
	*fakeObject
	ops    []func()
	uses   map[*fakeObject]uint32 // with the checksums that mapped buffers had when the list was submitted
	inPass bool
	pass   string
	stamps int
	target gpu.Rect
	state  fakeState
}

type fakeState struct {
	pipeline  *fakeObject
	groups    [groupCount]*fakeObject
	positions stream
	indices   stream
	instances stream
}

// fakeDraw is what a draw read when it ran.
type fakeDraw struct {
	pipeline  gpu.PipelineDesc
	corners   []geom.Vec3
	instances []scenequeue.Instance
	material  []gpu.Binding
}

func (l *fakeList) Begin() error {
	d := l.device
	if l.lastUse > d.finished || d.recording != nil {
		d.t.Errorf("a list was begun before its fence %d, or while another was recording", l.lastUse)
	}
	if err := d.call("Begin"); err != nil {
		return err
	}
	if d.recording, l.stamps = l, 0; !d.mute {
		l.ops, l.uses = nil, map[*fakeObject]uint32{}
	}
	return nil
}

func (l *fakeList) use(r gpu.Resource) *fakeObject {
	o, _ := r.(*fakeObject)
	if o == nil || l.device.mute {
		return o
	}
	l.uses[o] = 0
	for _, b := range o.bindings {
		l.use(b.Buffer)
		l.use(b.Texture)
		l.use(b.Sampler)
	}
	return o
}

func (l *fakeList) CopyBuffer(dst gpu.Buffer, dstOffset int, src gpu.Buffer, srcOffset, size int) {
	to, from := l.use(dst).data[dstOffset:][:size], l.use(src).data[srcOffset:][:size]
	l.ops = append(l.ops, func() { copy(to, from) })
}

func (l *fakeList) CopyToTexture(c gpu.TextureCopy) {
	l.copyRows(c, func(texture, buffer []byte) { copy(texture, buffer) })
}

func (l *fakeList) CopyFromTexture(c gpu.TextureCopy) {
	l.copyRows(c, func(texture, buffer []byte) { copy(buffer, texture) })
}

func (l *fakeList) copyRows(c gpu.TextureCopy, move func(texture, buffer []byte)) {
	if c.Offset%gpu.CopyAlignment != 0 || c.RowPitch%gpu.RowAlignment != 0 {
		l.device.t.Errorf("a copy at %d with a pitch of %d is misaligned", c.Offset, c.RowPitch)
	}
	texture, buffer := l.use(c.Texture), l.use(c.Buffer)
	row := c.Area.Width * texture.texture.Format.PixelSize()
	l.ops = append(l.ops, func() {
		for y := range c.Area.Height {
			move(texture.mips[c.Mip][(c.Area.Y+y)*row:][:row], buffer.data[c.Offset+y*c.RowPitch:][:row])
		}
	})
}

func (l *fakeList) BeginPass(p gpu.Pass) {
	l.use(p.Depth.Texture)
	l.use(p.Resolve)
	desc := l.use(cmp.Or(p.Color.Texture, p.Depth.Texture)).texture
	l.inPass, l.state, l.target = true, fakeState{}, gpu.Rect{Width: desc.Width, Height: desc.Height}
	if l.pass = p.Name; !l.device.mute {
		l.device.passes = append(l.device.passes, p.Name)
	}
	if d := l.device; p.Name == "forward" && !d.mute {
		l.ops = append(l.ops, func() { d.frames = append(d.frames, nil) })
	}
}

func (l *fakeList) SetViewport(r gpu.Rect) {
	if r.X < 0 || r.Y < 0 || r.Width < 1 || r.Height < 1 || r.X+r.Width > l.target.Width || r.Y+r.Height > l.target.Height {
		l.device.t.Errorf("the viewport %v is not within %v", r, l.target)
	}
}

func (l *fakeList) EndPass()                                   { l.inPass = false }
func (l *fakeList) Clear(r gpu.Rect, _ *[4]float32, _ float32) { l.SetViewport(r) }
func (l *fakeList) SetPipeline(p gpu.Pipeline)                 { l.state.pipeline = l.use(p) }
func (l *fakeList) SetGroup(index int, g gpu.Group)            { l.state.groups[index] = l.use(g) }
func (l *fakeList) SetConstants([]byte)                        {}
func (l *fakeList) SetIndexBuffer(b gpu.Buffer, offset int) {
	l.state.indices = stream{l.use(b), offset, 4}
}
func (l *fakeList) Draw(_, _, _ int) {}
func (l *fakeList) Timestamp()       { l.stamps++ }

func (l *fakeList) SetVertexBuffer(slot int, b gpu.Buffer, offset, stride int) {
	if l.use(b); slot == 0 {
		l.state.instances = stream{b, offset, stride}
	} else if slot == 1+positionStream {
		l.state.positions = stream{b, offset, stride}
	}
}

func (l *fakeList) DrawIndexed(first, count, instances int) {
	if l.device.mute || l.pass != "forward" {
		return
	}
	s, d := l.state, l.device
	l.ops = append(l.ops, func() {
		draw := fakeDraw{pipeline: s.pipeline.pipeline, material: s.groups[materialGroup].bindings}
		positions := viewAs[geom.Vec3](s.positions.buffer.(*fakeObject).data[s.positions.offset:])
		for _, i := range viewAs[uint32](s.indices.buffer.(*fakeObject).data[s.indices.offset:])[first:][:count] {
			draw.corners = append(draw.corners, positions[i])
		}
		draw.instances = slices.Clone(viewAs[scenequeue.Instance](s.instances.buffer.Bytes()[s.instances.offset:])[:instances])
		d.frames[len(d.frames)-1] = append(d.frames[len(d.frames)-1], draw)
	})
}
