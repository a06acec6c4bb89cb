package obj

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
	"github.com/kodiak3d/kodiak/opt"
)

var noImages = [5]int{model.None, model.None, model.None, model.None, model.None}

// surface turns one definition into a metallic-roughness material.
type surface struct {
	materials *materials
	*definition
	out model.Material
}

func (m *materials) convert(d *definition) model.Material {
	s := surface{m, d, model.Material{Material: gfx.Material{Name: plainName(d.name)}, MapImage: noImages}}
	textured := s.setColor()
	s.setOpacity(textured)
	s.setFinish()
	s.setEmission()

	out := &s.out.Material
	for _, t := range []*textureMap{d.normalMap, d.bumpMap} {
		if s.attach(&out.NormalMap, t) {
			out.NormalScale = t.strength
			break
		}
	}
	return s.out
}

// attach puts t, which may be nil, in one of the material's slots, and reports whether its image exists.
func (s *surface) attach(slot *gfx.Map, t *textureMap) bool {
	if t == nil {
		return false
	}
	image := s.materials.image(s.definition, t)
	if image == model.None {
		return false
	}
	*slot = t.layout()
	for i, m := range s.out.Material.Maps() {
		if m == slot {
			s.out.MapImage[i] = image
		}
	}
	return true
}

func (s *surface) warn(line int, message string) {
	s.materials.warnings.add(s.library, line, "material %s: %s", quote(s.out.Material.Name), message)
}

func (s *surface) setColor() (textured bool) {
	out := &s.out.Material
	textured = s.attach(&out.ColorMap, s.diffuseMap)
	c, ok := s.diffuse.Get()
	switch {
	case !ok, s.diffuseMap != nil && isBlack(c), textured && isExportersGrey(c):
	case isByteColor(c):
		out.Color = opt.Of(geom.SRGB(min(c.R/255, 1), min(c.G/255, 1), min(c.B/255, 1)))
	default:
		out.Color = opt.Of(geom.RGB(min(c.R, 1), min(c.G, 1), min(c.B, 1)))
	}
	return textured
}

func isBlack(c geom.Color) bool { return c.R == 0 && c.G == 0 && c.B == 0 }

// isExportersGrey reports whether c is the default colour of Blender, old Blender or 3ds Max. There a texture takes
// the colour's place, but the colour is exported all the same. Maya writes black instead.
func isExportersGrey(c geom.Color) bool {
	near := func(v float32) bool { return geom.Abs(c.R-v) < 0.001 }
	return c.R == c.G && c.G == c.B && (near(0.8) || near(0.64) || near(0.588))
}

func (s *surface) setOpacity(textured bool) {
	opacity, hasDissolve := s.dissolve.Get()
	transparency, hasTransparency := s.transparency.Get()
	switch {
	case !hasDissolve && hasTransparency && transparency >= 1:
		opacity = 1
		s.warn(s.line, `"Tr 1" would hide it and is read as opaque, as some exporters mean it; write "d 0" to hide it`)
	case !hasDissolve:
		opacity = 1 - transparency
	case opacity <= 0 && (s.dissolveMap != nil || hasTransparency && transparency <= 0):
		opacity = 1
	}

	out := &s.out.Material
	if opacity < 1 {
		out.Alpha = gfx.AlphaBlend
		out.Color = opt.Of(out.Color.Or(geom.White()).WithAlpha(max(opacity, 0)))
	}
	if s.dissolveMap == nil {
		return
	}
	if textured && out.Alpha == gfx.AlphaOpaque {
		out.Alpha = gfx.AlphaMask
	}
	if s.diffuseMap == nil || s.dissolveMap.name != s.diffuseMap.name {
		s.warn(s.dissolveMap.line, "a map_d of its own is not read; put the opacity in the alpha channel of map_Kd")
	}
}

func (s *surface) setFinish() {
	out := &s.out.Material
	out.Metallic = geom.Clamp(s.metallic.Or(0), 0, 1)
	if roughness, ok := s.roughness.Get(); ok {
		out.Roughness = opt.Of(geom.Clamp(roughness, 0, 1))
	} else if specular, ok := s.specular.Get(); ok && isBlack(specular) {
		out.Roughness = opt.Of[float32](1)
	} else if exponent, ok := s.exponent.Get(); ok {
		// The inverse of what Blender writes.
		out.Roughness = opt.Of(1 - geom.Sqrt(geom.Clamp(exponent/1000, 0, 1)))
	}

	// One texture holds both, in green and blue. A grey roughness map serves as long as its blue counts for nothing.
	rough, metal := s.roughnessMap, s.metallicMap
	packed := rough != nil && metal != nil && rough.name == metal.name
	if (packed || out.Metallic == 0) && s.attach(&out.MetalRoughMap, rough) {
		out.Roughness = opt.Of[float32](1)
		if packed {
			out.Metallic = 1
		}
	}
	const cure = "map_Pr and map_Pm must name one image, with roughness in green and metal in blue"
	if !packed && metal != nil {
		s.warn(metal.line, "map_Pm is not read: "+cure)
	} else if !packed && rough != nil && out.Metallic > 0 {
		s.warn(rough.line, "map_Pr is not read for a metal: "+cure)
	}
}

func (s *surface) setEmission() {
	out := &s.out.Material
	if c := s.emissive.Or(geom.Color{}); !isBlack(c) {
		out.Emissive = c
	}
	if s.attach(&out.EmissiveMap, s.emissiveMap) && isBlack(out.Emissive) {
		out.Emissive = geom.White()
	}
}
