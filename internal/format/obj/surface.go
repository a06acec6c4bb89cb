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
	s.setColor()
	s.setOpacity()
	s.setMask()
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

// image returns the index of t's image, if t is not nil and that exists.
func (s *surface) image(t *textureMap) (index int, found bool) {
	if t == nil {
		return model.None, false
	}
	index = s.materials.image(s.definition, t)
	return index, index != model.None
}

// attach puts t, which may be nil, in one of the material's slots, and reports whether its image exists.
func (s *surface) attach(slot *gfx.Map, t *textureMap) bool {
	image, found := s.image(t)
	if !found {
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

func (s *surface) setColor() {
	out := &s.out.Material
	textured := s.attach(&out.ColorMap, s.diffuseMap)
	c, ok := s.diffuse.Get()
	switch {
	case !ok, s.diffuseMap != nil && isBlack(c), textured && isExportersGrey(c):
	case isByteColor(c):
		out.Color = opt.Of(geom.SRGB(min(c.R/255, 1), min(c.G/255, 1), min(c.B/255, 1)))
	default:
		out.Color = opt.Of(geom.RGB(min(c.R, 1), min(c.G, 1), min(c.B, 1)))
	}
}

func isBlack(c geom.Color) bool { return c.R == 0 && c.G == 0 && c.B == 0 }

// isExportersGrey reports whether c is the default colour of Blender, old Blender or 3ds Max. There a texture takes
// the colour's place, but the colour is exported all the same. Maya writes black instead.
func isExportersGrey(c geom.Color) bool {
	near := func(v float32) bool { return geom.Abs(c.R-v) < 0.001 }
	return c.R == c.G && c.G == c.B && (near(0.8) || near(0.64) || near(0.588))
}

func (s *surface) setOpacity() {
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
}

func (s *surface) setMask() {
	mask, found := s.image(s.dissolveMap)
	out, colors := &s.out.Material, s.out.MapImage[0]
	if (found || s.dissolveMap != nil && colors != model.None) && out.Alpha == gfx.AlphaOpaque {
		out.Alpha = gfx.AlphaMask
	}
	if found && mask != colors {
		if s.out.OpacityImage = opt.Of(mask); colors == model.None {
			out.ColorMap = s.dissolveMap.layout()
		}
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

	rough, hasRough := s.image(s.roughnessMap)
	metal, hasMetal := s.image(s.metallicMap)
	if hasMetal {
		out.Metallic, out.MetalRoughMap, s.out.MetalImage = 1, s.metallicMap.layout(), opt.Of(metal)
	}
	if hasRough {
		out.Roughness, out.MetalRoughMap, s.out.RoughnessImage = opt.Of[float32](1), s.roughnessMap.layout(), opt.Of(rough)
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
