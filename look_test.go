package kodiak_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/alloctest"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/internal/meshgen"
	"github.com/kodiak3d/kodiak/internal/race"
	"github.com/kodiak3d/kodiak/opt"
)

// wantLight checks a pixel against a linear colour.
func wantLight(t *testing.T, what string, picture *image.NRGBA, x, y int, want geom.Color) {
	t.Helper()
	got := picture.NRGBAAt(x, y)
	r, g, b := want.SRGB()
	if off := geom.V3(float32(got.R), float32(got.G), float32(got.B)).Sub(geom.V3(r, g, b).Scale(255)); !(off.Len() < 5) {
		t.Errorf("%s: pixel (%d, %d) is %v, want {%.0f %.0f %.0f}", what, x, y, got, r*255, g*255, b*255)
	}
}

func gray(v float32) geom.Color { return geom.RGB(v, v, v) }

// wallApp looks at a white, matt wall through the origin, with no ambient light and no tone mapping.
func wallApp(t *testing.T) (*apptest.App, *kodiak.Environment) {
	a := apptest.New(t, kodiak.Config{Headless: true, Quality: opt.Of(kodiak.LowQuality())})
	addCamera(a.W, flat).ShadowDistance = opt.Of[float32](15)
	matt := asset.New(a.W.Assets(), gfx.Material{Roughness: opt.Of[float32](1)})
	wall := place(a.W, geom.Vec3{}, kodiak.MeshRenderer{Mesh: a.W.Assets().Quad(), Material: matt})
	wall.Transform().SetLocalScale(geom.Splat(100))
	return a, kodiak.Add(wall, kodiak.Environment{Ambient: black, ToneMapping: kodiak.NoToneMapping}).Get()
}

func shine(w *kodiak.World, at, along geom.Vec3, l kodiak.Light) *kodiak.Light {
	o := w.Spawn("light")
	o.Transform().SetPosition(at)
	o.Transform().SetRotation(geom.LookRotation(along, geom.Up()))
	return kodiak.Add(o, l).Get()
}

func TestWhatIsOutOfViewCastsItsShadowIn(t *testing.T) {
	a, _ := wallApp(t)
	// The sun with shadows counts, though a brighter one comes first.
	shine(a.W, geom.Vec3{}, geom.V3(0, 0, 1), kodiak.Light{Intensity: opt.Of[float32](9), Shadows: opt.Of(false)})
	shine(a.W, geom.Vec3{}, geom.V3(0.6, 0, -0.8), kodiak.Light{Intensity: opt.Of[float32](math.Pi / 2)})
	caster := kodiak.Get[kodiak.MeshRenderer](cubeAt(a.W, geom.V3(-298, 1, 400), red))
	cubeAt(a.W, geom.V3(298, 1, 400), red) // shades nothing in view
	cubeAt(a.W, geom.V3(30, 1, -40), red)  // is past the view, as the light goes
	picture := a.Picture()
	wantLight(t, "in the shadow", picture, 100, 35, gray(0))
	wantLight(t, "beside it", picture, 112, 35, gray(0.4))
	wantLight(t, "below it", picture, 100, 43, gray(0.4))
	if s := a.W.Stats(); s.Instances != 1 || s.ShadowInstances < 2 || s.ShadowInstances > 4 {
		t.Errorf("drew %+v, want the wall, and it and one cube in up to two cascades", s)
	}
	for name, change := range map[string]func(on bool){
		"NoShadow": func(on bool) { caster.NoShadow = on },
		"faded":    func(on bool) { caster.Tint = opt.Of(red.WithAlpha(map[bool]float32{true: 0.4, false: 0.6}[on])) },
		"hidden":   func(on bool) { caster.Object().SetLayer(map[bool]int{true: 3}[on]) },
	} {
		kodiak.First[kodiak.Camera](a.W).Hide = kodiak.Layers(3)
		change(true)
		wantLight(t, name, a.Picture(), 100, 35, gray(0.4))
		change(false)
		wantLight(t, "not "+name, a.Picture(), 100, 35, gray(0))
	}
}

