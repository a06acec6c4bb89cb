package anim_test

import (
	"math"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/anim"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/opt"
)

func TestBonesAreObjectsOnlyIfTheyCarrySomething(t *testing.T) {
	app := apptest.Logic(t)
	o := app.W.SpawnModel(asset.New(app.W.Assets(), puppet(app.W)))
	app.Frames(1)
	var paths []string
	for below := range o.Descendants() {
		paths = append(paths, strings.TrimPrefix(below.Path(), "model/"))
	}
	if got := strings.Join(paths, " "); got != "hand hand/sword body flag" {
		t.Errorf("the objects are %s", got)
	}
	near(t, "the sword", o.Find("hand/sword").Transform().Position(), geom.V3(0, 2, -1))
	// Its weights were 3, and its own node lies 50 to the side.
	near(t, "the top corner", kodiak.Get[kodiak.Deformer](o.Find("body")).Vertices(nil)[5], geom.V3(0.5, 2, 0))
}

func TestAllCanBeAskedWhileTheModelLoads(t *testing.T) {
	app := apptest.Logic(t)
	p := spawn(t, app, asset.New(app.W.Assets(), puppet(app.W)), anim.Animator{})
	p.CrossFade("walk", 5)
	p.Seek(0.25)
	badge := p.model.Bone("chest").Spawn("badge")
	if p.model.Built() || p.Clips() != nil {
		t.Fatal("the model is there already")
	}
	app.Frames(1)
	near(t, "in the frame that it appears, the badge", badge.Transform().Position(), geom.V3(0.25, 1, 0))
	app.Frames(30)
	near(t, "the badge", badge.Transform().Position(), geom.V3(0.75, 1, 0))
	near(t, "the sword", p.Object().Find("hand/sword").Transform().Position(), geom.V3(0.75, 2, -1))
}

func TestTimeLoopsStopsAndRunsBackward(t *testing.T) {
	for _, c := range []struct {
		motion      anim.Motion
		speed, want float32
		done        bool
	}{
		{anim.Motion{Clip: "walk"}, 1, 0.25, false},
		{anim.Motion{Clip: "walk", Once: true}, 1, 1, true},
		{anim.Motion{Clip: "walk", Speed: opt.Of[float32](4)}, 0.1, 0.5, false},
		{anim.Motion{Clip: "walk"}, -1, 0.75, false},
		{anim.Motion{Clip: "walk", Once: true}, -1, 0, true},
		{anim.Motion{Clip: "walk"}, 0, 0, false},
		{anim.Motion{Clip: "walk"}, float32(math.NaN()), 0, false},
	} {
		p := newPuppet(t, anim.Animator{Speed: opt.Of(c.speed)})
		p.PlayMotion(c.motion, 0)
		p.app.Frames(75)
		if p.wantBone("hips", c.want, 0, 0); p.Done() != c.done || geom.Abs(p.Time()-c.want) > 1e-4 {
			t.Errorf("%+v: done %v at %v", c, p.Done(), p.Time())
		}
	}
}

func TestAnAbsurdSpeedNeitherHangsNorLeavesTheClip(t *testing.T) {
	p := newPuppet(t, anim.Animator{Speed: opt.Of[float32](1e30)})
	p.Play("walk")
	if p.app.Frames(3); !(p.Time() >= 0 && p.Time() <= 1) {
		t.Errorf("the time is %v", p.Time())
	}
}

func TestAClipOfOneKeyOrNoLengthIsAPose(t *testing.T) {
	p := newPuppet(t, anim.Animator{})
	p.Play("low")
	p.app.Frames(3)
	p.wantBone("hips", 0, -1, 0)
	p.wantHeard("[]")
	p.PlayMotion(anim.Motion{Clip: "nothing", Once: true}, 0)
	p.app.Frames(3)
	p.wantBone("hips", 0, 0, 0)
	p.wantHeard("[end nothing]")
}

