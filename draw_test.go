package kodiak_test

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/alloctest"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/internal/race"
	"github.com/kodiak3d/kodiak/opt"
)

var (
	red, green, blue = geom.RGB(1, 0, 0), geom.RGB(0, 1, 0), geom.RGB(0, 0, 1)
	black            = opt.Of(geom.RGB(0, 0, 0))
)

func paint(w *kodiak.World, c geom.Color) asset.Handle[gfx.Material] {
	return asset.New(w.Assets(), gfx.Material{Color: opt.Of(c.Scale(0.6)), Unlit: true})
}

func place(w *kodiak.World, at geom.Vec3, r kodiak.MeshRenderer) kodiak.Object {
	o := w.Spawn("thing")
	o.Transform().SetPosition(at)
	kodiak.Add(o, r)
	return o
}

func cubeAt(w *kodiak.World, at geom.Vec3, c geom.Color) kodiak.Object {
	return place(w, at, kodiak.MeshRenderer{Mesh: w.Assets().Cube(), Material: paint(w, c)})
}

// addCamera puts a camera with a black background 10 m from the origin.
func addCamera(w *kodiak.World, c kodiak.Camera) *kodiak.Camera {
	o := w.Spawn("camera")
	o.Transform().SetPosition(geom.V3(0, 0, 10))
	c.Background = black
	return kodiak.Add(o, c).Get()
}

// flat shows 10 pixels a metre in a picture of 160x90.
var flat = kodiak.Camera{Orthographic: true, Height: 9}

func wantExtent(t *testing.T, picture image.Image, hue string, want image.Rectangle) {
	t.Helper()
	if got := apptest.Extent(picture, hue); got != want {
		t.Errorf("%q covers %v, want %v", hue, got, want)
	}
}

func TestBareWorldShowsALitCube(t *testing.T) {
	a := apptest.Headless(t)
	place(a.W, geom.Vec3{}, kodiak.MeshRenderer{Mesh: a.W.Assets().Cube(), Tint: opt.Of(red)})
	picture := a.Picture()
	top, front, side := picture.NRGBAAt(80, 34), picture.NRGBAAt(75, 48), picture.NRGBAAt(89, 47)
	if apptest.Hue(top) != "r" || apptest.Hue(front) != "r" || apptest.Hue(side) != "r" || top.R == front.R || front.R == side.R {
		t.Errorf("the three faces are %v, %v and %v", top, front, side)
	}
	if n := a.W.Stats().Objects; n != 1 {
		t.Errorf("the stand-ins made the world %d objects", n)
	}
}

// fillWorld makes a bit of everything: hierarchy, mirrors, tints, blending, and things out of view.
func fillWorld(w *kodiak.World) {
	random, assets := rand.New(rand.NewPCG(5, 6)), w.Assets()
	number := func() float32 { return 2*random.Float32() - 1 }
	meshes := []asset.Handle[gfx.Mesh]{assets.Cube(), assets.Quad(), assets.Cylinder()}
	hub := w.Spawn("hub")
	kodiak.Add(hub, spinner{})
	for i := range 60 {
		tint := geom.HSV(number(), 0.8, 1).WithAlpha(min(1, 1.5+number()))
		o := place(w, geom.V3(14*number(), 5*number(), 3*number()), kodiak.MeshRenderer{Mesh: meshes[i%3], Tint: opt.Of(tint)})
		o.Transform().SetLocalScale(geom.V3(2*number(), 1, 1))
		if kodiak.Add(o, spinner{}); i%2 == 0 {
			o.Transform().SetParent(hub.Transform(), kodiak.KeepWorld)
		}
	}
	addCamera(w, kodiak.Camera{})
	kodiak.Add(hub.Spawn("lamp"), kodiak.Light{Kind: gfx.PointLight})
	kodiak.Add(w.Spawn("sun"), kodiak.Light{})
}

type spinner struct{ kodiak.Component }

func (s *spinner) Update(dt float32) { s.Transform().RotateY(5 * dt) }

func TestBothThreadModesGiveTheSamePixels(t *testing.T) {
	threaded, single := apptest.Headless(t), apptest.New(t, kodiak.Config{Headless: true, SingleThread: true})
	fillWorld(threaded.W)
	fillWorld(single.W)
	var last []byte
	for range 3 {
		threaded.Frames(3)
		single.Frames(3)
		a, b := threaded.Picture().Pix, single.Picture().Pix
		if !bytes.Equal(a, b) || bytes.Equal(a, last) {
			t.Fatal("the modes differ, or nothing moves")
		}
		last = a
	}
}

type churner struct {
	kodiak.Component
	last kodiak.Object
	mesh asset.Handle[gfx.Mesh]
}

