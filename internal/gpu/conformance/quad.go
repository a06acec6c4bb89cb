package conformance

import (
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/gpu"
)

type vec4 = [4]float32

var (
	red   = vec4{1, 0, 0, 1}
	green = vec4{0, 1, 0, 1}
	blue  = vec4{0, 0, 1, 1}
	white = vec4{1, 1, 1, 1}

	everywhere = vec4{-1, -1, 1, 1}
)

// quad is Constants in constants.glsl.
type quad struct {
	corners, color, coords vec4
	depth, tilt, stride, _ float32
}

func (q *quad) bytes() []byte { return unsafe.Slice((*byte)(unsafe.Pointer(q)), unsafe.Sizeof(*q)) }

// column returns the corners of one of n strips, counted from the left.
func column(i, n int) vec4 {
	return vec4{2*float32(i)/float32(n) - 1, -1, 2*float32(i+1)/float32(n) - 1, 1}
}

func (r *rig) draw(p gpu.Pipeline, q quad) {
	r.list.SetPipeline(p)
	r.list.SetConstants(q.bytes())
	r.list.Draw(0, 6, 1)
}

// sample draws a row of pixels that shows what a fragment shader reads at each of the coords.
func (r *rig) sample(shader string, source gpu.Binding, desc gpu.SamplerDesc, coords ...vec4) gpu.Texture {
	layout := r.layout(gpu.SampledTexture, gpu.TextureSampler)
	p := r.pipeline(gpu.PipelineDesc{Fragment: Shader(shader), Layouts: []gpu.Layout{layout}})
	row := r.target(gpu.RGBA8, len(coords), 1)
	r.begin(row)
	r.list.SetPipeline(p)
	r.list.SetGroup(0, r.group(layout, source, gpu.Binding{Sampler: r.sampler(desc)}))
	for i, at := range coords {
		r.draw(p, quad{corners: column(i, len(coords)), color: white, coords: at})
	}
	r.list.EndPass()
	return row
}
