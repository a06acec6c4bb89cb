package anim_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/anim"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/scene"
)

func fighter() anim.Animator {
	return anim.Animator{
		Machine: anim.Machine{
			States: []anim.State{
				{Name: "rest", Motion: anim.Motion{Clip: "low"}},
				{Name: "go", Motion: anim.Motion{Parameter: "pace", Blend: []anim.Point{{Clip: "walk"}, {Clip: "run", At: 2}}}},
				{Name: "hit", Motion: anim.Motion{Clip: "bow", Once: true}},
			},
			Transitions: []anim.Transition{
				{To: "hit", When: []anim.Condition{anim.On("hit"), anim.Off("safe")}, Fade: 0.5},
				{From: "rest", To: "go", When: []anim.Condition{anim.Above("pace", 0)}, Fade: 0.2},
				{From: "go", To: "rest", When: []anim.Condition{anim.Below("pace", 0.1)}},
				{From: "hit", To: "rest", AtEnd: true, Fade: 0.3},
			},
		},
		Layers: []anim.Layer{{Mask: []string{"flag", "body"}}},
		Marks:  []anim.Mark{{Clip: "bow", Time: 0.5, Name: "blow"}},
	}
}

func TestAMachineFollowsItsConditions(t *testing.T) {
	p := newPuppet(t, fighter())
	after := func(frames int, want string) {
		t.Helper()
		if p.app.Frames(frames); p.State() != want {
			t.Fatalf("the state is %q, want %q", p.State(), want)
		}
	}
	after(0, "rest")
	p.Set("pace", 1)
	after(1, "go")
	p.SetBool("safe", true)
	p.Trigger("hit")
	after(1, "go")
	p.SetBool("safe", false)
	after(1, "go") // the trigger has not waited
	p.Trigger("hit")
	after(60, "hit")
	p.wantHeard("[blow end bow]")
	after(1, "rest")
	after(1, "go")
	p.Play("high")
	after(5, "")
	p.Goto("go", 0)
	p.Set("pace", 0)
	after(1, "rest")
}

func TestAMachinesMistakesShowAtOnce(t *testing.T) {
	a := fighter()
	a.Machine.States[2].Clip, a.Machine.Transitions[2].From = "curtsy", "og"
	p := newPuppet(t, a)
	for _, want := range []string{"curtsy", `og\"; there are: rest, go, hit`} {
		if !strings.Contains(p.app.Log.String(), want) {
			t.Errorf("the log lacks %q: %s", want, p.app.Log)
		}
	}
	p.Trigger("hit")
	if p.app.Frames(3); p.State() != "rest" {
		t.Errorf("it is stuck in %q", p.State())
	}
}

// reloaded saves an actor, and loads the file in an app.
func reloaded(p actor, into *apptest.App, options ...scene.Option) *scene.Scene {
	var file bytes.Buffer
	if err := scene.Write(&file, slices.Values([]kodiak.Object{p.Object()}), options...); err != nil {
		p.t.Fatal(err)
	}
	s := scene.LoadBytes(p.t.Context(), into.W, "saved.kscene", file.Bytes())
	if err := s.Wait(); err != nil || len(s.Warnings()) > 0 {
		p.t.Fatal(err, s.Warnings())
	}
	return s
}

func TestCopiesCarryOnAloneFromTheMiddleOfAFade(t *testing.T) {
	opened := func(p actor, options ...scene.Option) actor {
		app := apptest.Logic(t)
		if _, err := reloaded(p, app, options...).Open(); err != nil {
			t.Fatal(err)
		}
		return actorOf(t, app, app.W.Find("model"))
	}
	for name, duplicate := range map[string]func(actor) actor{
		"clone":  func(p actor) actor { return actorOf(t, p.app, p.Object().Clone()) },
		"binary": func(p actor) actor { return opened(p) },
		"JSON":   func(p actor) actor { return opened(p, scene.JSON) },
		"prefab": func(p actor) actor {
			app := apptest.Logic(t)
			prefab := reloaded(p, app)
			scene.Instantiate(prefab, kodiak.Object{})
			return actorOf(t, app, scene.Instantiate(prefab, kodiak.Object{}))
		},
	} {
		p := newPuppet(t, fighter())
		p.Set("pace", 1)
		p.Layers[0].Play("widen")
		p.model.Bone("chest")
		p.app.Frames(20)
		p.Trigger("hit")
		p.app.Frames(10)
		twin := duplicate(p)
		apart := func(frames int) (most float32) {
			if p.app.Frames(frames); twin.app != p.app {
				twin.app.Frames(frames)
			}
			for _, bone := range []string{"chest", "hand"} {
				most = max(most, p.model.Bone(bone).Transform().Position().Dist(twin.model.Bone(bone).Transform().Position()))
			}
			corner := func(a actor) geom.Vec3 { return kodiak.GetInChildren[kodiak.Deformer](a.Object()).Vertices(nil)[5] }
			return max(most, corner(p).Dist(corner(twin)))
		}
		for range 10 {
			if d := apart(7); d != 0 || twin.State() != p.State() {
				t.Fatalf("%s: it is %v away, in %q and not %q", name, d, twin.State(), p.State())
			}
		}
		twin.wantHeard("[blow loop widen end bow]")
		twin.Set("pace", 0)
		if d := apart(30); d < 0.5 || twin.State() != "rest" || p.State() != "go" {
			t.Errorf("%s: they are %v apart, in %q and %q", name, d, twin.State(), p.State())
		}
	}
}
