package render

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// view is a camera that shows on a canvas.
type view struct {
	camera scenequeue.Camera
	bit    uint32 // the camera's, in an item
	canvas *canvas
	area   gpu.Rect
	lens   lens

	uniform               viewUniform
	group                 gpu.Group
	switches, skySwitches shaders.Switches
	background            [4]float32
	solid, sheer          span // its opaque and its blended runs
}

// lens is a view's projection in the terms that lights and shadows need.
type lens struct {
	parallel  bool
	near, far float32
	// A point of the camera's space lies in clip space at scale * (x, y) + shift, where x and y are divided by its
	// depth unless the view is parallel.
	scale, shift geom.Vec2
}

// eye is the start of View in view.glsl, which is all that a shadow map needs.
type eye struct {
	toClip   geom.Mat4
	position geom.Vec3
	exposure float32
}

// viewUniform is View in view.glsl.
type viewUniform struct {
	eye
	back, forward geom.Vec4
	rays          [3]geom.Vec4

	sunDirection, sunColor   geom.Vec4
	sky, ambient, irradiance [3]geom.Color
	panorama                 geom.Vec4
	fogColor                 geom.Color
	fog                      geom.Vec4

	tiles, slices geom.Vec4
	grid          [4]int32

	sunAxes                    [3]geom.Vec4
	cascades                   [scenequeue.MaxCascades]geom.Vec4
	cascadeEnds, cascadeTexels [scenequeue.MaxCascades]float32
	sunAtlas, lampAtlas        geom.Vec4
}

func vec4(v geom.Vec3, w float32) geom.Vec4 { return geom.V4(v.X, v.Y, v.Z, w) }

// newView returns the view of a camera on a canvas of the given size, or false if it covers no pixel.
func newView(c *scenequeue.Camera, width, height int) (view, bool) {
	x, y := crop(c.Viewport.X, c.Viewport.W, width), crop(c.Viewport.Y, c.Viewport.H, height)
	if x.size == 0 || y.size == 0 {
		return view{}, false
	}
	// A GPU's viewport has to lie within its target, so the projection is narrowed to the part that does.
	projection := geom.Mat4{0: x.scale, 5: y.scale, 10: 1, 12: x.shift, 13: -y.shift, 15: 1}.Mul(c.Projection)
	rotation := c.View
	rotation[3], rotation[7], rotation[11] = 0, 0, 0
	v := view{
		camera: *c, lens: lensOf(&projection), area: gpu.Rect{X: x.start, Y: y.start, Width: x.size, Height: y.size},
		background: [4]float32{c.Background.R, c.Background.G, c.Background.B, 0},
	}

	right, up, back := v.axes()
	u, l := &v.uniform, v.lens
	u.toClip, u.position = projection.Mul(rotation.Mat4()), c.Position
	u.back, u.forward = geom.Vec4{W: 1}, vec4(back.Neg(), -l.near)
	if l.parallel {
		u.back = vec4(back, 0)
		l.scale = l.scale.Scale(2 / c.Projection[5]) // the sky would be of one colour, so it gets a perspective
	}
	right, up = right.Scale(1/l.scale.X), up.Scale(1/l.scale.Y)
	middle := back.Add(right.Scale(l.shift.X)).Add(up.Scale(l.shift.Y)).Neg()
	u.rays = [3]geom.Vec4{vec4(right, 0), vec4(up, 0), vec4(middle, 0)}
	return v, true
}

// axes returns the camera's own axes in the world.
func (v *view) axes() (right, up, back geom.Vec3) {
	m := &v.camera.View
	return geom.V3(m[0], m[1], m[2]), geom.V3(m[4], m[5], m[6]), geom.V3(m[8], m[9], m[10])
}

func lensOf(p *geom.Mat4) lens {
	l := lens{parallel: p[11] == 0, scale: geom.V2(p[0], p[5]), shift: geom.V2(p[12]-p[8], p[13]-p[9])}
	if l.near, l.far = p[14]/(1+p[10]), geom.Abs(p[14]/p[10]); l.parallel {
		l.near, l.far = (p[14]-1)/p[10], p[14]/p[10]
	}
	return l
}

// cropped is the part of a viewport that lies within the picture, along one axis.
type cropped struct {
	start, size  int
	scale, shift float32 // from the clip coordinates of the whole viewport to those of this part
}

// crop rounds each edge by itself, so that viewports that touch leave no gap and do not overlap.
func crop(start, size float32, pixels int) cropped {
	n := float64(pixels)
	lo, hi := math.Round(float64(start)*n), math.Round(float64(start+size)*n)
	from, to := max(lo, 0), min(hi, n)
	if !(from < to) || math.IsInf(hi-lo, 0) {
		return cropped{}
	}
	return cropped{
		start: int(from), size: int(to - from),
		scale: float32((hi - lo) / (to - from)), shift: float32((lo + hi - from - to) / (to - from)),
	}
}