// Update does what games do in every frame.
func (c *churner) Update(float32) {
	c.last.Destroy()
	c.last = c.Object().Spawn("shot")
	kodiak.Add(c.last.Spawn("trail"), kodiak.MeshRenderer{Mesh: c.mesh})
	kodiak.Add(c.last, spinner{})
	for s := range kodiak.All[spinner](c.World()) {
		if _, found := kodiak.Find[interface{ Update(float32) }](s.Object()); found {
			kodiak.Get[spinner](s.Object()).Transform().Position()
		}
	}
	for child := range c.Object().Children() {
		child.SetActive(true)
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	for _, single := range []bool{false, true} {
		a := apptest.New(t, kodiak.Config{Headless: true, Width: 32, Height: 18, SingleThread: single})
		fillWorld(a.W)
		kodiak.Add(a.W.Spawn("gun"), churner{mesh: a.W.Assets().Cube()})
		a.Frames(80) // a whole turn of the hub
		if n := alloctest.Count(func() { _ = stepMany(a.App, 40) }); n > 0 {
			t.Errorf("single thread %v: %v allocations in 40 frames", single, n)
		}
	}
}

func stepMany(app *kodiak.App, n int) (err error) {
	for ; n > 0 && err == nil; n-- {
		err = app.Step()
	}
	return err
}

func TestOneDrawForEachMaterialWhateverTheTints(t *testing.T) {
	a := apptest.Headless(t)
	addCamera(a.W, flat)
	materials := []asset.Handle[gfx.Material]{paint(a.W, geom.White()), paint(a.W, geom.White())}
	for i, tint := range []geom.Color{red, green, blue, red, green, blue} {
		r := kodiak.MeshRenderer{Mesh: a.W.Assets().Cube(), Material: materials[i%2], Tint: opt.Of(tint)}
		place(a.W, geom.V3(float32(2*i)-5.5, 0, 0), r)
	}
	cubeAt(a.W, geom.V3(30, 0, 0), red)
	cubeAt(a.W, geom.Vec3{}, red).SetActive(false)
	kodiak.Get[kodiak.MeshRenderer](cubeAt(a.W, geom.Vec3{}, red)).SetEnabled(false)
	picture := a.Picture()
	wantExtent(t, picture, "r", image.Rect(20, 40, 90, 50))
	wantExtent(t, picture, "b", image.Rect(60, 40, 130, 50))
	if s := a.W.Stats(); s.Draws != 2 || s.Instances != 6 || s.Triangles != 72 {
		t.Errorf("drew %+v", s)
	}
}

func TestNaNHarmsNoOtherObject(t *testing.T) {
	a := apptest.Headless(t)
	addCamera(a.W, kodiak.Camera{})
	kodiak.Add(a.W.Spawn("sun"), kodiak.Light{})
	cube := kodiak.MeshRenderer{Mesh: a.W.Assets().Cube()}
	place(a.W, geom.Vec3{}, cube)
	want := a.Picture()
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1))} {
		place(a.W, geom.V3(bad, 0, 0), cube).Spawn("child").Clone()
		place(a.W, geom.Up(), cube).Transform().RotateY(bad)
		parent := place(a.W, geom.Up(), cube)
		parent.Transform().SetLocalScale(geom.V3(1, bad, 1))
		kodiak.Add(parent.Spawn("child"), cube)
		lost := a.W.Spawn("lost")
		lost.Transform().SetPosition(geom.Splat(bad))
		kodiak.Add(lost, kodiak.Light{Kind: gfx.PointLight})
		kodiak.Add(lost, kodiak.Camera{Order: 1})
	}
	if got := a.Picture(); !bytes.Equal(got.Pix, want.Pix) {
		t.Errorf("the picture changed; drew %+v", a.W.Stats())
	}
}

func TestMirroredParentKeepsFacesOutward(t *testing.T) {
	a := apptest.Headless(t)
	addCamera(a.W, flat)
	parent := a.W.Spawn("mirror")
	parent.Transform().SetLocalScale(geom.V3(-2, 1, 1))
	for i, c := range []geom.Color{red, green} {
		quad := place(a.W, geom.V3(float32(i)+1, 0, 0), kodiak.MeshRenderer{Mesh: a.W.Assets().Quad(), Material: paint(a.W, c)})
		quad.Transform().SetLocalScale(geom.V3(1, float32(1-2*i), 1)) // the second is mirrored back
		quad.Transform().SetParent(parent.Transform(), kodiak.KeepLocal)
	}
	picture := a.Picture()
	wantExtent(t, picture, "r", image.Rect(50, 40, 70, 50))
	wantExtent(t, picture, "g", image.Rect(30, 40, 50, 50))
}

