package kodiak

import (
	"cmp"
	"math"

	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/assets"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
	"github.com/kodiak3d/kodiak/opt"
)

// Environment is a level's sky, the light that comes from all around, its fog, and how light becomes a picture.
// The first enabled one counts, and a world with none has the zero Environment: a fair day. Any field may change in
// any frame at no cost, except that a new Panorama is filtered once, on the GPU.
type Environment struct {
	Component

	// Sky is the colours of the built-in sky, which also shows the sun. If it is unset the sky is blue, and its light
	// is paler than that, so that things keep their colours.
	Sky    opt.Value[Sky]
	Clouds opt.Value[float32] // the share of the built-in sky that they cover; 0.4 if unset. They cast no shadow.
	// Panorama is a picture of all around, twice as wide as high and best in HDR, that takes the built-in sky's place.
	// Its middle lies toward +X.
	Panorama     asset.Handle[gfx.Texture]
	PanoramaBlur float32            // from 0 to 1, of the background only
	SkyRotation  float32            // radians about +Y
	SkyIntensity opt.Value[float32] // multiplies the sky or panorama, and its light; 1 if unset

	// Ambient, if it is set, lights everything evenly in the sky's place: white shows a matt surface in its own colour.
	// AmbientAbove and AmbientBelow then change that light toward the top and below the horizon.
	Ambient, AmbientAbove, AmbientBelow opt.Value[geom.Color]

	Fog Fog

	Exposure    float32 // in stops: each doubles the light
	ToneMapping ToneMapping
	// Bloom is the share of the light beyond white that spreads as a glow; 0.3 if unset. It needs Quality.HDR.
	Bloom opt.Value[float32]
}

// Sky is the light from straight up, from the horizon, and from below it.
type Sky struct{ Top, Horizon, Ground geom.Color }

// Fog hides things by their distance from the camera. The zero Fog is clear air.
type Fog struct {
	// Density is the share of the light that each metre takes: at 3 / Density metres little is left to see.
	Density float32
	Squared bool    // with Density, keeps what is near clearer and then closes in faster
	Start   float32 // metres of clear air
	// End, if it is beyond Start, makes the fog thicken evenly until it hides all at this distance.
	End   float32
	Color opt.Value[geom.Color] // that of the built-in sky's horizon if unset
}

// ToneMapping is the curve that fits light of any brightness into a screen's range.
type ToneMapping uint8

const (
	// NeutralToneMapping is Khronos PBR Neutral: colours stay true, and only highlights are compressed.
	NeutralToneMapping ToneMapping = iota
	// ACESToneMapping has the contrast of film, and turns bright colours toward white.
	ACESToneMapping
	// NoToneMapping cuts off what is brighter than 1.
	NoToneMapping
)

var (
	standInEnvironment Environment

	daySky   = Sky{Top: geom.RGB(0.15, 0.33, 0.75), Horizon: geom.RGB(0.66, 0.78, 0.92), Ground: geom.RGB(0.15, 0.17, 0.21)}
	daylight = Sky{Top: geom.RGB(0.42, 0.48, 0.6), Horizon: geom.RGB(0.95, 0.94, 0.93), Ground: geom.RGB(0.2, 0.185, 0.17)}
)

// within returns v limited to a range that holds 0, or 0 for NaN.
func within(v, lo, hi float32) float32 {
	if math.IsNaN(float64(v)) {
		return 0
	}
	return geom.Clamp(v, lo, hi)
}

// most is the limit of numbers that have no natural one.
const most = 1e9

func radiant(c geom.Color, scale float32) geom.Color {
	return geom.RGB(within(c.R*scale, 0, most), within(c.G*scale, 0, most), within(c.B*scale, 0, most))
}

func (s Sky) forFrame(scale float32) scenequeue.Gradient {
	return scenequeue.Gradient{Top: radiant(s.Top, scale), Horizon: radiant(s.Horizon, scale), Bottom: radiant(s.Ground, scale)}
}

// forFrame takes the id of the panorama, if that can be drawn.
func (e *Environment) forFrame(panorama scenequeue.ID) scenequeue.Environment {
	intensity := within(e.SkyIntensity.Or(1), 0, most)
	out := scenequeue.Environment{
		Sky: e.Sky.Or(daySky).forFrame(intensity), Ambient: e.Sky.Or(daylight).forFrame(intensity),
		Clouds: within(e.Clouds.Or(0.4), 0, 1), Rotation: within(e.SkyRotation, -most, most),
		Panorama: panorama, PanoramaLights: true, Brightness: intensity, Blur: within(e.PanoramaBlur, 0, 1),
		Exposure: within(e.Exposure, -30, 30), Bloom: within(e.Bloom.Or(0.3), 0, most),
	}
	if even, set := e.Ambient.Get(); set {
		out.Ambient, out.PanoramaLights = Sky{e.AmbientAbove.Or(even), even, e.AmbientBelow.Or(even)}.forFrame(1), false
	}
	out.Fog = e.Fog.forFrame(out.Sky.Horizon)
	switch e.ToneMapping {
	case NeutralToneMapping:
		out.ToneMapping = scenequeue.Neutral
	case ACESToneMapping:
		out.ToneMapping = scenequeue.ACES
	}
	return out
}

func (f *Fog) forFrame(horizon geom.Color) scenequeue.Fog {
	out := scenequeue.Fog{Color: radiant(f.Color.Or(horizon), 1), Start: within(f.Start, -most, most)}
	if out.Density = within(f.Density, 0, most); f.Squared {
		out.Density, out.SquaredDensity = 0, out.Density
	}
	if f.End > out.Start && f.End != 0 {
		out.Rate = within(1/(f.End-out.Start), 0, most)
	}
	return out
}

func (c *culler) gatherEnvironment(w *World) {
	e, panorama := cmp.Or(First[Environment](w), &standInEnvironment), scenequeue.ID(0)
	if entry := assets.EntryOf(e.Panorama); entry != nil && c.usable(entry, &e.Component, "Environment") {
		panorama = entry.ID
	}
	c.frame.Environment = e.forFrame(panorama)
}
