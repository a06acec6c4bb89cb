package anim_test

import (
	"fmt"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/anim"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// The nodes of the puppet: three bones in a column, 1 apart, a skin on them, a sword in the hand and a plain flag.
const (
	hips = iota
	chest
	hand
	sword
	body
	flag
)

func at(x, y, z float32) gfx.Pose {
	return gfx.Pose{Position: geom.V3(x, y, z), Rotation: geom.Identity(), Scale: geom.Splat(1)}
}

// slide moves a node evenly through some positions, a second apart.
func slide(node int, positions ...geom.Vec3) gfx.Track {
	t := gfx.Track{Node: node, Property: gfx.AnimatePosition}
	for i, p := range positions {
		t.Times, t.Values = append(t.Times, float32(i)), append(t.Values, p.X, p.Y, p.Z)
	}
	return t
}

func swing(node int, axis geom.Vec3, angles ...float32) gfx.Track {
	t := gfx.Track{Node: node, Property: gfx.AnimateRotation}
	for i, angle := range angles {
		q := geom.AxisAngle(axis, angle)
		t.Times, t.Values = append(t.Times, float32(i)), append(t.Values, q.X, q.Y, q.Z, q.W)
	}
	return t
}

func clip(name string, tracks ...gfx.Track) gfx.Clip { return gfx.Clip{Name: name, Tracks: tracks} }

// puppetMesh is a strip that faces +Z, with a morph target that widens its top.
func puppetMesh() (m gfx.Mesh) {
	wide := gfx.Morph{Name: "wide"}
	for i := range 6 {
		m.Positions = append(m.Positions, geom.V3(float32(i%2)-0.5, float32(i/2), 0))
		m.Joints, m.Weights = append(m.Joints, [4]uint16{uint16(i / 2), 77}), append(m.Weights, geom.Vec4{X: 3})
		wide.Positions = append(wide.Positions, geom.V3(float32(i/5), 0, 0))
	}
	m.Indices, m.Morphs = []uint32{0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5}, []gfx.Morph{wide}
	return m
}

func puppet(w *kodiak.World) gfx.Model {
	v := geom.V3
	return gfx.Model{
		Nodes: []gfx.Node{
			{Name: "hips", Parent: -1, Pose: at(0, 0, 0)},
			{Name: "chest", Parent: hips, Pose: at(0, 1, 0)},
			{Name: "hand", Parent: chest, Pose: at(0, 1, 0)},
			{Name: "sword", Parent: hand, Pose: at(0, 0, -1), Mesh: asset.New(w.Assets(), gfx.Mesh{})},
			{Name: "body", Parent: -1, Pose: at(50, 0, 0), Mesh: asset.New(w.Assets(), puppetMesh())},
			{Name: "flag", Parent: -1, Pose: at(7, 0, 0)},
		},
		Skeletons: []gfx.Skeleton{{Joints: []int{hips, chest, hand}}},
		Clips: []gfx.Clip{
			clip("walk", slide(hips, v(0, 0, 0), v(1, 0, 0))),
			clip("run", slide(hips, v(0, 0, 0), v(4, 0, 0), v(8, 0, 0))),
			clip("low", slide(hips, v(0, -1, 0))),
			clip("high", slide(hips, v(0, 1, 0), v(0, 1, 0))),
			clip("reach", slide(hips, v(0, 0, 5)), slide(hand, v(0, 3, 0), v(0, 3, 0))),
			clip("bow", swing(chest, v(0, 0, 1), 0, 90*geom.Degree)),
			clip("corner", slide(hips, v(0, 1, 0), v(0, 2, -1)), swing(hips, geom.Up(), 0, 90*geom.Degree)),
			clip("hoist", slide(flag, v(7, 0, 0), v(7, 6, 0))),
			clip("widen", gfx.Track{Node: body, Property: gfx.AnimateMorphs, Times: []float32{0, 1}, Values: []float32{0, 2}}),
			clip("far", slide(hips, v(100, 0, 0))),
			clip("nothing"),
		},
	}
}

// actor is a spawned model with an animator and something that listens to it.
type actor struct {
	*anim.Animator
	app   *apptest.App
	model *kodiak.ModelInstance
	ear   *ear
	t     testing.TB
}

func spawn(t testing.TB, app *apptest.App, model asset.Handle[gfx.Model], a anim.Animator) actor {
	o := app.W.SpawnModel(model)
	kodiak.Add(o, a)
	kodiak.Add(o, ear{})
	return actorOf(t, app, o)
}

func actorOf(t testing.TB, app *apptest.App, o kodiak.Object) actor {
	return actor{kodiak.Get[anim.Animator](o), app, kodiak.Get[kodiak.ModelInstance](o), kodiak.Get[ear](o), t}
}

// newPuppet returns a puppet that has loaded, in an app with no graphics.
func newPuppet(t testing.TB, a anim.Animator) actor {
	app := apptest.Logic(t)
	p := spawn(t, app, asset.New(app.W.Assets(), puppet(app.W)), a)
	app.Frames(1)
	return p
}

func (a actor) wantBone(name string, x, y, z float32) {
	a.t.Helper()
	near(a.t, name, a.model.Bone(name).Transform().Position(), geom.V3(x, y, z))
}

func near(t testing.TB, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Dist(want) < 2e-4) {
		t.Errorf("%s is at %v, want %v", what, got, want)
	}
}

type ear struct {
	kodiak.Component
	heard []string
	deaf  bool
}

func init() { kodiak.Register[ear]("Ear") }

func (e *ear) OnAnimationMark(m anim.MarkEvent) {
	if !e.deaf {
		e.heard = append(e.heard, m.Name)
	}
}

func (e *ear) OnAnimationEnd(end anim.EndEvent) {
	if !e.deaf {
		e.heard = append(e.heard, map[bool]string{false: "end ", true: "loop "}[end.Looped]+end.Clip)
	}
}

func (a actor) wantHeard(want string) {
	a.t.Helper()
	if got := fmt.Sprint(a.ear.heard); got != want {
		a.t.Errorf("heard %s, want %s", got, want)
	}
	a.ear.heard = nil
}

// vertices returns the world positions of each mesh below an object.
func vertices(o kodiak.Object) (meshes map[*gfx.Mesh][][]geom.Vec3) {
	meshes = map[*gfx.Mesh][][]geom.Vec3{}
	for below := range o.Descendants() {
		r := kodiak.Get[kodiak.MeshRenderer](below)
		if r == nil {
			continue
		}
		var list []geom.Vec3
		if d := kodiak.Get[kodiak.Deformer](below); d != nil {
			list = d.Vertices(nil)
		} else {
			for _, p := range r.Mesh.Get().Positions {
				list = append(list, below.Transform().ToWorld(p))
			}
		}
		meshes[r.Mesh.Get()] = append(meshes[r.Mesh.Get()], list)
	}
	return meshes
}