func TestCullingKeepsWhatReachesIntoView(t *testing.T) {
	a := apptest.Headless(t)
	addCamera(a.W, flat)
	// A parent's scale stretches a cube from outside the view into it.
	parent := a.W.Spawn("parent")
	parent.Transform().SetLocalScale(geom.V3(10, 1, 1))
	cubeAt(a.W, geom.V3(1.2, 0, 0), red).Transform().SetParent(parent.Transform(), kodiak.KeepLocal)
	// A mesh lies far from its own origin: one copy is in view though its origin is not, and one the other way round.
	far := asset.New(a.W.Assets(), gfx.Mesh{
		Positions: []geom.Vec3{{X: 100}, {X: 101}, {X: 101, Y: 1}, {X: 100, Y: 1}}, Indices: []uint32{0, 1, 2, 0, 2, 3},
	})
	place(a.W, geom.V3(-100, 0, 0), kodiak.MeshRenderer{Mesh: far, Material: paint(a.W, green)})
	place(a.W, geom.Vec3{}, kodiak.MeshRenderer{Mesh: far})
	cubeAt(a.W, geom.V3(0, 0, 12), blue)
	picture := a.Picture()
	wantExtent(t, picture, "r", image.Rect(150, 40, 160, 50))
	wantExtent(t, picture, "g", image.Rect(80, 35, 90, 45))
	if n := a.W.Stats().Instances; n != 2 {
		t.Errorf("%d instances were drawn, want 2", n)
	}
}

func TestCamerasHaveOrderViewportAndLayers(t *testing.T) {
	a := apptest.Headless(t)
	cubeAt(a.W, geom.V3(0.5, 0, 5), red).Transform().SetLocalScale(geom.V3(15, 3, 1))
	cubeAt(a.W, geom.V3(0.5, 0, 0), green).SetLayer(1)
	cubeAt(a.W, geom.V3(-4.5, 0, 0), blue).SetLayer(2)

	overlay, inset, main := flat, flat, flat
	overlay.Order, overlay.Overlay, overlay.Hide = 2, true, ^kodiak.Layers(2)
	inset.Order, inset.Viewport, inset.Hide = 1, opt.Of(geom.Rect{X: 0.5, W: 0.5, H: 1}), kodiak.Layers(0, 2)
	main.Hide = kodiak.Layers(1, 2)
	for _, c := range []kodiak.Camera{overlay, inset, main} {
		addCamera(a.W, c)
	}
	picture := a.Picture()
	wantExtent(t, picture, "r", image.Rect(10, 30, 80, 60))
	wantExtent(t, picture, "g", image.Rect(120, 40, 130, 50))
	wantExtent(t, picture, "b", image.Rect(30, 40, 40, 50))
}

func TestScreenAndWorldAgreeWithThePicture(t *testing.T) {
	for _, c := range []kodiak.Camera{{}, flat, {FOV: 0.7, Viewport: opt.Of(geom.Rect{X: 0.25, Y: 0.1, W: 0.7, H: 0.8})}} {
		a := apptest.Headless(t)
		camera, at := addCamera(a.W, c), geom.V3(2, 1.5, 1)
		camera.Transform().SetLocalScale(geom.V3(2, 3, 4))
		camera.Transform().RotateZ(0.3)
		place(a.W, at, kodiak.MeshRenderer{Mesh: a.W.Assets().Sphere(), Material: paint(a.W, red)})
		extent := apptest.Extent(a.Picture(), "r")
		middle := geom.V2(float32(extent.Min.X+extent.Max.X)/2, float32(extent.Min.Y+extent.Max.Y)/2)
		point, inFront := camera.WorldToScreen(at)
		if !inFront || point.Sub(middle).Len() > 1 {
			t.Errorf("the ball is drawn at %v, and said to be at %v", middle, point)
		}
		if _, hit := camera.ScreenToRay(point).HitSphere(geom.Sphere{Center: at, Radius: 0.001}); !hit {
			t.Errorf("the ray through %v misses the ball's centre", point)
		}
		if _, inFront := camera.WorldToScreen(geom.V3(0, 0, 11)); inFront {
			t.Error("a point behind the camera is said to be in front")
		}
	}
}

func TestHeadlessPictureCanBeResized(t *testing.T) {
	a := apptest.Headless(t)
	addCamera(a.W, flat)
	cubeAt(a.W, geom.Vec3{}, red)
	a.Frames(2)
	a.W.Window().SetSize(100, 180)
	wantExtent(t, a.Picture(), "r", image.Rect(40, 80, 60, 100))
}

func TestHandleFromAnotherAppIsNamed(t *testing.T) {
	a := apptest.Headless(t)
	place(a.W, geom.Vec3{}, kodiak.MeshRenderer{Mesh: apptest.Logic(t).W.Assets().Cube()})
	apptest.Panics(t, func() { _ = a.Step() }, `"thing"`, "another app")
}
