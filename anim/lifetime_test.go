package anim_test

import (
	"math"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/anim"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/apptest"
)

func TestAnimatorsFromOneValuePlayAlone(t *testing.T) {
	app := apptest.Logic(t)
	model, template := asset.New(app.W.Assets(), puppet(app.W)), anim.Animator{Layers: []anim.Layer{{}}}
	template.Play("walk")
	template.Set("pace", 1)
	a, b := spawn(t, app, model, template), spawn(t, app, model, template)
	app.Frames(1)
	a.Layers[0].Play("high")
	a.Set("pace", 2)
	app.Frames(15)
	a.wantBone("hips", 0, 1, 0)
	if b.wantBone("hips", 0.25, 0, 0); b.Parameter("pace") != 1 {
		t.Error("they share a parameter")
	}
}

func TestAnAnimatorThatIsNotRunningMovesNothing(t *testing.T) {
	for name, halt := range map[string]func(actor){
		"switched off":  func(p actor) { p.SetEnabled(false) },
		"with no model": func(p actor) { p.model.Remove() },
	} {
		p := newPuppet(t, anim.Animator{RootMotion: anim.RootMotion{Bone: "hips", Manual: true}})
		p.Play("walk")
		p.app.Frames(2)
		halt(p)
		p.app.Frames(1)
		if offset, _ := p.Moved(); offset != (geom.Vec3{}) {
			t.Errorf("%s, it still moves by %v", name, offset)
		}
	}
}

func TestAnAnimatorLetsGoOfAModelThatIsTakenAway(t *testing.T) {
	app := apptest.Logic(t)
	model, hero := asset.New(app.W.Assets(), puppet(app.W)), app.W.Spawn("hero")
	old, fresh := app.W.SpawnModel(model), app.W.SpawnModel(model)
	old.Transform().SetParent(hero.Transform(), kodiak.KeepLocal)
	kodiak.Add(hero, anim.Animator{}).Get().Play("walk")
	app.Frames(16)
	old.Transform().SetParent(kodiak.Transform{}, kodiak.KeepLocal)
	fresh.Transform().SetParent(hero.Transform(), kodiak.KeepLocal)
	app.Frames(15)
	actorOf(t, app, old).wantBone("hips", 0.25, 0, 0)
	actorOf(t, app, fresh).wantBone("hips", 0.5, 0, 0)
}

func TestAStatePlaysAgainOnceItsClipIsBack(t *testing.T) {
	p := newPuppet(t, fighter())
	whole, lacking := p.model.Model, puppet(p.app.W)
	lacking.Clips = nil
	p.model.Model = asset.New(p.app.W.Assets(), lacking)
	p.app.Frames(2)
	p.model.Model = whole
	p.app.Frames(2)
	p.wantBone("hips", 0, -1, 0)
}

func TestTurnsReachPlainNodesAndSkipBadRotations(t *testing.T) {
	p := newPuppet(t, anim.Animator{Turns: []anim.Turn{
		{Bone: "flag", Rotation: geom.AxisAngle(geom.Up(), 90*geom.Degree)},
		{Bone: "chest", Rotation: geom.Quat{W: float32(math.NaN())}},
	}})
	flag := p.Object().Find("flag").Transform()
	p.app.Frames(2)
	near(t, "the flag's heading", flag.Forward(), geom.V3(-1, 0, 0))
	p.wantBone("hand", 0, 2, 0)
	p.Turns = nil
	p.app.Frames(1)
	near(t, "the flag's heading", flag.Forward(), geom.V3(0, 0, -1))
}
