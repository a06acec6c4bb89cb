package render

import (
	"fmt"
	"math"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/meshgen"
	"github.com/kodiak3d/kodiak/internal/mipmap"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
	"github.com/kodiak3d/kodiak/opt"
)

// panoramaOf returns a panorama with the light from each direction.
func panoramaOf(t *testing.T, light func(d geom.Vec3) geom.Color) *scenequeue.Texture {
	p := gfx.Texture{Width: 128, Height: 64}
	for i := range p.Width * p.Height {
		sinAround, cosAround := geom.Sincos((float32(i%p.Width)+0.5)/64*math.Pi - math.Pi)
		sinDown, cosDown := geom.Sincos((float32(i/p.Width) + 0.5) / 64 * math.Pi)
		c := light(geom.V3(sinDown*cosAround, cosDown, sinDown*sinAround))
		p.HDR = append(p.HDR, c.R, c.G, c.B)
	}
	texture, err := mipmap.Build(&p)
	if err != nil {
		t.Fatal(err)
	}
	return texture
}

func (r *rig) lightWith(panorama *scenequeue.Texture) {
	e := &r.frame.Environment
	e.Panorama, e.PanoramaLights, e.Brightness = r.texture(panorama), true, 1
}

// White balls of any roughness, metal or not, can't be told from an even sky.
func TestAWhiteFurnaceKeepsItsEnergy(t *testing.T) {
	r := newGPURig(t)
	r.frame.Width, r.frame.Height, r.frame.Cameras[0].Sky = 100, 100, true
	r.frame.Environment.Sky, r.frame.Environment.Ambient = even(grey(0.5)), even(grey(0.5))
	empty, sphere := r.shoot(), meshgen.Sphere()
	mesh := r.mesh(&sphere)
	for i := range 15 {
		m := gfx.Material{Roughness: opt.Of(float32(i%5) / 4), Metallic: float32(i/5) / 2}
		r.add(mesh, r.material(m), scaledAt(float32(i%5-2)*0.4, float32(i/5-1)*0.5, 0, geom.Splat(0.38)))
	}
	if d := r.shoot().difference(empty); d > 1 {
		t.Errorf("under the built-in sky the balls show by %d of 255", d)
	}
	r.frame.Environment = scenequeue.Environment{}
	r.lightWith(panoramaOf(t, func(geom.Vec3) geom.Color { return grey(0.5) }))
	if d := r.shoot().difference(empty); d > 1 {
		t.Errorf("under a panorama the balls show by %d of 255", d)
	}
	r.frame.Instances[7].Tint = grey(0.8)
	if d := r.shoot().difference(empty); d < 10 {
		t.Errorf("a grey ball shows by only %d of 255", d)
	}
}

// Light of a + b·d from each direction d gives a matt surface a + 2/3 b·n, and shows in a mirror as it is.
func TestAPanoramaLightsMattAndMirrorSurfacesAndTurns(t *testing.T) {
	r := newGPURig(t)
	slope := func(d geom.Vec3, b float32) geom.Color { return geom.RGB(0.5+b*d.X, 0.5+b*d.Y, 0.5+b*d.Z) }
	r.lightWith(panoramaOf(t, func(d geom.Vec3) geom.Color { return slope(d, 0.4) }))
	r.frame.Width, r.frame.Height, r.frame.Cameras[0].Sky = 65, 65, true
	mirror := gfx.Material{Metallic: 1, Roughness: opt.Of[float32](0)}
	normals := []geom.Vec3{{Z: 1}, {X: 1, Z: 1}, {X: -3, Y: 1, Z: 2}, {Y: 1, Z: 1}, {X: 1, Y: -2, Z: 2}, {X: 3, Y: 1, Z: 1}}
	place := func(i int) float32 { return float32(i)*0.3 - 0.75 }
	for i, n := range normals {
		r.add(r.mesh(tilted(0.1, n)), r.material(matt), at(place(i), 0.5, 0))
		r.add(r.mesh(tilted(0.1, n)), r.material(mirror), at(place(i), -0.5, 0))
	}
	for _, angle := range []float32{0, 1} {
		r.frame.Environment.Rotation = angle
		s, back := r.shoot(), geom.AxisAngle(geom.Up(), -angle)
		s.expect("the background", 0, 0, slope(back.Rotate(geom.Forward()), 0.4))
		for i, n := range normals {
			n = n.Normalize()
			s.expect(fmt.Sprint("matt, facing ", n), place(i), 0.5, slope(back.Rotate(n), 0.4*2/3))
			s.expect(fmt.Sprint("a mirror facing ", n), place(i), -0.5, slope(back.Rotate(geom.Forward().Reflect(n)), 0.4))
		}
	}
}

