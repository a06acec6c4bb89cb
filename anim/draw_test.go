package anim_test

import (
	"bytes"
	"image"
	"runtime"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/anim"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/internal/race"
	"github.com/kodiak3d/kodiak/opt"
)

// stage returns an app that looks down -Z at 16 by 9 metres around the origin, 10 pixels to the metre, and a red puppet.
func stage(t *testing.T, config kodiak.Config) (*apptest.App, gfx.Model) {
	config.Headless = true
	app := apptest.New(t, config)
	camera := app.W.Spawn("camera")
	camera.Transform().SetPosition(geom.V3(0, 0, 10))
	kodiak.Add(camera, kodiak.Camera{Orthographic: true, Height: 9})
	model, mesh := puppet(app.W), puppetMesh()
	red := asset.New(app.W.Assets(), gfx.Material{Color: opt.Of(geom.Color{R: 1, A: 1}), Unlit: true})
	mesh.Parts = []gfx.Part{{Count: len(mesh.Indices), Material: red}}
	model.Nodes[body].Mesh = asset.New(app.W.Assets(), mesh)
	return app, model
}

func wantRed(t *testing.T, app *apptest.App, x0, y0, x1, y1 float32) {
	t.Helper()
	got, want := apptest.Extent(app.Picture(), "r"), image.Rect(int(80+10*x0), int(45-10*y0), int(80+10*x1), int(45-10*y1))
	if !got.In(want.Inset(-1)) || !want.Inset(1).In(got) {
		t.Errorf("red covers %v, want %v", got, want)
	}
}

func TestAModelWithNoAnimatorIsDrawnAtRest(t *testing.T) {
	app, model := stage(t, kodiak.Config{})
	model.Nodes[body].MorphWeights = []float32{2}
	o := app.W.SpawnModel(asset.New(app.W.Assets(), model))
	wantRed(t, app, -0.5, 0, 2.5, 2)
	o.Transform().SetLocalScale(geom.V3(-1, 1, 1))
	wantRed(t, app, -2.5, 0, 0.5, 2)
	body := o.Find("body")
	r := kodiak.Get[kodiak.MeshRenderer](body)
	kodiak.Add(body, kodiak.LODRenderer{Levels: []kodiak.LOD{{Mesh: r.Mesh}}})
	r.Remove()
	wantRed(t, app, -2.5, 0, 0.5, 2)
}

func TestASkeletonThatMirrorsShowsItsFront(t *testing.T) {
	app, model := stage(t, kodiak.Config{})
	for joint := range 3 {
		model.Skeletons[0].InverseBind = append(model.Skeletons[0].InverseBind, at(0, -float32(joint), 0).Matrix())
	}
	model.Nodes[hips].Scale.Y = -1
	app.W.SpawnModel(asset.New(app.W.Assets(), model))
	wantRed(t, app, -0.5, -2, 0.5, 0)
}

func TestBoundsFollowThePose(t *testing.T) {
	app, model := stage(t, kodiak.Config{})
	p := spawn(t, app, asset.New(app.W.Assets(), model), anim.Animator{})
	unseen := func() {
		t.Helper()
		if app.Picture(); app.W.Stats().Instances != 0 {
			t.Error("it is drawn where it can't be seen")
		}
	}
	p.Play("far")
	unseen()
	p.Transform().SetPosition(geom.V3(-100, 0, 0))
	wantRed(t, app, -0.5, 0, 0.5, 2)

	p.Transform().SetPosition(geom.V3(-500, 0, 0))
	p.Play("walk")
	unseen()
	app.Frames(59)
	p.wantHeard("[loop walk]")
	kodiak.GetInChildren[kodiak.Deformer](p.Object()).Morphs = []float32{499.5}
	p.Play("nothing")
	if app.Picture(); app.W.Stats().Instances != 1 {
		t.Error("a morph target that reaches into view is culled")
	}
}

