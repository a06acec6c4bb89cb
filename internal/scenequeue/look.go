package scenequeue

import "github.com/kodiak3d/kodiak/geom"

// Environment is what surrounds a frame's items, and how their light becomes a picture. Its numbers are finite.
// The zero Environment is black, and shows light as it is.
type Environment struct {
	Sky     Gradient // what a camera shows
	Clouds  float32  // the share of it that they cover
	Ambient Gradient // what lights the items

	// Panorama, if it names a texture, takes the place of Sky, and with PanoramaLights that of Ambient too.
	Panorama       ID
	PanoramaLights bool
	Brightness     float32 // of the panorama
	Blur           float32 // of the panorama as a background: a roughness
	Rotation       float32 // of the panorama and the clouds, about +Y

	Fog         Fog
	Exposure    float32 // in stops
	ToneMapping ToneMapping
	Bloom       float32 // the share of the light beyond white that spreads
}

// Gradient is light that changes only with the height of the direction that it comes from.
type Gradient struct{ Top, Horizon, Bottom geom.Color }

// Fog lets exp(-Density d - (SquaredDensity d)²) (1 - Rate d) of the light through, where d is the distance past Start.
type Fog struct {
	Color                                geom.Color
	Start, Density, SquaredDensity, Rate float32
}

// ToneMapping is a curve from light to a screen's colours.
type ToneMapping uint8

// The curves.
const (
	Clip ToneMapping = iota
	Neutral
	ACES
)

// Quality is what a frame may cost. The root package's type of this name describes the fields and their limits.
type Quality struct {
	MSAA        bool
	HDR         bool
	ShadowSize  int
	Cascades    int
	LampShadows int
	SoftShadows bool
	Anisotropy  int
	MaxPixels   int
}

// Limits of a Quality.
const (
	MaxCascades    = 4
	MaxLampShadows = 32
)
