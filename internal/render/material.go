package render

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// mapCount is the number of a material's maps, which are numbered as in gfx.Material.Maps.
const mapCount = len(scenequeue.Material{}.Textures)

const normalMap, occlusionMap = 2, 3

// mapIsColor says which maps hold sRGB colours. The others hold plain numbers.
var mapIsColor = [mapCount]bool{0: true, 4: true}

// material is a scenequeue.Material as a group that can be bound.
type material struct {
	source  scenequeue.Upload // kept for binding it again, and for reporting if that fails
	key     pipelineKey       // for triangles with no flags
	uniform gpu.Buffer
	group   gpu.Group

	textures   [mapCount]gpu.Texture // those in the group
	anisotropy int                   // of its samplers
}

// materialUniform is Material in material.glsl.
type materialUniform struct {
	color, emissive                      geom.Color
	metallic, roughness, cutoff, blended float32
	maps                                 [mapCount]mapUniform
}

type mapUniform struct {
	u        geom.Vec3
	secondUV float32
	v        geom.Vec3
	strength float32
}

// newMaterial makes room for the numbers of u's material. It can be drawn once it is filled and bound.
func newMaterial(device gpu.Device, name string, u scenequeue.Upload) (*material, filler, error) {
	f := &bufferFiller{}
	f.add(bytesOf(newMaterialUniform(u.Material)))
	buffer, err := device.NewBuffer(gpu.BufferDesc{Name: name, Size: alignUp(f.total, gpu.BindingAlignment)})
	if err != nil {
		return nil, nil, err
	}
	f.dst = buffer
	return &material{source: u, key: materialKey(u.Material), uniform: buffer}, f, nil
}

// mattRoughness is the roughness from which a reflection is as blurred as diffuse light, and so costs no more.
const mattRoughness = 0.6

func materialKey(src *scenequeue.Material) pipelineKey {
	key := pipelineKey{blended: src.Alpha == gfx.AlphaBlend, doubleSided: src.DoubleSided}
	for i, id := range src.Textures {
		if id != 0 {
			key.features |= shaders.Textured
			key.switches |= 1 << i
		}
	}
	if src.Metallic > 0 || src.Roughness.Or(0.6) < mattRoughness || src.Textures[1] != 0 {
		key.switches |= shaders.Gloss
	}
	if src.Unlit {
		key.features |= shaders.Unlit
	} else if src.Textures[normalMap] != 0 {
		key.features |= shaders.Bumped
	}
	if src.Alpha != gfx.AlphaOpaque {
		key.features |= shaders.Alpha
	}
	return key
}

func newMaterialUniform(src *scenequeue.Material) *materialUniform {
	u := &materialUniform{
		color:     src.Color.Or(geom.White()),
		metallic:  geom.Clamp(src.Metallic, 0, 1),
		roughness: geom.Clamp(src.Roughness.Or(0.6), 0, 1),
		blended:   oneIf(src.Alpha == gfx.AlphaBlend),
	}
	// The unlit shaders add emission, for the sake of lines and points whose material is a lit one.
	if !src.Unlit {
		u.emissive = src.Emissive
	}
	if src.Alpha == gfx.AlphaMask {
		u.cutoff = src.AlphaCutoff.Or(0.5)
	}
	for i, m := range src.Maps() {
		scale := m.Scale.Or(geom.V2(1, 1))
		sin, cos := geom.Sincos(m.Rotation)
		u.maps[i] = mapUniform{
			u: geom.V3(cos*scale.X, sin*scale.Y, m.Offset.X), secondUV: oneIf(m.SecondUV),
			v: geom.V3(-sin*scale.X, cos*scale.Y, m.Offset.Y),
		}
	}
	u.maps[normalMap].strength = src.NormalScale.Or(1)
	u.maps[occlusionMap].strength = geom.Clamp(src.OcclusionStrength.Or(1), 0, 1)
	return u
}

func oneIf(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

// newGroup returns a group of m's numbers and the given textures.
func (m *material) newGroup(c *catalog, textures [mapCount]gpu.Texture) (gpu.Group, error) {
	bindings := []gpu.Binding{{Buffer: m.uniform}}
	for i, how := range m.source.Material.Maps() {
		sampler, err := c.sampler(samplerFor(how, c.quality.Anisotropy))
		if err != nil {
			return nil, err
		}
		raw := !mapIsColor[i] && textures[i].Desc().Format == gpu.RGBA8SRGB
		bindings = append(bindings, gpu.Binding{Texture: textures[i], Raw: raw}, gpu.Binding{Sampler: sampler})
	}
	return c.device.NewGroup(c.layouts[materialGroup], bindings...)
}

func samplerFor(m *gfx.Map, anisotropy int) gpu.SamplerDesc {
	desc := gpu.SamplerDesc{
		WrapU: wrapFor(m.WrapU), WrapV: wrapFor(m.WrapV), Nearest: m.Filter == gfx.Nearest, NoMips: m.NoMipmaps,
	}
	// Anisotropic filtering would smooth the squares of a magnified texture on most GPUs.
	if !desc.Nearest && !desc.NoMips {
		desc.Anisotropy = anisotropy
	}
	return desc
}

func wrapFor(w gfx.Wrap) gpu.Wrap {
	switch w {
	case gfx.Clamp:
		return gpu.Clamp
	case gfx.Mirror:
		return gpu.Mirror
	}
	return gpu.Repeat
}