func TestFadesAreSmoothEvenWhenCutShort(t *testing.T) {
	p := newPuppet(t, anim.Animator{})
	p.Play("low")
	for range 15 {
		p.CrossFade("high", 1) // asking again changes nothing
		p.app.Frames(1)
	}
	p.wantBone("hips", 0, -0.5, 0)
	p.CrossFade("reach", 0.5)
	p.app.Frames(15)
	p.wantBone("hips", 0, 0, 2.5) // half of it, over half of each of the others
	p.Stop(0.25)
	p.app.Frames(15)
	p.wantBone("hand", 0, 2, 0)
}

func TestABlendKeepsItsClipsInStep(t *testing.T) {
	p := newPuppet(t, anim.Animator{})
	p.PlayMotion(anim.Motion{Parameter: "pace", Blend: []anim.Point{{Clip: "run", At: 3}, {Clip: "walk", At: 1}}}, 0)
	p.Set("pace", 2)
	p.app.Frames(45) // half of 1.5 s
	p.wantBone("hips", (0.5+4)/2, 0, 0)
	p.Set("pace", 9)
	p.app.Frames(30)
	if p.wantBone("hips", 6, 0, 0); p.Clip() != "run" {
		t.Errorf("the clip is %q", p.Clip())
	}
}

func TestLayersKeepToTheirMasksAndWeights(t *testing.T) {
	p := newPuppet(t, anim.Animator{Layers: []anim.Layer{{Mask: []string{"chest"}}}})
	p.Play("high")
	p.Layers[0].Play("reach")
	p.app.Frames(1)
	p.wantBone("hand", 0, 5, 0)
	p.Layers[0].Weight = opt.Of[float32](0.25)
	p.app.Frames(1)
	p.wantBone("hand", 0, 3.5, 0)
	p.Layers[0].Mask, p.Layers[0].Weight = nil, opt.Of[float32](1)
	p.Layers[0].Play("bow") // which leaves the hips to the layer below
	p.app.Frames(20)
	p.wantBone("hand", -0.5, 2+geom.Sqrt(0.75), 0)
	p.Turns = []anim.Turn{{Bone: "chest", Rotation: geom.AxisAngle(geom.V3(0, 0, 1), 30*geom.Degree)}}
	p.app.Frames(20)
	p.wantBone("hand", -1, 2, 0)
}

func TestClipsMovePlainObjectsOnlyWhileTheyPlay(t *testing.T) {
	p := newPuppet(t, anim.Animator{})
	flag := p.Object().Find("flag")
	tip := flag.Spawn("tip").Transform()
	flag.Transform().SetLocalScale(geom.Splat(2))
	p.Play("hoist")
	p.app.Frames(30)
	near(t, "the tip", tip.Position(), geom.V3(7, 3, 0))
	near(t, "the scale", flag.Transform().LocalScale(), geom.Splat(2))
	p.Play("walk")
	p.app.Frames(1)
	near(t, "the tip", tip.Position(), geom.V3(7, 0, 0))
	flag.Transform().SetLocalPosition(geom.Up())
	p.app.Frames(1)
	near(t, "the tip", tip.Position(), geom.Up())
	flag.Destroy()
	p.Play("hoist")
	p.app.Frames(2)
}

func TestMorphsFollowClipsAndTheHand(t *testing.T) {
	p := newPuppet(t, anim.Animator{})
	d := kodiak.GetInChildren[kodiak.Deformer](p.Object())
	p.Play("walk")
	if err := d.SetMorph("wide", 3); err != nil {
		t.Fatal(err)
	}
	p.app.Frames(30)
	near(t, "the corner", d.Vertices(nil)[5], geom.V3(0.5+3+0.5, 2, 0))
	p.Play("nothing")
	p.CrossFade("widen", 1)
	p.app.Frames(30)
	near(t, "the corner", d.Vertices(nil)[5], geom.V3(0.5+0.5, 2, 0))
	if err := d.SetMorph("tall", 1); err == nil || !strings.Contains(err.Error(), "it has: wide") {
		t.Errorf("the error is %v", err)
	}
}