// crowd spawns puppets in different poses, which change state as they go.
func crowd(t *testing.T, app *apptest.App, model gfx.Model, n int) (all []actor) {
	handle := asset.New(app.W.Assets(), model)
	for i := range n {
		p := spawn(t, app, handle, fighter())
		p.Transform().SetPosition(geom.V3(float32(i%14-7), float32(i/14%4*2-4), -float32(i)/100))
		p.Speed, p.ear.deaf = opt.Of(10+float32(i%11)), true
		p.Layers[0].Play("widen")
		p.Set("pace", float32(i%7)/3)
		if i%2 == 0 {
			p.Trigger("hit")
		}
		all = append(all, p)
	}
	return all
}

func TestEachOfABatchHasItsOwnPose(t *testing.T) {
	app, model := stage(t, kodiak.Config{})
	handle := asset.New(app.W.Assets(), model)
	kodiak.Add(app.W.Spawn("rigid"), kodiak.MeshRenderer{Mesh: app.W.Assets().Cube()})
	for i, clip := range []string{"low", "high"} {
		p := spawn(t, app, handle, anim.Animator{})
		p.Transform().SetPosition(geom.V3(float32(6*i-3), 0, 0))
		p.Play(clip)
	}
	if wantRed(t, app, -3.5, -1, 3.5, 3); app.W.Stats().Draws != 2 {
		t.Errorf("two puppets and a cube take %d draws", app.W.Stats().Draws)
	}
}

func TestACrowdIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var pictures [2][]byte
	var swords [2][200]geom.Affine
	for run, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		app, model := stage(t, kodiak.Config{SingleThread: cores == 1})
		all := crowd(t, app, model, len(swords[run]))
		app.Frames(3)
		if pictures[run] = app.Picture().Pix; app.W.Stats().Draws != 1 {
			t.Errorf("the crowd takes %d draws", app.W.Stats().Draws)
		}
		for i, p := range all {
			swords[run][i] = p.Object().Find("hand/sword").Transform().Matrix()
		}
	}
	if !bytes.Equal(pictures[0], pictures[1]) || swords[0] != swords[1] {
		t.Error("one core and eight disagree")
	}
}

func TestACrowdAllocatesNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	app, model := stage(t, kodiak.Config{Width: 32, Height: 18, Quality: opt.Of(kodiak.Quality{})})
	all, frame := crowd(t, app, model, 60), 0
	step := func() {
		frame++
		for i := frame % 10; i < len(all); i += 10 {
			all[i].Trigger("hit")
		}
		app.Frames(1)
	}
	for range 40 {
		step()
	}
	if n := testing.AllocsPerRun(30, step); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

// Each kind of material has shaders of its own, which read the joints from another place.
func TestEveryKindOfMaterialIsPosedWithItsShadow(t *testing.T) {
	app, model := stage(t, kodiak.Config{Quality: opt.Of(kodiak.MediumQuality())})
	mesh := *model.Nodes[body].Mesh.Get()
	mesh.UVs, mesh.Tangents = make([]geom.Vec2, 6), slices.Repeat([]geom.Vec4{{X: 1, W: 1}}, 6)
	model.Nodes[body].Mesh = asset.New(app.W.Assets(), mesh)
	p := spawn(t, app, asset.New(app.W.Assets(), model), anim.Animator{})
	p.Play("high")
	kodiak.Add(app.W.Spawn("sun"), kodiak.Light{})
	app.Frames(1)
	flat := gfx.Map{Texture: asset.New(app.W.Assets(), gfx.Texture{Width: 1, Height: 1, Pix: []byte{128, 128, 255, 255}, Linear: true})}
	for _, m := range []gfx.Material{{}, {ColorMap: flat, Alpha: gfx.AlphaMask}, {NormalMap: flat}} {
		m.Color, m.DoubleSided = opt.Of(geom.Color{R: 1, A: 1}), true
		kodiak.Get[kodiak.MeshRenderer](p.Object().Find("body")).Material = asset.New(app.W.Assets(), m)
		if wantRed(t, app, -0.5, 1, 0.5, 3); app.W.Stats().ShadowInstances == 0 {
			t.Errorf("%+v casts no shadow", m)
		}
	}
}
