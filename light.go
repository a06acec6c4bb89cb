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
// A world with no Light at all is lit by a stand-in sun.
type Light struct {
	Component

	Kind  gfx.LightKind
	Color opt.Value[geom.Color] // white if unset
	// Intensity is in glTF's units. For a directional light, pi shows a matt surface that faces it in its own colour,
	// and unset means 2.5. A point or spot light gives its intensity at 1 m, and falls off with the square of the
	// distance; unset means 20.
	Intensity opt.Value[float32]
	Range     float32 // metres at which a point or spot light has faded to nothing; 0 means unlimited

	InnerAngle float32            // radians from a spot's axis at which it starts to fade
	OuterAngle opt.Value[float32] // and at which it has faded, up to a right angle; 45 degrees if unset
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
		CosInner: cosInner, CosOuter: cosOuter,
	}
	sum := geom.V3(color.R, color.G, color.B).Add(position).Add(direction).Add(geom.V3(min(l.Range, 1), cosInner, 0))
	return light, intensity > 0 && sum.Finite() && l.Kind <= gfx.SpotLight
}

// Environment is the light that comes from all around. The first enabled one counts; a world with none has the
// defaults.
type Environment struct {
	Component

	Ambient opt.Value[geom.Color] // a dim, cool grey if unset
}

var (
	defaultAmbient = geom.RGB(0.2, 0.22, 0.26)
	standInSun     = geom.V3(-0.35, -0.8, -0.55).Normalize()
)

func gatherLights(w *World, f *scenequeue.Frame) {
	f.Ambient = defaultAmbient
	if e := First[Environment](w); e != nil {
		f.Ambient = e.Ambient.Or(defaultAmbient)
	}
	if count[Light](w) == 0 {
		sun, _ := (&Light{}).forFrame(geom.Vec3{}, standInSun)
		f.Lights = append(f.Lights, sun)
	}
	for _, directional := range [...]bool{true, false} {
		for l := range All[Light](w) {
			if (l.Kind == gfx.DirectionalLight) != directional {
				continue
			}
			if light, shines := l.forFrame(l.Transform().Position(), l.Transform().Forward()); shines {
				f.Lights = append(f.Lights, light)
			}
		}
	}
}
