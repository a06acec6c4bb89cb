package anim_test

import (
	"image"
	"os"
	"path"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/anim"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/internal/corpus"
	"github.com/kodiak3d/kodiak/opt"
)

const knight = "kaykit-adventurers/Knight.glb"

var animated = []string{
	knight, "khronos/Fox/Fox.glb", "khronos/CesiumMan/CesiumMan.glb", "khronos/RiggedSimple/RiggedSimple.glb",
	"khronos/BoxAnimated/BoxAnimated.glb", "khronos/InterpolationTest/InterpolationTest.glb",
	"khronos/AnimatedMorphCube/AnimatedMorphCube.glb", "khronos/Animation_SkinType/Animation_SkinType_01.gltf",
	"kenney-platformer/character.glb",
}

func corpusApp(t testing.TB, config kodiak.Config) *apptest.App {
	config.Assets, config.NoMeshCache, config.NoHotReload = os.DirFS(corpus.Dir(t)+"/gltf"), true, true
	return apptest.New(t, config)
}

// open returns a model of the corpus whose time stands still.
func open(t testing.TB, app *apptest.App, file string) (actor, *gfx.Model) {
	a := spawn(t, app, asset.Load[gfx.Model](app.W.Assets(), file), anim.Animator{Speed: opt.Of[float32](0)})
	if app.Frames(1); a.model.Model.Err() != nil {
		t.Fatal(a.model.Model.Err())
	}
	return a, a.model.Model.Get()
}

func (a actor) show(clip string, time float32) {
	a.Play(clip)
	a.Seek(time)
	a.app.Frames(1)
}

func boundsOf(meshes ...gfx.Mesh) geom.Box {
	box := geom.EmptyBox()
	for _, m := range meshes {
		box = box.Union(m.Bounds())
	}
	return box
}

// misfit returns the farthest that a vertex of a lies from the reference's, as a share of the model's size.
func misfit(a actor, model *gfx.Model, clip *gfx.Clip, time float32) (worst float32) {
	got, want := vertices(a.Object()), referenceMeshes(model, clip, time)
	size := boundsOf(want...).Size().Len()
	for _, node := range model.Nodes {
		if mesh := node.Mesh.Get(); mesh != nil {
			for v, p := range want[0].Positions {
				worst = max(worst, p.Dist(got[mesh][0][v])/size)
			}
			want, got[mesh] = want[1:], got[mesh][1:]
		}
	}
	return worst
}

func TestVerticesMatchTheSpecification(t *testing.T) {
	app := corpusApp(t, kodiak.Config{NoGraphics: true})
	for _, file := range animated {
		a, model := open(t, app, file)
		worst := misfit(a, model, nil, 0)
		for i := 0; i < len(model.Clips); i += 1 + len(model.Clips)/12 {
			clip := &model.Clips[i]
			for _, share := range []float32{0, 0.13, 0.5, 0.77, 1} {
				a.show(clip.Name, share*clip.Duration)
				worst = max(worst, misfit(a, model, clip, share*clip.Duration))
			}
		}
		if t.Logf("%s: %.1e", path.Base(file), worst); !(worst < 1e-5) {
			t.Errorf("%s: a vertex is off by %v of the model's size", file, worst)
		}
	}
}

