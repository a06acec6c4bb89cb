package kodiak

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
	"github.com/kodiak3d/kodiak/opt"
)

// Light shines from its object's position, down its -Z. The zero Light is a white sun.
//
// A world with no Light at all is lit by a stand-in sun, unless it is lit by a panorama.
type Light struct {
	Component

	Kind  gfx.LightKind
	Color opt.Value[geom.Color] // white if unset
	// Intensity is in glTF's units. For a directional light, pi shows a matt surface that faces it in its own colour,
	// and unset means 2.5. A point or spot light gives its intensity at 1 m, and falls off with the square of the
	// distance; unset means 20.
	Intensity opt.Value[float32]
	// Range is the metres at which a point or spot light has faded to nothing; 0 means as far as it would show. A pixel
	// pays only for the lights that reach it, so with many lights keep it short.
	Range float32

	InnerAngle float32            // radians from a spot's axis at which it starts to fade
	OuterAngle opt.Value[float32] // and at which it has faded, up to a right angle; 45 degrees if unset

	// Shadows is true for a directional light if unset, and false for the others. The brightest directional light with
	// shadows is the sun, and the only one that casts them. [Quality] limits how many other lights do.
	Shadows opt.Value[bool]
}

// forFrame returns false for a light that gives nothing, or would give NaN.
func (l *Light) forFrame(position, direction geom.Vec3) (scenequeue.Light, bool) {
	intensity := l.Intensity.Or(20)
	if l.Kind == gfx.DirectionalLight {
		intensity = l.Intensity.Or(2.5)
	}
	color := l.Color.Or(geom.White()).Scale(intensity)
	outer := geom.Clamp(l.OuterAngle.Or(45*geom.Degree), 0, math.Pi/2)
	_, cosOuter := geom.Sincos(outer)
	_, cosInner := geom.Sincos(geom.Clamp(l.InnerAngle, 0, outer))
	light := scenequeue.Light{
		Kind: l.Kind, Color: color, Position: position, Direction: direction, Range: max(l.Range, 0),
		CosInner: cosInner, CosOuter: cosOuter, Shadows: l.Shadows.Or(l.Kind == gfx.DirectionalLight),
	}
	sum := geom.V3(color.R, color.G, color.B).Add(position).Add(direction).Add(geom.V3(min(l.Range, 1), cosInner, 0))
	return light, intensity > 0 && sum.Finite() && l.Kind <= gfx.SpotLight
}

var (
	standInSun      = Light{Color: opt.Of(geom.RGB(1, 0.95, 0.86)), Intensity: opt.Of[float32](2.3)}
	standInSunlight = geom.V3(0.45, -0.75, -0.5).Normalize()
)

// gatherLights follows the frame's environment. It puts the sun first.
func gatherLights(w *World, f *scenequeue.Frame) {
	if e := &f.Environment; count[Light](w) == 0 && (e.Panorama == 0 || !e.PanoramaLights) {
		sun, _ := standInSun.forFrame(geom.Vec3{}, standInSunlight)
		f.Lights = append(f.Lights, sun)
	}
	for l := range All[Light](w) {
		light, shines := l.forFrame(l.Transform().Position(), l.Transform().Forward())
		if !shines {
			continue
		}
		if f.Lights = append(f.Lights, light); outshines(&light, &f.Lights[0]) {
			f.Lights[0], f.Lights[len(f.Lights)-1] = light, f.Lights[0]
		}
	}
}

// outshines reports whether a light has a better claim to be the sun than another.
func outshines(l, other *scenequeue.Light) bool {
	switch {
	case l.Kind != gfx.DirectionalLight || other.Kind != gfx.DirectionalLight:
		return l.Kind == gfx.DirectionalLight
	case l.Shadows != other.Shadows:
		return l.Shadows
	}
	return l.Color.R+l.Color.G+l.Color.B > other.Color.R+other.Color.G+other.Color.B
}
