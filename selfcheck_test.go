package kodiak_test

import (
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/internal/corpus"
	"github.com/kodiak3d/kodiak/opt"
)

// sample is one of Khronos's self-checking models before a parallel camera, under the default light.
type sample struct {
	*apptest.App
	t       *testing.T
	camera  kodiak.Transform
	picture *image.NRGBA
}

// openSample draws 320x180 pixels that show some metres of height around a level.
func openSample(t *testing.T, name string, level, height float32) *sample {
	files := os.DirFS(filepath.Join(corpus.Dir(t), "gltf/khronos", name))
	found, _ := fs.Glob(files, "*.gl*")
	a := apptest.New(t, kodiak.Config{Headless: true, Width: 320, Height: 180, Assets: files, Quality: opt.Of(kodiak.Quality{})})
	a.W.SpawnModel(asset.Load[gfx.Model](a.W.Assets(), found[0]))
	camera := addCamera(a.W, kodiak.Camera{Orthographic: true, Height: height}).Transform()
	camera.SetPosition(geom.V3(0, level, 30))
	return &sample{a, t, camera, a.Picture()}
}

func (s *sample) around(x, y, radius int) image.Image {
	return s.picture.SubImage(image.Rect(x-radius, y-radius, x+radius, y+radius))
}

func (s *sample) wantHue(what string, x, y, radius int, hue string, want bool) {
	s.t.Helper()
	if got := !apptest.Extent(s.around(x, y, radius), hue).Empty(); got != want {
		s.t.Errorf("%s: %q around (%d, %d) is %v, want %v", what, hue, x, y, got, want)
	}
}

// sum adds up a function of each pixel's offset and colour, within a radius.
func (s *sample) sum(x, y, radius int, f func(offset geom.Vec2, c color.NRGBA) geom.Vec2) (total geom.Vec2) {
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			if dx*dx+dy*dy <= radius*radius {
				total = total.Add(f(geom.V2(float32(dx), float32(dy)), s.picture.NRGBAAt(x+dx, y+dy)))
			}
		}
	}
	return total
}

func degreesBetween(a, b geom.Vec2) float32 {
	if a.Len() == 0 || b.Len() == 0 {
		return 180
	}
	return geom.V3(a.X, a.Y, 0).Angle(geom.V3(b.X, b.Y, 0)) / geom.Degree
}

func TestAlphaBlendModeTestCutsAtItsArrowsAndShowsItsTicks(t *testing.T) {
	s := openSample(t, "AlphaBlendModeTest", 1, 5)
	for x, want := range map[int]int{57: 59, 164: 73, 218: 87, 272: 101} {
		stripes := apptest.Extent(s.picture.SubImage(image.Rect(x-10, 0, x+10, 120)), "gb")
		if top := stripes.Min.Y; top < want-1 || top > want+1 {
			t.Errorf("the stripes at x = %d start at y = %d, want %d", x, top, want)
		}
	}
	// The blended stripes hide more of the pale wall the lower they are.
	cover := func(y int) float32 {
		return s.sum(110, y, 6, func(_ geom.Vec2, c color.NRGBA) geom.Vec2 { return geom.V2(float32(c.G)-float32(c.R), 0) }).X
	}
	if !(cover(66) < cover(87) && cover(87) < cover(108)) {
		t.Errorf("the blended stripes cover by %v, %v and %v", cover(66), cover(87), cover(108))
	}
	for _, x := range []int{66, 119} {
		tick := s.sum(x, 126, 3, func(_ geom.Vec2, c color.NRGBA) geom.Vec2 { return geom.V2(float32(c.R), float32(c.G)) })
		if tick.Y < 1.05*tick.X {
			t.Errorf("the mark at x = %d has %v of red and %v of green", x, tick.X, tick.Y)
		}
	}
	s.wantHue("a failure mark", 160, 90, 160, "r", false)
}

// Each row has a dome, and then flat squares whose normal maps must be lit like it.
func TestNormalTangentTestsLightTheirMapsLikeTheirDomes(t *testing.T) {
	for name, columns := range map[string][]int{"NormalTangentTest": {147, 171}, "NormalTangentMirrorTest": {64, 88, 112, 137}} {
		s := openSample(t, name, -0.1, 2.4)
		for y := 22; y < 150; y += 30 {
			brighter := func(x int) geom.Vec2 {
				return s.sum(x, y, 5, func(offset geom.Vec2, c color.NRGBA) geom.Vec2 { return offset.Scale(float32(c.G)) })
			}
			for _, x := range columns[1:] {
				got, want := brighter(x), brighter(columns[0])
				if degreesBetween(got, want) > 15 || got.Len() < want.Len()/2 || want.X >= 0 || want.Y >= 0 {
					t.Errorf("%s: the map at (%d, %d) brightens toward %v, and its dome toward %v", name, x, y, got, want)
				}
			}
		}
	}
}

