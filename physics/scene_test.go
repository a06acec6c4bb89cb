package physics_test

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/physics"
	"github.com/kodiak3d/kodiak/scene"
)

func labWith(t testing.TB, name string, data []byte) lab {
	return lab{apptest.New(t, kodiak.Config{NoGraphics: true, NoMeshCache: true, Assets: fstest.MapFS{name: {Data: data}}}), t}
}

func TestASavedWorldGoesOn(t *testing.T) {
	for name, options := range map[string][]scene.Option{"level.kscene": nil, "level.kscene.json": {scene.JSON}} {
		l := newLab(t)
		l.mesh(grid(10, 3, level))
		for i, form := range forms {
			dynamic(l.shaped(form, v3(3*float32(i), 6, 5), 0.2)).Velocity = v3(1, 2, 0)
		}
		l.door(physics.HingeJoint{MaxAngle: some(1), MotorSpeed: 1, MotorTorque: 500})
		bob := l.ball(v3(-4, 5, 0))
		with(bob.Object(), physics.DistanceJoint{ConnectedAnchor: v3(-5, 7, 0)})
		with(l.box(v3(-4, 3.5, 0)).Object(), physics.FixedJoint{Connected: kodiak.RefOf(bob)})
		l.walker(v3(9, 0, -5)).Radius = 0.3
		l.seconds(0.5)
		var file bytes.Buffer
		if err := scene.Write(&file, l.W.Roots(), options...); err != nil {
			t.Fatal(err)
		}

		again := labWith(t, name, file.Bytes())
		load := scene.Load(t.Context(), again.W, name)
		for !load.Done() {
			again.Frames(1)
		}
		if _, err := load.Open(); err != nil {
			t.Fatal(err)
		}
		for c := range kodiak.All[physics.MeshCollider](again.W) {
			l.check(c.Cooked(), "the data of %v was not built while the scene loaded", c.Object())
		}
		l.seconds(1.5)
		again.seconds(1.5)
		var places []vec
		for o := range l.W.Objects() {
			places = append(places, at(o))
		}
		for o := range again.W.Objects() {
			l.nearVec("the loaded "+o.Name(), at(o), places[0], 0.02)
			places = places[1:]
		}
		hit, _ := again.down(9, -5)
		l.check(len(places) == 0 && hit.Object.Name() == "walker" && again.Log.String() == "", "%v, %v: %s", places, hit, again.Log)
	}
}

func TestTheFirstStepWaitsForTheFloor(t *testing.T) {
	l := labWith(t, "floor.obj", []byte("v -9 0 -9\nv 0 0 9\nv 9 0 -9\nf 1 2 3\n"))
	with(l.W.Spawn("floor"), physics.MeshCollider{Mesh: asset.Load[gfx.Mesh](l.W.Assets(), "floor.obj")})
	ball := l.ball(v3(0, 0.5, 0))
	ball.Velocity.Y = -100
	l.seconds(0.5)
	l.near("the ball's height", at(ball).Y, 0.5, 0.01)
}
