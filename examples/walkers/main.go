// Command walkers shows animation: a state machine, a blend, a masked layer, root motion and a hat on a bone. All the
// bodies are one draw.
//
// Space makes them stop and wave, and go on again. Escape quits.
package main

import (
	"log"
	"math"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/anim"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/input"
	"github.com/kodiak3d/kodiak/opt"
)

func newAnimator() anim.Animator {
	gait := anim.Motion{Parameter: "pace", Blend: []anim.Point{{Clip: "walk", At: 0}, {Clip: "run", At: 1}}}
	return anim.Animator{
		Machine: anim.Machine{
			States: []anim.State{{Name: "go", Motion: gait}, {Name: "stand", Motion: anim.Motion{Clip: "idle"}}},
			Transitions: []anim.Transition{
				{From: "go", To: "stand", When: []anim.Condition{anim.On("halt")}, Fade: 0.5},
				{From: "stand", To: "go", When: []anim.Condition{anim.Off("halt")}, Fade: 0.5},
			},
		},
		Layers:     []anim.Layer{{Mask: []string{"arm.r"}}},
		RootMotion: anim.RootMotion{Bone: "hips"},
	}
}

// Walker only steers: it is the clips that carry it round its ring.
type Walker struct {
	kodiak.Component
	Radius           float32
	Friendly, Halted bool
}

// Update runs before the frame's animation.
func (k *Walker) Update(float32) {
	a, t, in := kodiak.Get[anim.Animator](k.Object()), k.Transform(), k.World().Input()
	k.Halted = k.Halted != in.Pressed(input.KeySpace)
	a.SetBool("halt", k.Halted)
	if arm := &a.Layers[0]; k.Halted || k.Friendly {
		arm.CrossFade("wave", 0.3)
	} else {
		arm.Stop(0.3)
	}
	t.LookAt(geom.AxisAngle(geom.Up(), 0.2).Rotate(t.Position().Normalize().Scale(k.Radius)))
	if in.Pressed(input.KeyEscape) {
		k.World().Quit()
	}
}

func setup(w *kodiak.World) error {
	character := newCharacter(w.Assets())
	for ring := range 3 {
		count, radius := 4+4*ring, 1.5+1.5*float32(ring)
		for i := range count {
			share := float32(i) / float32(count)
			o := w.SpawnModel(character)
			o.Transform().SetPosition(geom.AxisAngle(geom.Up(), 2*math.Pi*share+radius).Rotate(geom.V3(radius, 0, 0)))
			kodiak.Add(o, Walker{Radius: radius, Friendly: i%3 == 0})
			a := kodiak.Add(o, newAnimator()).Get()
			a.Set("pace", float32(ring)/2)
			a.Goto("go", 0)
			a.Seek(3.7 * share)
			if i%3 == 0 {
				a.Layers[0].Play("wave")
			}

			hat := kodiak.Get[kodiak.ModelInstance](o).Bone("head").Spawn("hat")
			hat.Transform().SetLocalPosition(geom.V3(0, 0.4, 0))
			hat.Transform().SetLocalScale(geom.V3(0.28, 0.18, 0.28))
			kodiak.Add(hat, kodiak.MeshRenderer{Mesh: w.Assets().Cylinder(), Tint: opt.Of(geom.HSV(share, 0.85, 0.9))})
		}
	}
	floor := w.Spawn("floor")
	floor.Transform().SetLocalScale(geom.V3(11, 0.2, 11))
	floor.Transform().SetPosition(geom.V3(0, -0.1, 0))
	kodiak.Add(floor, kodiak.MeshRenderer{Mesh: w.Assets().Cylinder(), Tint: opt.Of(geom.HSV(0.3, 0.45, 0.4))})
	sun := w.Spawn("sun")
	sun.Transform().SetRotation(geom.Euler(-0.8, 0.7, 0))
	kodiak.Add(sun, kodiak.Light{})
	camera := w.Spawn("camera")
	camera.Transform().SetPosition(geom.V3(0, 4.5, 9.5))
	camera.Transform().LookAt(geom.V3(0, 0, 0.5))
	kodiak.Add(camera, kodiak.Camera{FOV: 42 * geom.Degree})
	return nil
}

func main() {
	if err := kodiak.Run(kodiak.Config{Title: "Walkers"}, setup); err != nil {
		log.Fatal(err)
	}
}
