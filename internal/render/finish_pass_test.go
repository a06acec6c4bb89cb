package render

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// khronosNeutral follows the steps of the specification.
func khronosNeutral(c geom.Color) geom.Color {
	offset := float32(0.04)
	if x := min(c.R, c.G, c.B); x < 0.08 {
		offset = x - 6.25*x*x
	}
	c = geom.RGB(c.R-offset, c.G-offset, c.B-offset)
	peak := max(c.R, c.G, c.B)
	if peak < 0.76 {
		return c
	}
	shown := 1 - 0.24*0.24/(peak+0.24-0.76)
	return c.Scale(shown/peak).Lerp(grey(shown), 1-1/(0.15*(peak-shown)+1))
}

func TestLightIsExposedAndToneMappedAndUnlitColourIsNot(t *testing.T) {
	r := newGPURig(t)
	r.frame.Cameras[0].Background = grey(0.02)
	lights := []geom.Color{grey(0.09), geom.RGB(0.3, 0.1, 0.02), geom.RGB(2, 0.6, 0.2), grey(9)}
	mesh, glass := r.mesh(square(0.2)), unlit(red.WithAlpha(0.5))
	for i, c := range lights {
		r.add(mesh, r.material(gfx.Material{Emissive: c}), at(float32(i)/2-0.75, 0.5, 0))
	}
	glass.Alpha = gfx.AlphaBlend
	r.add(mesh, r.material(unlit(red)), at(0, 0, 0))
	r.add(mesh, r.material(glass), at(0.5, 0, 0))
	for _, q := range []scenequeue.Quality{{}, {HDR: true}, {MSAA: true}, {HDR: true, MSAA: true}} {
		r.frame.Quality = q
		shoot := func(tone scenequeue.ToneMapping) shot {
			r.frame.Environment = scenequeue.Environment{Exposure: 1, ToneMapping: tone}
			s := r.shoot()
			s.expect("unlit", 0, 0, red)
			s.expect("unlit and blended", 0.5, 0, grey(0.02).Lerp(red, 0.5))
			s.expect("the background", 0, -0.5, grey(0.02))
			return s
		}
		clipped, neutral, aces := shoot(scenequeue.Clip), shoot(scenequeue.Neutral), shoot(scenequeue.ACES)
		for i, c := range lights {
			clipped.expect("no tone mapping", float32(i)/2-0.75, 0.5, c.Scale(2))
			neutral.expect("neutral", float32(i)/2-0.75, 0.5, khronosNeutral(c.Scale(2)))
		}
		aces.expect("ACES of middle grey", -0.75, 0.5, grey(0.3*(0.3+0.0245786)/(0.3*(0.983729*0.3+0.432951)+0.238081)))
	}
}

func TestOnlyHDRBlendsLightBeforeItIsToneMapped(t *testing.T) {
	r := newGPURig(t)
	r.add(r.mesh(square(1)), r.material(gfx.Material{Emissive: grey(4)}), at(0, 0, 0))
	r.addTinted(1, r.material(gfx.Material{}), at(0, 0, 1), white.WithAlpha(0.875))
	r.shoot().expect("without", 0, 0, grey(0.125))
	r.frame.Quality.HDR = true
	r.shoot().expect("with", 0, 0, grey(0.5))
}

func TestMSAAGivesAnEdgeItsShareOfAPixel(t *testing.T) {
	r := newGPURig(t)
	r.frame.Quality.MSAA = true
	r.add(r.mesh(square(0.5)), r.material(unlit(white)), at(1.0/64, 0, 0))
	s := r.shoot()
	for x, want := range map[int]float32{15: 0, 16: 0.5, 17: 1, 48: 0.5} {
		s.expectPixel("across the square", x, 32, grey(want))
	}
}

