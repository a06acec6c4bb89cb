// Command physics shows rigid bodies, joints, rays and events: a wrecking ball swings into a wall of bricks.
//
// A click shoots a ball, Space sets off a blast, Tab shows the colliders and contacts, and Escape quits.
package main

import (
	"log"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/input"
	"github.com/kodiak3d/kodiak/opt"
	"github.com/kodiak3d/kodiak/physics"
)

// Gunner handles the input, on the camera's object.
type Gunner struct{ kodiak.Component }

// Update runs once a frame.
func (g *Gunner) Update(float32) {
	w := g.World()
	in := w.Input()
	aim := kodiak.Get[kodiak.Camera](g.Object()).ScreenToRay(in.Mouse())
	switch {
	case in.Pressed(input.MouseLeft):
		kodiak.Add(ball(w, aim.At(1), 0.5), physics.Rigidbody{Mass: 10, Velocity: aim.Direction.Scale(60), Continuous: true})
	case in.Pressed(input.KeySpace):
		if hit, ok := physics.Raycast(w, aim, 100, physics.Filter{}); ok {
			blast(w, hit.Point)
		}
	case in.Pressed(input.KeyTab):
		physics.SettingsOf(w).Debug = !physics.SettingsOf(w).Debug
	case in.Pressed(input.KeyEscape):
		w.Quit()
	}
}

func blast(w *kodiak.World, center geom.Vec3) {
	for _, c := range physics.Overlap(w, physics.Sphere(center, 3), physics.Filter{}, nil) {
		if body := c.Rigidbody(); body != nil {
			body.AddImpulse(body.WorldCenterOfMass().Sub(center).Normalize().Add(geom.Up()).Scale(40))
		}
	}
}

// Bruise turns its object red when that is hit hard.
type Bruise struct{ kodiak.Component }

// OnCollisionEnter is called by physics after the step in which something begins to touch the object.
func (b *Bruise) OnCollisionEnter(c physics.Collision) {
	if c.Velocity.Dot(c.Normal) > 4 {
		kodiak.Get[kodiak.MeshRenderer](b.Object()).Tint = opt.Of(geom.Hex(0xd9482b))
	}
}

func box(w *kodiak.World, at, size geom.Vec3, color geom.Color) kodiak.Object {
	o := w.Spawn("box")
	o.Transform().SetPosition(at)
	o.Transform().SetLocalScale(size)
	kodiak.Add(o, kodiak.MeshRenderer{Mesh: w.Assets().Cube(), Tint: opt.Of(color)})
	kodiak.Add(o, physics.BoxCollider{})
	return o
}

func ball(w *kodiak.World, at geom.Vec3, size float32) kodiak.Object {
	o := w.Spawn("ball")
	o.Transform().SetPosition(at)
	o.Transform().SetLocalScale(geom.Splat(size))
	kodiak.Add(o, kodiak.MeshRenderer{Mesh: w.Assets().Sphere(), Tint: opt.Of(geom.Hex(0x56606e))})
	kodiak.Add(o, physics.SphereCollider{Bounce: 0.2})
	return o
}

// wreckingBall hangs a ball on a chain that is stretched out from a point in a direction.
func wreckingBall(w *kodiak.World, from, direction geom.Vec3) {
	const links, length = 8, 0.8
	var last kodiak.Ref[physics.Rigidbody] // the zero Ref is the world
	for i := range links {
		link := box(w, from.Add(direction.Scale(length*(float32(i)+0.5))), geom.V3(0.15, 0.15, length), geom.Hex(0x8892a0))
		link.Transform().LookAt(from)
		kodiak.Add(link, physics.HingeJoint{Connected: last, Anchor: geom.V3(0, 0, -0.5), Axis: geom.Right()})
		last = kodiak.Add(link, physics.Rigidbody{Mass: 40})
	}
	weight := ball(w, from.Add(direction.Scale(links*length+1)), 2)
	kodiak.Add(weight, physics.Rigidbody{Mass: 400})
	kodiak.Add(weight, physics.FixedJoint{Connected: last})
}

func setup(w *kodiak.World) error {
	box(w, geom.V3(0, -0.5, 0), geom.V3(60, 1, 60), geom.Hex(0x6f8f62))
	for y := range 10 {
		for x := range 12 - y {
			at := geom.V3(1.25*(float32(x)-float32(11-y)/2), 0.3+0.6*float32(y), 0)
			brick := box(w, at, geom.V3(1.2, 0.6, 0.6), geom.HSV(0.1+0.015*float32((x*7+y*3)%4), 0.45, 0.95))
			kodiak.Add(brick, physics.Rigidbody{Mass: 5})
			kodiak.Add(brick, Bruise{})
		}
	}
	wreckingBall(w, geom.V3(0, 9.5, 0), geom.V3(0, -0.3, 1).Normalize())

	camera := w.Spawn("camera")
	camera.Transform().SetPosition(geom.V3(14, 7, 15))
	camera.Transform().LookAt(geom.V3(0, 4, 0))
	kodiak.Add(camera, kodiak.Camera{FOV: 40 * geom.Degree})
	kodiak.Add(camera, Gunner{})
	return nil
}

func main() {
	if err := kodiak.Run(kodiak.Config{Title: "Physics"}, setup); err != nil {
		log.Fatal(err)
	}
}