func TestTheNearestLampsCastShadowsAsFarAsTheQualityAllows(t *testing.T) {
	a, _ := wallApp(t)
	lamp := func(x float32, c geom.Color) {
		shine(a.W, geom.V3(x, 0, 20), geom.Forward(), kodiak.Light{
			Kind: gfx.PointLight, Color: opt.Of(c), Intensity: opt.Of[float32](100 * math.Pi), Shadows: opt.Of(true),
		})
		cubeAt(a.W, geom.V3(x, 0, 15), red) // behind the camera
	}
	lamp(6, blue)
	lamp(-2, green)
	lit := func(x int) (g, b bool) {
		c := a.Picture().NRGBAAt(x, 45)
		return c.G > 100, c.B > 100
	}
	for _, lamps := range []int{0, 1, 2} {
		if err := a.W.SetQuality(kodiak.Quality{ShadowSize: 512, LampShadows: lamps}); err != nil {
			t.Fatal(err)
		}
		nearLit, _ := lit(60)
		if _, farLit := lit(140); nearLit != (lamps < 1) || farLit != (lamps < 2) {
			t.Errorf("with room for %d, the near lamp shines through: %v, and the far one: %v", lamps, nearLit, farLit)
		}
	}
}

func TestTheEnvironmentsSettingsReachThePicture(t *testing.T) {
	a, e := wallApp(t)
	shine(a.W, geom.Vec3{}, geom.Forward(), kodiak.Light{Intensity: opt.Of[float32](0)})
	evenSky, nan := opt.Of(kodiak.Sky{Top: green, Horizon: green, Ground: green}), float32(math.NaN())
	panorama := asset.New(a.W.Assets(), gfx.Texture{Width: 2, Height: 1, HDR: []float32{2, 1, 0, 2, 1, 0}})
	defer asset.Hold(panorama).Release()
	for name, c := range map[string]struct {
		kodiak.Environment
		want geom.Color
	}{
		"ambient": {kodiak.Environment{Ambient: opt.Of(gray(0.1)), Exposure: 2}, gray(0.4)},
		"a sky":   {kodiak.Environment{Sky: evenSky, SkyIntensity: opt.Of[float32](0.5)}, green.Scale(0.5)},
		"a panorama": {kodiak.Environment{Panorama: panorama, SkyIntensity: opt.Of[float32](0.25)},
			geom.RGB(0.5, 0.25, 0)},
		"ambient before it": {kodiak.Environment{Panorama: panorama, Ambient: opt.Of(blue)}, blue},
		"linear fog": {kodiak.Environment{Ambient: black, Sky: evenSky, Fog: kodiak.Fog{Start: 5, End: 25}},
			green.Scale(0.25)},
		"squared fog": {
			kodiak.Environment{Ambient: opt.Of(red), Fog: kodiak.Fog{Density: 0.05, Squared: true, Color: black}},
			red.Scale(float32(math.Exp(-0.25))),
		},
		"bad numbers": {
			kodiak.Environment{
				Ambient: opt.Of(geom.RGB(nan, 0.5, -1)), Exposure: nan, SkyRotation: nan, Fog: kodiak.Fog{Density: nan, End: nan},
			},
			green.Scale(0.5),
		},
	} {
		c.Component, c.ToneMapping = e.Component, kodiak.NoToneMapping
		*e = c.Environment
		wantLight(t, name, a.Picture(), 80, 45, c.want)
	}
}

func TestACameraShowsTheSkyUnlessItHasABackground(t *testing.T) {
	a := apptest.Headless(t)
	camera := addCamera(a.W, kodiak.Camera{FOV: 170 * geom.Degree})
	sky := kodiak.Sky{Top: blue.Scale(0.5), Horizon: gray(0.5), Ground: red.Scale(0.5)}
	kodiak.Add(camera.Object(),
		kodiak.Environment{Sky: opt.Of(sky), Clouds: opt.Of[float32](0), ToneMapping: kodiak.NoToneMapping})
	kodiak.Add(camera.Object(), kodiak.Light{Intensity: opt.Of[float32](0)})
	wantLight(t, "the background", a.Picture(), 80, 0, gray(0))
	camera.Background = opt.Value[geom.Color]{}
	picture := a.Picture()
	wantLight(t, "up", picture, 80, 0, sky.Top)
	wantLight(t, "down", picture, 80, 89, sky.Ground)
}

