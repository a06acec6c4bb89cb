// Command character shows the character controller: stairs, a ramp, a moving platform, crates to push, coins to
// collect, and a camera that keeps out of walls.
//
// WASD or the left stick walks, Space jumps, Tab shows the colliders and Escape quits.
package main

import (
	"log"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/input"
	"github.com/kodiak3d/kodiak/opt"
	"github.com/kodiak3d/kodiak/physics"
)

// Hero walks by the player's input.
type Hero struct {
	kodiak.Component
	Camera kodiak.Transform
}

// Awake names the actions.
func (h *Hero) Awake() {
	h.World().Input().Bind("walk", input.WASD(), input.Arrows(), input.LeftStick())
	h.World().Input().Bind("jump", input.KeySpace, input.PadSouth)
}

// Update runs once a frame.
func (h *Hero) Update(float32) {
	w, body := h.World(), kodiak.Get[physics.CharacterController](h.Object())
	in := w.Input()
	if in.Action("jump").Pressed() && body.Grounded() {
		body.VerticalSpeed = 5.5
	}
	stick := in.Action("walk").Vector()
	body.Walk(geom.V3(stick.X, 0, -stick.Y).Scale(5))

	switch {
	case h.Transform().Position().Y < -20:
		h.Transform().SetPosition(geom.V3(0, 3, 3))
		body.VerticalSpeed = 0
	case in.Pressed(input.KeyTab):
		physics.SettingsOf(w).Debug = !physics.SettingsOf(w).Debug
	case in.Pressed(input.KeyEscape):
		w.Quit()
	}
}

// LateUpdate puts the camera behind the hero, or nearer if something is in between.
func (h *Hero) LateUpdate(float32) {
	head, back, distance := h.Transform().Position().Add(geom.V3(0, 0.6, 0)), geom.V3(0, 0.45, 1).Normalize(), float32(11)
	if hit, ok := physics.Cast(h.World(), physics.Sphere(head, 0.3), back, distance, physics.Filter{Except: h.Object()}); ok {
		distance = hit.Distance
	}
	h.Camera.SetPosition(head.Add(back.Scale(distance)))
	h.Camera.SetRotation(geom.LookRotation(back.Neg(), geom.Up()))
}

// OnTriggerEnter collects a coin.
func (h *Hero) OnTriggerEnter(c physics.Collision) {
	if c.Other.Tag() == "coin" {
		c.Other.Destroy()
	}
}

// Shuttle moves its object to and fro.
type Shuttle struct {
	kodiak.Component
	From, To geom.Vec3
	time     float32
}

// FixedUpdate is where a kinematic body is best moved.
func (s *Shuttle) FixedUpdate(dt float32) {
	s.time += dt
	_, cos := geom.Sincos(s.time)
	s.Transform().SetPosition(s.From.Lerp(s.To, 0.5-cos/2))
}

func thing(w *kodiak.World, mesh asset.Handle[gfx.Mesh], at, size geom.Vec3, color uint32) kodiak.Object {
	o := w.Spawn("thing")
	o.Transform().SetPosition(at)
	o.Transform().SetLocalScale(size)
	kodiak.Add(o, kodiak.MeshRenderer{Mesh: mesh, Tint: opt.Of(geom.Hex(color))})
	return o
}

func block(w *kodiak.World, at, size geom.Vec3, color uint32) kodiak.Object {
	o := thing(w, w.Assets().Cube(), at, size, color)
	kodiak.Add(o, physics.BoxCollider{})
	return o
}

func level(w *kodiak.World) {
	const grass, stone, wood = 0x6f8f62, 0xb8bcc4, 0xc98f4e
	block(w, geom.V3(0, -0.5, 0), geom.V3(26, 1, 22), grass)
	for i := range 8 {
		height := 0.25 * float32(i+1)
		block(w, geom.V3(-6, height/2, 0.75-0.5*float32(i)), geom.V3(3, height, 0.5), stone)
	}
	block(w, geom.V3(6, 0.77, -0.3), geom.V3(3, 0.5, 5.8), stone).Transform().RotateX(20 * geom.Degree)
	for _, x := range []float32{-6, 6} {
		block(w, geom.V3(x, 1, -4.5), geom.V3(3, 2, 3), stone)
	}

	platform := block(w, geom.V3(-3.2, 1.85, -4.5), geom.V3(2.5, 0.3, 2.5), 0x4f8fd9)
	kodiak.Add(platform, physics.Rigidbody{Kinematic: true, Interpolate: true})
	kodiak.Add(platform, Shuttle{From: geom.V3(-3.2, 1.85, -4.5), To: geom.V3(3.2, 1.85, -4.5)})

	for _, at := range []geom.Vec3{{X: 2, Y: 0.5, Z: 1}, {X: 3.1, Y: 0.5, Z: 1}, {X: 2.5, Y: 1.5, Z: 1}} {
		kodiak.Add(block(w, at, geom.Splat(1), wood), physics.Rigidbody{Mass: 15, Interpolate: true})
	}
	for _, at := range []geom.Vec3{{X: -6, Y: 3, Z: -4.5}, {Y: 3, Z: -4.5}, {X: 6, Y: 3, Z: -4.5}, {X: -2.5, Y: 1, Z: 3}} {
		coin := thing(w, w.Assets().Sphere(), at, geom.Splat(0.5), 0xffd23c)
		coin.SetTag("coin")
		kodiak.Add(coin, physics.SphereCollider{Trigger: true})
	}
}

func setup(w *kodiak.World) error {
	level(w)
	camera := w.Spawn("camera")
	kodiak.Add(camera, kodiak.Camera{FOV: 45 * geom.Degree})

	hero := thing(w, w.Assets().Capsule(), geom.V3(0, 1, 3), geom.Splat(1), 0xe0523c)
	kodiak.Add(hero, physics.CharacterController{})
	kodiak.Add(hero, Hero{Camera: camera.Transform()})
	return nil
}

func main() {
	if err := kodiak.Run(kodiak.Config{Title: "Character"}, setup); err != nil {
		log.Fatal(err)
	}
}