// The figures are the bounds of the evaluated meshes in Blender 3.4.1, at 24 frames a second, with +Y up.
func TestPosedBoundsMatchBlender(t *testing.T) {
	app := corpusApp(t, kodiak.Config{NoGraphics: true})
	for _, c := range []struct {
		file, clip string
		frame      float32
		min, max   geom.Vec3
	}{
		{"khronos/Fox/Fox.glb", "Run", 6, geom.V3(-13.6819, -2.1448, -91.6804), geom.V3(13.4355, 73.7251, 74.5304)},
		{"khronos/Fox/Fox.glb", "Run", 15, geom.V3(-13.3303, -0.2814, -95.8627), geom.V3(13.6901, 76.6412, 66.2142)},
		{"khronos/CesiumMan/CesiumMan.glb", "", 12, geom.V3(-0.4057, 0.0175, -0.1899), geom.V3(0.3718, 1.5020, 0.2547)},
		{"khronos/CesiumMan/CesiumMan.glb", "", 30, geom.V3(-0.2633, 0.0091, -0.1907), geom.V3(0.2300, 1.4940, 0.2359)},
		{knight, "1H_Melee_Attack_Chop", 6, geom.V3(-0.7823, -0.0006, -0.6310), geom.V3(0.9860, 2.8827, 1.4261)},
		{knight, "1H_Melee_Attack_Chop", 18, geom.V3(-0.8040, -0.0005, -0.7824), geom.V3(1.4772, 2.3076, 2.3496)},
		{"khronos/AnimatedMorphCube/AnimatedMorphCube.glb", "", 24, geom.V3(-1.0000, -1.0000, -1.0000), geom.V3(1.0000, 1.0000, -0.2942)},
		{"khronos/AnimatedMorphCube/AnimatedMorphCube.glb", "", 72, geom.V3(-1.0000, -1.0000, -1.0000), geom.V3(1.0000, 1.0000, 0.7678)},
	} {
		a, model := open(t, app, c.file)
		if c.clip == "" {
			c.clip = model.Clips[0].Name
		}
		a.show(c.clip, c.frame/24)
		box := geom.EmptyBox()
		for _, lists := range vertices(a.Object()) {
			box = box.Union(boundsOf(gfx.Mesh{Positions: lists[0]}))
		}
		if off := max(box.Min.Dist(c.min), box.Max.Dist(c.max)) / box.Size().Len(); !(off < 1e-3) {
			t.Errorf("%s at frame %v: the bounds are %v, and Blender's %v to %v", c.file, c.frame, box, c.min, c.max)
		}
	}
}

// differing returns how many pixels clearly differ.
func differing(a, b *image.NRGBA) (n int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for c := i; c < i+3; c++ {
			if max(a.Pix[c], b.Pix[c])-min(a.Pix[c], b.Pix[c]) > 12 {
				n++
				break
			}
		}
	}
	return n
}

// The shaders are held to the reference by drawing both, with their shading and their shadows on a floor.
func TestTheGPUDrawsWhatTheReferenceComputes(t *testing.T) {
	app := corpusApp(t, kodiak.Config{Headless: true, Width: 128, Height: 96, Quality: opt.Of(kodiak.MediumQuality())})
	camera, floor, sun := app.W.Spawn("camera"), app.W.Spawn("floor"), app.W.Spawn("sun")
	kodiak.Add(camera, kodiak.Camera{})
	kodiak.Add(floor, kodiak.MeshRenderer{Mesh: app.W.Assets().Cube()})
	kodiak.Add(sun, kodiak.Light{})
	sun.Transform().SetRotation(geom.Euler(-1, 1, 0))
	for _, file := range animated {
		a, model := open(t, app, file)
		clip := &model.Clips[len(model.Clips)-1]
		meshes := referenceMeshes(model, clip, 0.37*clip.Duration)
		box := boundsOf(meshes...)
		scale := 3 / box.Size().Len()
		a.Transform().SetLocalScale(geom.Splat(scale))
		floor.Transform().SetLocalScale(geom.V3(20, 1, 20))
		floor.Transform().SetPosition(geom.V3(0, box.Min.Y*scale-0.6, 0))
		camera.Transform().SetPosition(box.Center().Scale(scale).Add(geom.V3(1.5, 1.5, 2)))
		camera.Transform().LookAt(box.Center().Scale(scale))
		rest := app.Picture()
		a.show(clip.Name, 0.37*clip.Duration)
		got := app.Picture()
		a.Object().Destroy()

		rigid := app.W.Spawn("reference")
		rigid.Transform().SetLocalScale(geom.Splat(scale))
		for _, mesh := range meshes {
			kodiak.Add(rigid, kodiak.MeshRenderer{Mesh: asset.New(app.W.Assets(), mesh)})
		}
		want := app.Picture()
		rigid.Destroy()
		if off, moved := differing(got, want), differing(rest, want); off > 6 || moved < 30 {
			t.Errorf("%s: %d pixels differ from the reference, and %d at rest", file, off, moved)
		}
	}
}