func TestACameraDrawsIntoItsTargetBeforeTheWindows(t *testing.T) {
	a := apptest.Headless(t)
	feed := asset.New(a.W.Assets(), gfx.Texture{Width: 40, Height: 40, Target: true})
	screen := asset.New(a.W.Assets(), gfx.Material{Unlit: true, ColorMap: gfx.Map{Texture: feed, Filter: gfx.Nearest}})
	quad := place(a.W, geom.Vec3{}, kodiak.MeshRenderer{Mesh: a.W.Assets().Quad(), Material: screen})
	quad.Transform().SetLocalScale(geom.Splat(8))
	cubeAt(a.W, geom.V3(100.5, 0.5, 0), red)
	watcher := addCamera(a.W, kodiak.Camera{Target: feed, Order: 5, Orthographic: true, Height: 4})
	watcher.Transform().SetPosition(geom.V3(100, 0, 10))
	if apptest.Extent(a.Picture(), "r").Empty() {
		t.Error("the stand-in camera does not show the feed")
	}
	addCamera(a.W, flat)
	cubeAt(a.W, geom.V3(98.5, -1.5, 0), green)
	picture := a.Picture()
	wantExtent(t, picture, "r", image.Rect(80, 25, 100, 45))
	wantExtent(t, picture, "g", image.Rect(40, 65, 60, 85))
	if point, _ := watcher.WorldToScreen(geom.V3(101, 1, 0)); point != geom.V2(30, 10) {
		t.Errorf("the cube's corner is said to be at %v of the texture", point)
	}
	watcher.Target = asset.New(a.W.Assets(), gfx.Texture{Width: 1, Height: 1, Pix: make([]byte, 4)})
	if a.Frames(3); strings.Count(a.Log.String(), "Target: true") != 1 {
		t.Errorf("a texture that is no target logged %q", a.Log)
	}
}

func TestEachCameraDrawsTheLevelOfDetailForItsSize(t *testing.T) {
	a := apptest.Headless(t)
	level := func(c geom.Color, minSize float32) kodiak.LOD {
		mesh := meshgen.Cube()
		mesh.Parts[0].Material = paint(a.W, c)
		return kodiak.LOD{Mesh: asset.New(a.W.Assets(), mesh), MinSize: minSize}
	}
	o := a.W.Spawn("rock")
	o.Transform().SetLocalScale(geom.Splat(2 / geom.Sqrt(3))) // 2 m from corner to corner
	kodiak.Add(o, kodiak.LODRenderer{Levels: []kodiak.LOD{level(red, 0.25), level(green, 0.1), level(blue, 0.05)}})
	addCamera(a.W, kodiak.Camera{Orthographic: true, Height: 12, Viewport: opt.Of(geom.Rect{W: 0.5, H: 1})})
	moving := addCamera(a.W, kodiak.Camera{FOV: math.Pi / 2, Viewport: opt.Of(geom.Rect{X: 0.5, W: 0.5, H: 1})})
	for distance, want := range map[float32]string{3.9: "r", 4.1: "g", 9.9: "g", 10.1: "b", 19.9: "b", 20.1: ""} {
		moving.Transform().SetPosition(geom.V3(0, 0, distance))
		picture := a.Picture()
		if still, got := apptest.Hue(picture.At(40, 45)), apptest.Hue(picture.At(120, 45)); still != "g" || got != want {
			t.Errorf("at %v m the cameras show %q and %q, want \"g\" and %q", distance, still, got, want)
		}
		if s := a.W.Stats(); s.Instances != 1+len(want) || s.ShadowInstances == 0 {
			t.Errorf("at %v m it drew %+v", distance, s)
		}
	}
}