func TestEventsComeOnceAndInOrder(t *testing.T) {
	p := newPuppet(t, anim.Animator{Marks: []anim.Mark{
		{Clip: "walk", Time: 1, Name: "c"}, {Clip: "walk", Time: 0.5, Name: "b"}, {Clip: "walk", Name: "a"},
	}})
	p.Play("walk")
	p.app.Frames(120)
	p.wantHeard("[a b c loop walk a b c loop walk]")
	p.Speed = opt.Of[float32](100)
	p.app.Frames(1)
	p.wantHeard("[a b c loop walk a b]")
	p.Speed = opt.Of[float32](-60)
	p.app.Frames(1)
	p.wantHeard("[b a loop walk c]")

	p.Speed = opt.Of[float32](1)
	p.PlayMotion(anim.Motion{Clip: "bow", Once: true}, 2)
	p.app.Frames(90)
	p.wantHeard("[end bow]")
	p.ear.SetEnabled(false)
	p.Play("walk")
	p.app.Frames(61)
	p.wantHeard("[]")
}

func TestRootMotionMovesTheObjectAndPinsTheBone(t *testing.T) {
	p := newPuppet(t, anim.Animator{RootMotion: anim.RootMotion{Bone: "hips"}})
	p.Transform().RotateY(90 * geom.Degree)
	p.Transform().SetLocalScale(geom.Splat(2))
	p.Play("walk")
	p.app.Frames(150)
	near(t, "the walker", p.Transform().Position(), geom.V3(0, 0, -5))
	p.wantBone("hips", 0, 0, -5)

	p.RootMotion.Manual = true
	p.app.Frames(1)
	offset, _ := p.Moved()
	near(t, "the step", offset.Scale(60), geom.V3(0, 0, -2))
	near(t, "the walker", p.Transform().Position(), geom.V3(0, 0, -5))
}

func TestRootMotionTurnsCorners(t *testing.T) {
	p := newPuppet(t, anim.Animator{RootMotion: anim.RootMotion{Bone: "hips", Turn: true}})
	p.Play("corner")
	p.app.Frames(90)
	near(t, "the walker", p.Transform().Position(), geom.V3(-0.5, 0, -1))
	near(t, "its heading", p.Transform().Forward(), geom.V3(-1, 0, 1).Normalize())
	near(t, "that of the hips", p.model.Bone("hips").Transform().Forward(), p.Transform().Forward())
	p.wantBone("hips", -0.5, 1.5, -1)
}

func TestWrongNamesAreListedOnceAndChangeNothing(t *testing.T) {
	p := newPuppet(t, anim.Animator{})
	p.Play("walk")
	for range 30 {
		p.Play("wlak")
		p.app.Frames(1)
	}
	p.wantBone("hips", 0.5, 0, 0)
	if err := p.Err(); err == nil || !strings.Contains(err.Error(), `no clip "wlak"; there are: walk, run, low`) {
		t.Errorf("the error is %v", err)
	}
	p.Goto("asleep", 0)
	p.RootMotion.Bone = "pelvis"
	p.model.Bone("tail")
	p.app.Frames(2)
	for _, want := range []string{"wlak", "asleep", `pelvis\"; there are: hips, chest, hand`, `tail\"; it has: hips`} {
		if n := strings.Count(p.app.Log.String(), want); n != 1 {
			t.Errorf("the log has %q %d times: %s", want, n, p.app.Log)
		}
	}
}

func TestClipsOfAnotherModelFindBonesByName(t *testing.T) {
	p := newPuppet(t, anim.Animator{})
	library := asset.New(p.app.W.Assets(), gfx.Model{
		Nodes: []gfx.Node{
			{Name: "other", Parent: -1, Pose: at(0, 0, 0)},
			{Name: "rig:chest", Parent: 0, Pose: at(0, 9, 0)},
			{Name: "rig:hand", Parent: 1, Pose: at(0, 9, 0)},
		},
		Clips: []gfx.Clip{
			clip("lean", swing(1, geom.V3(0, 0, 1), -90*geom.Degree), slide(2, geom.V3(0, 9, 0))),
			clip("stray", slide(0, geom.Up())),
		},
	})
	p.Libraries = append(p.Libraries, library)
	p.Play("lean")
	p.app.Frames(2)
	if p.wantBone("hand", 1, 1, 0); p.Err() != nil { // it keeps its own arm's length
		t.Error(p.Err())
	}
	p.Play("stray")
	if p.app.Frames(1); p.Err() == nil {
		t.Error("a clip that moves nothing goes unmentioned")
	}
}

