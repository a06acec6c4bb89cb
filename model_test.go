package kodiak_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/apptest"
)

func node(name string, parent int, x float32) gfx.Node {
	pose := gfx.Pose{Position: geom.V3(x, 0, 0), Rotation: geom.Identity(), Scale: geom.Splat(1)}
	return gfx.Node{Name: name, Parent: parent, Pose: pose, Skeleton: -1}
}

func wantTree(t *testing.T, top kodiak.Object, want string) {
	t.Helper()
	var got []string
	for o := range top.Descendants() {
		got = append(got, fmt.Sprintf("%s@%v", o.Name(), o.Transform().Position().X))
	}
	if fmt.Sprint(got) != want {
		t.Errorf("the model's objects are %v, want %s", got, want)
	}
}

func TestModelBecomesObjectsAndFollowsItsChanges(t *testing.T) {
	a := apptest.Logic(t)
	body, lamp, eye, bolts := node("body", -1, 1), node("lamp", 0, 2), node("eye", 0, 3), node("bolt", -1, 10)
	body.Mesh, lamp.Light, eye.Camera = a.W.Assets().Cube(), &gfx.Light{Kind: gfx.SpotLight}, &gfx.Camera{FOV: 1}
	bolts.Mesh, bolts.Instances = body.Mesh, []gfx.Pose{body.Pose, lamp.Pose}
	model := asset.New(a.W.Assets(), gfx.Model{Nodes: []gfx.Node{body, lamp, eye, bolts}})

	car := a.W.SpawnModel(model)
	wantTree(t, car, "[]")
	a.Frames(1)
	const whole = "[body@1 lamp@3 eye@4 bolt@10 bolt 0@11 bolt 1@12]"
	wantTree(t, car, whole)
	wantTree(t, a.W.SpawnModel(model), whole) // at once, now that it is ready
	clone := car.Clone()
	wantTree(t, clone, whole)
	if n := len(slices.Collect(kodiak.All[kodiak.MeshRenderer](a.W))); n != 9 ||
		kodiak.GetInChildren[kodiak.Light](car).Kind != gfx.SpotLight || kodiak.GetInChildren[kodiak.Camera](car).Enabled() {
		t.Errorf("the components are wrong; %d renderers", n)
	}

	mine := kodiak.Add(car.Find("body"), zebra{})
	clone.Find("body/eye").Destroy()
	if err := asset.Replace(model, gfx.Model{Nodes: []gfx.Node{node("body", -1, 5), eye, node("wing", 0, 1)}}); err != nil {
		t.Fatal(err)
	}
	a.Frames(1)
	wantTree(t, car, "[body@5 eye@8 wing@6]")
	wantTree(t, clone, "[body@5 wing@6]")
	if !mine.Alive() || kodiak.GetInChildren[kodiak.MeshRenderer](car) != nil {
		t.Error("the game's component went, or the model's stayed")
	}
}

func TestFailedModelIsAPlaceholder(t *testing.T) {
	a := apptest.Headless(t)
	missing := a.W.SpawnModel(asset.Load[gfx.Model](a.W.Assets(), "no/such.glb"))
	if apptest.Extent(a.Picture(), "rb").Dx() < 10 || missing.Name() != "such" {
		t.Errorf("%v shows no magenta", missing)
	}
}