func TestALibraryFilesClipsHaveItsPathForAName(t *testing.T) {
	const fox = "khronos/Fox/Fox.glb"
	app := corpusApp(t, kodiak.Config{NoGraphics: true})
	source, model := open(t, app, fox)
	bare := *model
	bare.Clips = nil
	a := spawn(t, app, asset.New(app.W.Assets(), bare), anim.Animator{
		Speed: source.Speed, Libraries: []asset.Handle[gfx.Model]{source.model.Model},
	})
	for name, clip := range map[string]int{fox: 0, "Walk": 1, fox + "#Run": 2} {
		if a.show(name, 0.4); misfit(a, model, &model.Clips[clip], 0.4) > 1e-5 {
			t.Errorf("%q does not play clip %d: %v", name, clip, a.Err())
		}
	}
}

func TestTheKnightChangesClipsWithoutAJump(t *testing.T) {
	app := corpusApp(t, kodiak.Config{NoGraphics: true})
	a, _ := open(t, app, knight)
	a.Speed = opt.Of[float32](1)
	sword := a.Object().Find("handslot.r/1H_Sword").Transform()
	jump := func(from, to string, fade float32) float32 {
		a.show(from, 0.3)
		before := sword.ToWorld(geom.Up())
		a.CrossFade(to, fade)
		app.Frames(1)
		return sword.ToWorld(geom.Up()).Dist(before)
	}
	for _, c := range [][2]string{{"Idle", "Running_A"}, {"Running_A", "1H_Melee_Attack_Chop"}, {"1H_Melee_Attack_Chop", "Idle"}} {
		steady, cut, faded := jump(c[0], c[0], 0), jump(c[0], c[1], 0), jump(c[0], c[1], 0.25)
		if !(faded < steady+cut/8) {
			t.Errorf("%q: the sword's tip moves %v in a frame, %v with no fade and %v with no change", c, faded, cut, steady)
		}
	}
}

func TestKnightsShareTheirDraws(t *testing.T) {
	app := corpusApp(t, kodiak.Config{Headless: true, Width: 32, Height: 18, Quality: opt.Of(kodiak.Quality{})})
	a, model := open(t, app, knight)
	a.Transform().SetLocalScale(geom.Splat(0.2))
	app.Picture()
	one := app.W.Stats()
	for i := range 5 {
		kodiak.Get[anim.Animator](a.Object().Clone()).Play(model.Clips[i].Name)
	}
	if app.Picture(); app.W.Stats().Draws != one.Draws || app.W.Stats().Instances != 6*15 {
		t.Errorf("one takes %d draws, and six take %d for %d instances", one.Draws, app.W.Stats().Draws, app.W.Stats().Instances)
	}
}

// BenchmarkKnights is a frame of a thousand unseen Knights, whose swords, shields and helmets are kept in place.
func BenchmarkKnights(b *testing.B) {
	app := corpusApp(b, kodiak.Config{NoGraphics: true})
	first, _ := open(b, app, knight)
	first.Speed, first.ear.deaf = opt.Of[float32](1), true
	first.Set("pace", 0.5)
	first.PlayMotion(anim.Motion{Parameter: "pace", Blend: []anim.Point{{Clip: "Walking_A"}, {Clip: "Running_A", At: 1}}}, 0)
	for range 999 {
		first.Object().Clone()
	}
	app.Frames(2)
	for b.Loop() {
		app.Frames(1)
	}
}
