package gltf

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

// readCamera returns nil for a camera that could show nothing: that is no reason to refuse a model.
func (r *reader) readCamera(v value) *gfx.Camera {
	kind := v.field("type").required()
	c := &gfx.Camera{Orthographic: kind.string("") == "orthographic"}
	if !c.Orthographic && kind.string("") != "perspective" {
		kind.want("perspective or orthographic")
	}
	lens := v.field(kind.string("")).required()
	c.Near, c.Far = lens.field("znear").required().float(0), lens.field("zfar").float(0)
	var sound bool
	if c.Orthographic {
		c.Height = 2 * geom.Abs(lens.field("ymag").required().float(0))
		sound = c.Height > 0 && isFinite(c.Height) && c.Near >= 0
	} else {
		c.FOV = lens.field("yfov").required().float(0)
		sound = c.FOV > 0 && c.FOV < math.Pi && c.Near > 0
	}
	if !sound || c.Far != 0 && c.Far <= c.Near {
		r.warn(lens, "its field of view, znear or zfar is out of range, so the camera is left out")
		return nil
	}
	return c
}

var lightKinds = map[string]gfx.LightKind{
	"directional": gfx.DirectionalLight, "point": gfx.PointLight, "spot": gfx.SpotLight,
}

// readLight returns nil for a light of an unknown type.
func (r *reader) readLight(v value) *gfx.Light {
	name := v.field("type").required().string("")
	kind, ok := lightKinds[name]
	if !ok {
		r.warn(v, "a light of type %.40q is not supported, and is left out", name)
		return nil
	}
	l := &gfx.Light{
		Kind: kind, Color: color(v.field("color").floats(1, 1, 1)),
		Intensity: max(v.field("intensity").float(1), 0), Range: max(v.field("range").float(0), 0),
	}
	if spot := v.field("spot"); kind == gfx.SpotLight {
		l.OuterAngle = geom.Clamp(spot.field("outerConeAngle").float(math.Pi/4), 0, math.Pi/2)
		l.InnerAngle = geom.Clamp(spot.field("innerConeAngle").float(0), 0, l.OuterAngle)
	}
	return l
}
