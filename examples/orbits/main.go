// Command orbits shows the hierarchy, instancing and input: two thousand tinted rocks in turning rings are one draw.
//
// The arrow keys or the left stick move the camera, Space pauses, F11 fills the screen and Escape quits.
package main

import (
	"log"
	"math"
	"math/rand/v2"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/input"
	"github.com/kodiak3d/kodiak/opt"
)

// Spin turns its object, and with that all its children.
type Spin struct {
	kodiak.Component
	Speed float32 // radians per second
}

// Update runs once a frame.
func (s *Spin) Update(dt float32) { s.Transform().RotateY(s.Speed * dt) }

// Pilot flies its object around the origin, and handles the keys.
type Pilot struct {
	kodiak.Component
	Pitch, Yaw float32
}

// Awake names the actions, so that a player could rebind them.
func (p *Pilot) Awake() {
	p.World().Input().Bind("fly", input.Arrows(), input.WASD(), input.LeftStick())
	p.World().Input().Bind("pause", input.KeySpace, input.PadStart)
}

// Update uses unscaled time, so the camera flies on while the game is paused.
func (p *Pilot) Update(float32) {
	w := p.World()
	in := w.Input()
	fly := in.Action("fly").Vector().Scale(w.Time().UnscaledDelta())
	p.Yaw, p.Pitch = p.Yaw+fly.X, geom.Clamp(p.Pitch-fly.Y, -1.5, 1.5)
	p.Transform().SetRotation(geom.Euler(p.Pitch, p.Yaw, 0))
	p.Transform().SetPosition(p.Transform().Forward().Scale(-21))

	switch {
	case in.Action("pause").Pressed():
		w.Time().SetPaused(!w.Time().Paused())
	case in.Pressed(input.KeyF11):
		w.Window().SetFullscreen(!w.Window().Fullscreen())
	case in.Pressed(input.KeyEscape):
		w.Quit()
	}
}

func setup(w *kodiak.World) error {
	planet := w.Spawn("planet")
	planet.Transform().SetLocalScale(geom.Splat(7))
	kodiak.Add(planet, kodiak.MeshRenderer{Mesh: w.Assets().Sphere(), Tint: opt.Of(geom.Hex(0xe8a050))})

	rings, random := w.Spawn("rings"), rand.New(rand.NewPCG(1, 2))
	rings.Transform().RotateZ(0.25)
	for i := range 8 {
		ring, radius := rings.Spawn("ring"), 5.5+0.9*float32(i)
		kodiak.Add(ring, Spin{Speed: 2 / radius})
		for range 250 {
			rock := ring.Spawn("rock")
			around := geom.AxisAngle(geom.Up(), 2*math.Pi*random.Float32())
			rock.Transform().SetLocalPosition(around.Rotate(geom.V3(radius+0.5*random.Float32(), 0.3*random.Float32(), 0)))
			rock.Transform().SetLocalRotation(geom.Euler(random.Float32(), 0, random.Float32()))
			rock.Transform().SetLocalScale(geom.Splat(0.08 + 0.2*random.Float32()))
			kodiak.Add(rock, Spin{Speed: 3 * random.Float32()})
			kodiak.Add(rock, kodiak.MeshRenderer{Mesh: w.Assets().Cube(), Tint: opt.Of(geom.HSV(0.45+float32(i)/16, 0.6, 1))})
		}
	}

	camera := w.Spawn("camera")
	kodiak.Add(camera, kodiak.Camera{FOV: 45 * geom.Degree, Background: opt.Of(geom.Hex(0x0b0e1a))})
	kodiak.Add(camera, Pilot{Pitch: -0.4})
	return nil
}

func main() {
	if err := kodiak.Run(kodiak.Config{Title: "Orbits"}, setup); err != nil {
		log.Fatal(err)
	}
}
