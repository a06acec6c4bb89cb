package render

import (
	"math"
	"sync"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// setEnvironment fills the part of a view's uniform, and sets the switches, that come from the environment.
func (v *view) setEnvironment(e *scenequeue.Environment, hdr, hasPanorama bool) {
	u := &v.uniform
	u.exposure = exposureOf(e)
	u.sky, u.ambient = exposed(e.Sky, u.exposure), exposed(e.Ambient, u.exposure)
	u.sky[0].A = e.Clouds
	u.irradiance = irradianceOf(u.ambient)
	sin, cos := geom.Sincos(e.Rotation)
	u.panorama = geom.V4(cos, sin, e.Brightness*u.exposure, e.Blur)

	if v.switches = shaders.HDR; !hdr {
		v.switches = toneSwitches(e.ToneMapping)
	}
	if f := &e.Fog; f.Density > 0 || f.SquaredDensity > 0 || f.Rate > 0 {
		v.switches |= shaders.Fog
		u.fog = geom.V4(f.Start, f.Density*math.Log2E, f.SquaredDensity*f.SquaredDensity*math.Log2E, f.Rate)
		// In the sky it reaches as high as a layer 12 m deep would, by the distance at which it hides things.
		seen := f.Start + 1/(f.Density+f.SquaredDensity+f.Rate)
		u.fogColor = f.Color.Scale(u.exposure).WithAlpha(geom.Clamp(12/seen, 0.02, 2))
	}
	v.skySwitches = v.switches
	switch {
	case hasPanorama && e.PanoramaLights:
		v.switches |= shaders.Panorama
		fallthrough
	case hasPanorama:
		v.skySwitches |= shaders.Panorama
	case e.Clouds > 0:
		v.skySwitches |= shaders.Clouds
	}
}

func exposureOf(e *scenequeue.Environment) float32 { return float32(math.Exp2(float64(e.Exposure))) }

func exposed(g scenequeue.Gradient, exposure float32) [3]geom.Color {
	return [3]geom.Color{g.Top.Scale(exposure), g.Horizon.Scale(exposure), g.Bottom.Scale(exposure)}
}

// gradientAt returns the shares of a gradient's top, horizon and bottom at a height. It is gradient in environment.glsl.
func gradientAt(up float64) [3]float64 {
	const horizonSharpness = 16
	haze := math.Pow(1-math.Abs(up), 4)
	ground := min(max(0.5-up*horizonSharpness, 0), 1)
	ground *= ground * (3 - 2*ground)
	return [3]float64{(1 - haze) * (1 - ground), haze * (1 - 0.55*ground), (1 - 0.45*haze) * ground}
}

// irradianceShares[i][j] is how much a gradient's colour j adds to the factor of normal.y to the power i. They come
// from its first three Legendre moments, which Lambert's cosine scales by 1, 2/3 and 1/4.
var irradianceShares = sync.OnceValue(func() (shares [3][3]float32) {
	const steps = 400
	for i := range steps {
		y := (float64(i)+0.5)*2/steps - 1
		for j, share := range gradientAt(y) {
			second := 5 * (1.5*y*y - 0.5) / 4
			for power, weight := range [3]float64{1 - second/2, 2 * y, 1.5 * second} {
				shares[power][j] += float32(share * weight / steps)
			}
		}
	}
	return shares
})

func irradianceOf(gradient [3]geom.Color) (factors [3]geom.Color) {
	for i, shares := range irradianceShares() {
		for j, c := range gradient {
			f := &factors[i]
			f.R, f.G, f.B = f.R+c.R*shares[j], f.G+c.G*shares[j], f.B+c.B*shares[j]
		}
	}
	return factors
}