func TestTextureSettingsTestShowsOnlyGreenMarks(t *testing.T) {
	s := openSample(t, "TextureSettingsTest", -0.5, 11)
	for row := range 8 {
		y := 40 + 17*row
		got, want := apptest.Extent(s.around(167, y, 7), "g"), apptest.Extent(s.around(202, y, 7), "g")
		if d := got.Size().Sub(want.Size()); got.Empty() || max(d.X, -d.X, d.Y, -d.Y) > 2 {
			t.Errorf("row %d has a mark at %v, and its sample one at %v", row, got, want)
		}
	}
	s.wantHue("a failure mark", 160, 90, 160, "r", false)
}

func TestTextureTransformTestPointsAtItsTicks(t *testing.T) {
	s := openSample(t, "TextureTransformTest", 0, 2.4)
	for x, hue := range map[int]string{49: "g", 132: "b", 214: "gb"} {
		s.wantHue("an offset", x, 19, 1, hue, true)
	}
	for name, at := range map[string][4]int{
		"turned": {65, 151, 71, 170}, "scaled": {152, 123, 161, 132}, "both": {233, 136, 237, 150},
	} {
		if tip := s.picture.NRGBAAt(at[0], at[1]); tip.G > 60 {
			t.Errorf("the %s arrow's head is not beside its tick: %v", name, tip)
		}
		s.wantHue("the tick", at[2], at[3], 3, "g", true)
	}
}

func TestVertexColorTestShowsOnlyItsTicks(t *testing.T) {
	s := openSample(t, "VertexColorTest", 0, 2.2)
	for x, tick := range map[int]string{115: "r", 160: "g", 207: "b"} {
		for _, hue := range []string{"r", "g", "b", "rg", "gb", "rb"} {
			s.wantHue("a mark", x, 62, 16, hue, hue == tick)
		}
	}
}

func TestMultiUVTestShowsItsLogo(t *testing.T) {
	s := openSample(t, "MultiUVTest", 0, 2.4)
	var logo image.Rectangle
	for i := range 320 * 180 {
		if x, y := i%320, i/320; int(s.picture.NRGBAAt(x, y).G) > int(s.picture.NRGBAAt(x, y).R)+15 {
			logo = logo.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if want := image.Rect(109, 61, 207, 117); !logo.In(want.Inset(-2)) || !want.Inset(2).In(logo) {
		t.Errorf("the logo covers %v, want %v", logo, want)
	}
}

func TestOrientationTestsArrowsPointAtTheirTargets(t *testing.T) {
	s := openSample(t, "OrientationTest", 0, 12)
	kodiak.Add(s.camera.Object(), kodiak.Environment{Ambient: opt.Of(geom.White())})
	kodiak.Add(s.camera.Object(), kodiak.Light{Intensity: opt.Of[float32](0)})
	for hue, side := range map[string]geom.Vec3{
		"r": {X: 1}, "g": {Y: 1}, "b": {Z: 1}, "gb": {X: -1}, "rb": {Y: -1}, "rg": {Z: -1},
	} {
		s.camera.SetPosition(side.Scale(30))
		s.camera.SetRotation(geom.FromTo(geom.Forward(), side.Neg()))
		s.picture = s.Picture()
		toward := func(from, to int) geom.Vec2 {
			return s.sum(160, 90, to, func(offset geom.Vec2, c color.NRGBA) geom.Vec2 {
				if apptest.Hue(c) != hue || min(c.R, c.G, c.B) > 70 || offset.Len() < float32(from) {
					return geom.Vec2{}
				}
				return offset.Add(geom.V2(0.5, 0.5))
			})
		}
		if arrow, target := toward(18, 42), toward(47, 62); degreesBetween(arrow, target) > 2 {
			t.Errorf("the %q arrow points along %v, and its target lies along %v", hue, arrow, target)
		}
	}
}

func TestNodeNegativeScaleIsTheMirrorImageOfItsPlainSelf(t *testing.T) {
	s := openSample(t, "Node_NegativeScale", 14, 14)
	s.camera.RotateX(-20 * geom.Degree)
	kodiak.Add(s.camera.Object(), kodiak.Light{})
	kodiak.Add(s.camera.Object(), kodiak.Environment{Exposure: 2})
	floor := s.W.Find("Node_NegativeScale_01/Node0")
	kodiak.Get[kodiak.MeshRenderer](floor).SetEnabled(false)
	mirrored := s.Picture()
	floor.Transform().SetLocalScale(geom.V3(-1, 1, 1))
	plain := s.Picture()
	var drawn, different int
	for i := range 320 * 180 {
		a, b := int(mirrored.NRGBAAt(i%320, i/320).G), int(plain.NRGBAAt(319-i%320, i/320).G)
		drawn += min(a, 1)
		different += min(max(a-b, b-a)/8, 1)
	}
	if drawn < 4000 || different > drawn/50 {
		t.Errorf("%d of its %d pixels differ", different, drawn)
	}
}