func TestTheBuiltInSkysLightIsTheIntegralOfItsColours(t *testing.T) {
	r := newGPURig(t)
	r.frame.Environment.Ambient = scenequeue.Gradient{
		Top: geom.RGB(0.5, 0.1, 0.1), Horizon: geom.RGB(0.2, 0.9, 0.2), Bottom: grey(0.3),
	}
	sky := exposed(r.frame.Environment.Ambient, 1)
	normals := []geom.Vec3{{Y: 1}, {Y: 0.6, Z: 0.8}, {Z: 1}, {Y: -1}}
	for i, n := range normals {
		r.add(r.mesh(tilted(0.1, n)), r.material(matt), at(float32(i)/2-0.75, 0, 0))
	}
	s := r.shoot()
	for i, n := range normals {
		const samples = 20_000
		var want geom.Color
		for k := range samples {
			y := 1 - (2*float32(k)+1)/samples
			sin, _ := geom.Sincos(float32(math.Mod(float64(k)*2.39996323, 2*math.Pi)))
			weight := 4 * max(n.Y*y+n.Z*sin*geom.Sqrt(1-y*y), 0) / samples
			for j, share := range gradientAt(float64(y)) {
				c := sky[j].Scale(weight * float32(share))
				want = geom.RGB(want.R+c.R, want.G+c.G, want.B+c.B)
			}
		}
		// Three terms follow so narrow a band as the horizon to within 2% of its light.
		s.within(5.5).expect(fmt.Sprint("facing ", n), float32(i)/2-0.75, 0, want)
	}
}

func TestFogFollowsItsLaws(t *testing.T) {
	r := newGPURig(t)
	r.frame.Environment.Ambient = even(red)
	r.add(r.mesh(square(0.2)), r.material(matt), at(0, 0, -10))
	r.add(r.mesh(square(0.2)), r.material(unlit(red)), at(0.5, 0, -10))
	for name, c := range map[string]struct {
		scenequeue.Fog
		clear float64 // at 20 m
	}{
		"exponential":  {scenequeue.Fog{Density: 0.05}, math.Exp(-1)},
		"from a start": {scenequeue.Fog{Density: 0.05, Start: 10}, math.Exp(-0.5)},
		"squared":      {scenequeue.Fog{SquaredDensity: 0.025}, math.Exp(-0.25)},
		"linear":       {scenequeue.Fog{Start: 15, Rate: 1.0 / 20}, 0.75},
		"past its end": {scenequeue.Fog{Rate: 1}, 0},
		"not yet":      {scenequeue.Fog{Start: 21, Density: 9}, 1},
	} {
		c.Color = blue
		r.frame.Environment.Fog = c.Fog
		s := r.shoot()
		s.expect(name, 0, 0, blue.Lerp(red, float32(c.clear)))
		s.expect(name+", unlit", 0.5, 0, blue.Lerp(red, float32(c.clear)))
	}
}

// A photographed sun is often brighter than a half float can hold, and is most of its panorama's light.
func TestAVeryBrightSunGivesAllItsLight(t *testing.T) {
	r := newGPURig(t)
	const sun, texel = 4e5, math.Pi / 64
	toSun := geom.V3(texel/2, texel/2, 1).Normalize()
	r.lightWith(panoramaOf(t, func(d geom.Vec3) geom.Color { return grey(sun * oneIf(d.Dist(toSun) < texel/2)) }))
	r.frame.Width, r.frame.Height = 8, 8
	r.frame.Environment.Brightness = 0.5 * math.Pi / (sun * texel * texel)
	r.add(r.mesh(square(1)), r.material(matt), at(0, 0, 0))
	r.shoot().within(8).expectPixel("a wall that faces it", 4, 4, grey(0.5))
}