func TestAReplacedModelPlaysOn(t *testing.T) {
	p := newPuppet(t, anim.Animator{})
	p.Play("walk")
	p.app.Frames(29)
	badge, longer := p.model.Bone("chest"), puppet(p.app.W)
	longer.Nodes[chest].Position.Y = 2
	longer.Clips = []gfx.Clip{clip("new"), clip("walk", slide(hips, geom.Vec3{}, geom.V3(0, 0, 2)))}
	if err := asset.Replace(p.model.Model, longer); err != nil {
		t.Fatal(err)
	}
	p.app.Frames(1)
	near(t, "the badge", badge.Transform().Position(), geom.V3(0, 2, 1))
}

func TestClipsOfOneNameCanAllBePlayed(t *testing.T) {
	app := apptest.Logic(t)
	model := puppet(app.W)
	model.Clips = []gfx.Clip{clip("Take", slide(hips, geom.Up())), clip("Take", slide(hips, geom.Right()))}
	p := spawn(t, app, asset.New(app.W.Assets(), model), anim.Animator{})
	app.Frames(1)
	p.Play(p.Clips()[1])
	app.Frames(1)
	p.wantBone("hips", 1, 0, 0)
}

func TestAMendedModelPlaysWhatWasAskedOfTheBrokenOne(t *testing.T) {
	app := apptest.Logic(t)
	p := spawn(t, app, asset.New(app.W.Assets(), gfx.Model{Nodes: []gfx.Node{{Parent: 4}}}), anim.Animator{})
	p.Play("low")
	if app.Frames(2); p.Err() == nil {
		t.Error("the animator has no error")
	}
	if err := asset.Replace(p.model.Model, puppet(app.W)); err != nil {
		t.Fatal(err)
	}
	app.Frames(1)
	p.wantBone("hips", 0, -1, 0)
}

func TestBadModelsFailWithThePlace(t *testing.T) {
	app := apptest.Logic(t)
	for want, spoil := range map[string]func(*gfx.Model){
		"joint index 2 in the mesh of Nodes[4]": func(m *gfx.Model) { m.Skeletons[0].Joints = []int{hips, chest} },
		"Skeletons[0], joint 1 is node 9":       func(m *gfx.Model) { m.Skeletons[0].Joints[1] = 9 },
		"InverseBind has 1":                     func(m *gfx.Model) { m.Skeletons[0].InverseBind = make([]geom.Affine, 1) },
		"Nodes[4].Skeleton is 3":                func(m *gfx.Model) { m.Nodes[body].Skeleton = 3 },
		"Clips[1].Tracks[0], the Node is -1":    func(m *gfx.Model) { m.Clips[1].Tracks[0].Node = -1 },
		"are 2 numbers, but 2 keys need 6":      func(m *gfx.Model) { m.Clips[0].Tracks[0].Values = []float32{1, 2} },
		"must never fall":                       func(m *gfx.Model) { m.Clips[0].Tracks[0].Times[0] = 5 },
		"Values must be finite":                 func(m *gfx.Model) { m.Clips[0].Tracks[0].Values[0] = float32(math.NaN()) },
	} {
		model := puppet(app.W)
		spoil(&model)
		p := spawn(t, app, asset.New(app.W.Assets(), model), anim.Animator{})
		p.Play("walk")
		if app.Frames(2); p.model.Model.Err() == nil || !strings.Contains(p.model.Model.Err().Error(), want) {
			t.Errorf("the error is %v, want %q", p.model.Model.Err(), want)
		}
	}
}
