package render

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// view is a camera that shows in the picture.
type view struct {
	area       gpu.Rect
	uniform    viewUniform
	background [4]float32
	overlay    bool
	from, to   int // its range of the queue's runs
}

// viewUniform is View in scene.glsl.
type viewUniform struct {
	toClip         geom.Mat4
	position, back geom.Vec4
}

// newView returns the view of a camera in a picture of the given size, or false if it covers no pixel.
func newView(c *scenequeue.Camera, width, height int) (view, bool) {
	x, y := cropSpan(c.Viewport.X, c.Viewport.W, width), cropSpan(c.Viewport.Y, c.Viewport.H, height)
	if x.size == 0 || y.size == 0 {
		return view{}, false
	}
	// A GPU's viewport has to lie within its target, so the projection is narrowed to the part that does.
	crop := geom.Mat4{0: x.scale, 5: y.scale, 10: 1, 12: x.shift, 13: -y.shift, 15: 1}
	rotation := c.View
	rotation[3], rotation[7], rotation[11] = 0, 0, 0

	v := view{
		area:       gpu.Rect{X: x.start, Y: y.start, Width: x.size, Height: y.size},
		background: [4]float32{c.Background.R, c.Background.G, c.Background.B, 1},
		overlay:    c.Overlay,
		uniform: viewUniform{
			toClip:   crop.Mul(c.Projection).Mul(rotation.Mat4()),
			position: geom.V4(c.Position.X, c.Position.Y, c.Position.Z, 1),
			back:     geom.Vec4{W: 1},
		},
	}
	if parallel := c.Projection[11] == 0; parallel {
		v.uniform.back = geom.V4(c.View[8], c.View[9], c.View[10], 0)
	}
	return v, true
}

// span is the part of a viewport that lies within the picture, along one axis.
type span struct {
	start, size  int
	scale, shift float32 // from the clip coordinates of the whole viewport to those of this part
}

// cropSpan rounds each edge by itself, so that viewports that touch leave no gap and do not overlap.
func cropSpan(start, size float32, pixels int) span {
	n := float64(pixels)
	lo, hi := math.Round(float64(start)*n), math.Round(float64(start+size)*n)
	from, to := max(lo, 0), min(hi, n)
	if !(from < to) || math.IsInf(hi-lo, 0) {
		return span{}
	}
	return span{
		start: int(from), size: int(to - from),
		scale: float32((hi - lo) / (to - from)), shift: float32((lo + hi - from - to) / (to - from)),
	}
}