func TestQualityHasADefaultChangesAndIsChecked(t *testing.T) {
	a := apptest.Headless(t)
	cubeAt(a.W, geom.Vec3{}, red)
	if q := a.W.Quality(); q != kodiak.LowQuality() && q != kodiak.HighQuality() {
		t.Errorf("the default is %+v", q)
	}
	for _, q := range []kodiak.Quality{kodiak.HighQuality(), {}, kodiak.MediumQuality()} {
		if err := a.W.SetQuality(q); err != nil || a.W.Quality() != q {
			t.Fatalf("setting %+v gave %+v and %v", q, a.W.Quality(), err)
		}
		wantLight(t, "the cube", a.Picture(), 80, 45, red.Scale(0.6))
		s := a.W.Stats()
		if err := a.Finish(); err != nil {
			t.Fatal(err)
		}
		p := a.W.Stats().GPUPasses
		if p.Scene == 0 || (p.Bloom > 0) != q.HDR || (p.Shadows > 0) != (q.ShadowSize > 0) ||
			(s.ShadowDraws > 0) != (q.ShadowSize > 0) {
			t.Errorf("%+v took %+v", q, p)
		}
	}
	if err := a.W.SetQuality(kodiak.Quality{Cascades: 5}); err == nil || a.W.Quality() != kodiak.MediumQuality() {
		t.Errorf("5 cascades gave %v", err)
	}
	_, err := kodiak.NewApp(kodiak.Config{NoGraphics: true, Quality: opt.Of(kodiak.Quality{ShadowSize: -1})}, nil)
	if err == nil || !strings.Contains(err.Error(), "Quality.ShadowSize is -1") {
		t.Errorf("a bad Config.Quality gave %v", err)
	}
	t.Setenv("KODIAK_QUALITY", "ultra")
	_, err = kodiak.NewApp(kodiak.Config{NoGraphics: true}, nil)
	if err == nil || !strings.Contains(err.Error(), "low, medium or high") {
		t.Errorf("a bad KODIAK_QUALITY gave %v", err)
	}
}

func TestASteadyFrameWithEveryFeatureAllocatesNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	a := apptest.New(t, kodiak.Config{Headless: true, Width: 32, Height: 18, Quality: opt.Of(kodiak.HighQuality())})
	assets, o := a.W.Assets(), a.W.Spawn("all")
	addCamera(a.W, kodiak.Camera{Target: asset.New(assets, gfx.Texture{Width: 8, Height: 8, Target: true})})
	kodiak.Add(o, kodiak.LODRenderer{Levels: []kodiak.LOD{{Mesh: assets.Cube()}}})
	kodiak.Add(o, kodiak.Environment{Fog: kodiak.Fog{Density: 0.1}})
	kodiak.Add(o, kodiak.Light{})
	for i := range 200 {
		shine(a.W, geom.V3(float32(i%20-10), 1, float32(i/20-5)), geom.Forward(),
			kodiak.Light{Kind: gfx.PointLight + gfx.LightKind(i%2), Range: 2, Shadows: opt.Of(i == 110)})
	}
	frames := func() {
		for range 5 {
			a.W.Debug().Sphere(geom.Vec3{}, 1, red)
			_ = a.Step() // Close reports what went wrong
		}
	}
	frames()
	if n := alloctest.Count(frames); n > 0 {
		t.Errorf("%v allocations in 5 frames", n)
	}
}

func TestLightBeyondAnyScreenShowsAlikeWithAndWithoutHDR(t *testing.T) {
	a, e := wallApp(t)
	sun := shine(a.W, geom.Vec3{}, geom.Forward(), kodiak.Light{Shadows: opt.Of(false)})
	for _, hdr := range []bool{false, true} {
		if err := a.W.SetQuality(kodiak.Quality{HDR: hdr}); err != nil {
			t.Fatal(err)
		}
		e.ToneMapping, sun.Color = kodiak.NeutralToneMapping, opt.Of(gray(-2))
		wantLight(t, "below nothing", a.Picture(), 80, 45, gray(0))
		e.ToneMapping, sun.Color = kodiak.ACESToneMapping, opt.Of(gray(1e25))
		wantLight(t, "blinding", a.Picture(), 80, 45, gray(1))
	}
}

func TestAnOrthographicCameraThatSeesBehindItselfHasShadows(t *testing.T) {
	a, _ := wallApp(t)
	camera := kodiak.First[kodiak.Camera](a.W)
	camera.Near, camera.ShadowDistance = -100, opt.Value[float32]{}
	shine(a.W, geom.Vec3{}, geom.V3(0.6, 0, -0.8), kodiak.Light{Intensity: opt.Of[float32](math.Pi / 2)})
	cubeAt(a.W, geom.V3(-13, 0, 20), red).Transform().SetLocalScale(geom.Splat(3))
	picture := a.Picture()
	wantLight(t, "in the shadow", picture, 100, 45, gray(0))
	wantLight(t, "beside it", picture, 30, 45, gray(0.4))
}