func TestBloomSpreadsOnlyWhatIsBrighterThanWhite(t *testing.T) {
	r := newGPURig(t)
	r.frame.Quality.HDR, r.frame.Environment.Bloom = true, 0.3
	r.add(r.mesh(square(0.125)), r.material(unlit(white)), at(0, 0, 0))
	if n := r.shoot().count(); n != 8*8 {
		t.Errorf("a white square covers %d pixels, want 64", n)
	}
	r.frame.Instances[0].Tint = geom.RGB(10, 0, 0)
	s := r.shoot()
	near, far := s.NRGBAAt(38, 32), s.NRGBAAt(46, 32)
	if near.R <= far.R || far.R == 0 || near.G != 0 || s.NRGBAAt(25, 31) != near || s.NRGBAAt(32, 38) != near {
		t.Errorf("the glow is %v near and %v far, or is lopsided", near, far)
	}
	r.frame.Environment.Bloom = 0
	if n := r.shoot().count(); n != 8*8 {
		t.Errorf("with no bloom it covers %d pixels, want 64", n)
	}
}

func TestBadNumbersInAMeshOrMaterialStayInTheirOwnPixels(t *testing.T) {
	r := newGPURig(t)
	r.turnEverythingOn()
	r.frame.Lines, r.frame.LinesOnTop, r.frame.Environment.Fog = nil, nil, scenequeue.Fog{}
	r.frame.Cameras[0].Sky, r.frame.Cameras[0].Background = false, blue
	texture := r.texture(picture(1, 0x808080ff)) // a normal of almost no length
	flat, bad := tilted(0.125, geom.Vec3{}), square(0.125)
	flat.UVs, flat.Tangents = nil, slices.Repeat([]geom.Vec4{{Z: 1, W: 1}}, 4)
	flat.Indices = append(flat.Indices, 0, 0, 0, 0, 1, 1)
	flat.Parts[0].Count = len(flat.Indices)
	bad.Colors, bad.UVs[0].X = slices.Repeat([]geom.Color{grey(nan)}, 4), nan
	r.add(r.mesh(flat), r.material(gfx.Material{}, 0, 0, texture), at(-0.5, 0, 0))
	r.add(r.mesh(bad), r.material(gfx.Material{}, texture, 0, texture), at(0, 0, 0))
	r.add(r.mesh(square(0.125)), r.material(gfx.Material{Emissive: grey(float32(math.Inf(1)))}), at(0.5, 0, 0))
	r.add(r.mesh(square(1)), r.material(gfx.Material{}), scaledAt(0, 0, 1, geom.Vec3{}))
	r.castShadows(1)
	s := r.shoot()
	if lit := s.NRGBAAt(16, 32); lit.G < 50 || lit.G > 250 {
		t.Errorf("a surface with no normals, coordinates or tangents is %v", lit)
	}
	for x := range 64 {
		s.expectPixel("beside them", x, 26, blue)
	}
}

func TestMaxPixelsDrawsLessAndStretchesIt(t *testing.T) {
	r := newGPURig(t)
	r.frame.Quality.MaxPixels = 16 * 16
	r.add(r.mesh(square(0.5)), r.material(unlit(white)), at(0, 0, 0))
	s := r.shoot()
	for x, want := range map[int]float32{13: 0, 15: 0.375, 16: 0.625, 18: 1} {
		s.expectPixel("the edge", x, 32, grey(want))
	}
}

func TestWhatIsOffRunsNoPass(t *testing.T) {
	r, d := newFakeRig(t, Options{})
	r.add(r.mesh(square(1)), r.material(gfx.Material{}), at(0, 0, 0))
	r.turnEverythingOn()
	r.lightWith(picture(1, 0))
	for _, c := range []struct {
		want   string
		timed  int
		change func()
	}{
		{"[sky light shadows forward bloom finish]", 5, func() {}},
		{"[shadows forward bloom finish]", 4, func() {}},
		{"[shadows forward finish]", 3, func() { r.frame.Environment.Bloom = 0 }},
		{"[forward finish]", 2, func() { r.frame.Lights = nil }},
		{"[forward]", 1, func() { r.turnEverythingOn(); r.frame.Quality = scenequeue.Quality{} }},
	} {
		c.change()
		d.passes = nil
		r.draw()
		r.must(r.Idle())
		times := r.Times()
		timed := len(slices.DeleteFunc(times[:], func(d time.Duration) bool { return d == 0 }))
		if got := fmt.Sprint(slices.Compact(d.passes)); got != c.want || timed != c.timed {
			t.Errorf("the passes are %s with %d times, want %s with %d", got, timed, c.want, c.timed)
		}
	}
}
