package gfx

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/handle"
	"github.com/kodiak3d/kodiak/opt"
)

// Material is a surface in glTF's metallic-roughness model. The zero Material is white, opaque plastic.
// Each map multiplies the value that it is named after.
type Material struct {
	Name string

	Color     opt.Value[geom.Color] // white if unset; its opacity counts only when Alpha says so
	Metallic  float32               // 0 to 1
	Roughness opt.Value[float32]    // 0 (a mirror) to 1; 0.6 if unset
	Emissive  geom.Color            // light given off; may be brighter than 1

	ColorMap          Map
	MetalRoughMap     Map // roughness in green, metal in blue
	NormalMap         Map // in tangent space, green up; the mesh needs no tangents
	OcclusionMap      Map // in red; dims the light from all around, and no other
	EmissiveMap       Map
	NormalScale       opt.Value[float32] // 1 if unset
	OcclusionStrength opt.Value[float32] // 0 to 1; 1 if unset

	Alpha       AlphaMode
	AlphaCutoff opt.Value[float32] // for AlphaMask; 0.5 if unset
	DoubleSided bool
	Unlit       bool // shows its colour whatever the lights, the exposure and the tone mapping do
}

// Maps returns m's maps in the order of their fields.
func (m *Material) Maps() [5]*Map {
	return [5]*Map{&m.ColorMap, &m.MetalRoughMap, &m.NormalMap, &m.OcclusionMap, &m.EmissiveMap}
}

// AlphaMode says what a material's opacity does.
type AlphaMode uint8

const (
	// AlphaOpaque ignores opacity.
	AlphaOpaque AlphaMode = iota
	// AlphaMask draws a pixel whole if its opacity reaches the cutoff, and otherwise not at all.
	AlphaMask
	// AlphaBlend mixes the surface with what lies behind it. Such surfaces are sorted, so they batch less well.
	AlphaBlend
)

// Map is a texture and the way that it is laid on a surface. The zero Map has no effect.
type Map struct {
	Texture      handle.Handle[Texture]
	WrapU, WrapV Wrap
	Filter       Filter
	NoMipmaps    bool // keeps the squares of a palette apart at any distance, but makes fine detail shimmer
	SecondUV     bool // use the mesh's UVs2

	// Texture coordinates are scaled, then rotated, then offset, as in glTF's KHR_texture_transform.
	Scale    opt.Value[geom.Vec2] // (1, 1) if unset
	Rotation float32
	Offset   geom.Vec2
}

// Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The texture repeats, its edge pixel goes on, or it repeats with every other copy mirrored.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Filter says how a texture is sampled between its pixels.
type Filter uint8

const (
	// Smooth is trilinear filtering, with the anisotropy that the quality allows.
	Smooth Filter = iota
	// Nearest keeps pixels as sharp squares when they are seen up close.
	Nearest
)
