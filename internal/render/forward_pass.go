package render

import (
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
	"github.com/kodiak3d/kodiak/opt"
)

// forwardPass shades what cameras see: for each, its opaque runs, the sky, its blended runs and the debug lines.
//
// It reads the meshes and materials that the runs name, a slot's buffers, the shadow maps and the sky's light.
// It writes the whole of a canvas's scene: light if that is HDR, and otherwise the tone-mapped picture. The depth is
// reversed, and is not kept.
type forwardPass struct {
	*recorder
	frame *scenequeue.Frame
	runs  []run
}

// surfaceSwitches are those of a view that unlit surfaces have no use for.
const surfaceSwitches = shaders.Sun | shaders.SunShadows | shaders.SoftShadows | shaders.Lamps | shaders.LampShadows |
	shaders.AimedLamps | shaders.Panorama

// inScene returns the key for drawing into an output under a view's switches.
func (k pipelineKey) inScene(out output, switches shaders.Switches) pipelineKey {
	k.output, k.switches = out, k.switches|switches
	if k.features&shaders.Unlit != 0 {
		k.switches &^= surfaceSwitches
	}
	return k
}

func (c *catalog) describeMeshes(key pipelineKey) (shaders.Program, gpu.PipelineDesc) {
	desc := key.meshState()
	desc.Layouts = c.layouts[:]
	switch {
	case key.blended && key.features&shaders.Unlit != 0:
		desc.Blend = gpu.Covering // see tone.glsl
	case key.blended:
		desc.Blend = gpu.Premultiplied
	}
	name := "forward" + key.features.String()
	vertex := c.withPoses(key, &desc, name)
	return shaders.Program{Vertex: vertex, Fragment: name}, desc
}

// meshState returns the state that all pipelines for meshes share.
func (k pipelineKey) meshState() gpu.PipelineDesc {
	desc := gpu.PipelineDesc{
		InstanceVectors: instanceSize / 16, Inputs: streamFormats[:k.streams()], Topology: k.topology, Clockwise: k.mirrored,
		Depth: depthFormat, DepthTest: gpu.GreaterEqual, DepthWrite: !k.blended,
	}
	if !k.doubleSided {
		desc.Cull = gpu.CullBack
	}
	return desc
}

func (p forwardPass) record(c *canvas, views []view) {
	pass := c.pass()
	// The pass's own clear is the cheapest, and is all that the usual first camera needs.
	fillsCanvas := len(views) > 0 && views[0].area == c.area
	if fillsCanvas && !views[0].camera.Overlay {
		pass.ClearColor = views[0].background
	}
	p.beginPass(pass)
	defer p.list.EndPass()

	for i := range views {
		v := &views[i]
		p.list.SetViewport(v.area)
		switch {
		case i == 0 && fillsCanvas:
		case v.camera.Overlay:
			p.list.Clear(v.area, nil, 0)
		default:
			p.list.Clear(v.area, &v.background, 0)
		}
		p.drawRuns(v, v.solid)
		if v.camera.Sky && !v.camera.Overlay {
			p.drawSky(v)
		}
		p.drawRuns(v, v.sheer)
		if c.id == 0 && !v.camera.Overlay {
			p.drawLines(v, forLines, 0, len(p.frame.Lines))
			p.drawLines(v, forLinesOnTop, len(p.frame.Lines), len(p.frame.LinesOnTop))
			p.catalog.expected.lighting = opt.Of(v.switches)
		}
	}
}

func (p forwardPass) drawRuns(v *view, runs span) {
	for _, r := range runs.of(p.runs) {
		topology := p.resources.get(r.Mesh).mesh.parts[r.Part].topology
		key := p.resources.get(r.Material).material.key.with(topology, r.Flags)
		p.drawRun(r, key.inScene(v.canvas.output, v.switches), v.group)
	}
}

func (c *catalog) describeSky() (shaders.Program, gpu.PipelineDesc) {
	desc := gpu.PipelineDesc{Layouts: c.layouts[:1], Depth: depthFormat, DepthTest: gpu.GreaterEqual}
	return shaders.Program{Vertex: "screen", Fragment: "sky"}, desc
}

// drawSky fills the pixels that no opaque item has covered.
func (p forwardPass) drawSky(v *view) {
	p.cover(pipelineKey{purpose: forSky, output: v.canvas.output, switches: v.skySwitches}, v.group)
}

func (c *catalog) describeLines(key pipelineKey) (shaders.Program, gpu.PipelineDesc) {
	desc := gpu.PipelineDesc{
		Layouts: c.layouts[:1], Inputs: []gpu.VertexFormat{gpu.Float3, gpu.Float4}, Topology: gpu.Lines,
		Blend: gpu.Covering, Depth: depthFormat,
	}
	if key.purpose == forLines {
		desc.DepthTest = gpu.GreaterEqual
	}
	return shaders.Program{Vertex: "line", Fragment: "line"}, desc
}

func (p forwardPass) drawLines(v *view, how purpose, first, count int) {
	if count == 0 || !p.setPipeline(pipelineKey{purpose: how, output: v.canvas.output}) {
		return
	}
	var line scenequeue.Line
	stride := int(unsafe.Sizeof(line[0]))
	p.setGroup(viewGroup, v.group)
	p.list.SetVertexBuffer(0, p.slot.lines.buffer, 0, stride)
	p.list.SetVertexBuffer(1, p.slot.lines.buffer, int(unsafe.Offsetof(line[0].Color)), stride)
	p.list.Draw(2*first, 2*count, 1)
}
