// Command debuglines shows a turning cube's axes and bounds, and the trail of one of its corners.
package main

import (
	"log"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
)

// Tumble turns its object, and draws what it knows about it.
type Tumble struct{ kodiak.Component }

// Update runs once a frame.
func (t *Tumble) Update(dt float32) {
	cube, draw := t.Transform(), t.World().Debug()
	corner := cube.Matrix().Point(geom.Splat(0.5))
	cube.RotateY(dt)
	cube.RotateX(dt / 3)
	draw.For(3).Line(corner, cube.Matrix().Point(geom.Splat(0.5)), geom.White())

	at := cube.Position()
	bounds := geom.Box{Min: geom.Splat(-0.5), Max: geom.Splat(0.5)}.Transform(cube.Matrix())
	draw.Box(bounds.Center(), bounds.Size(), geom.Identity(), geom.Hex(0xffe040))
	draw.Sphere(geom.V3(-1.7, 0, 1.1), 0.6, geom.Hex(0x40e0ff))
	draw.Capsule(geom.V3(1.6, -0.4, -1), geom.V3(1.6, 0.6, -1), 0.45, geom.Hex(0xff80e0))
	draw.OnTop().Line(at, at.Add(cube.Right()), geom.RGB(1, 0, 0))
	draw.OnTop().Line(at, at.Add(cube.Up()), geom.RGB(0, 1, 0))
	draw.OnTop().Line(at, at.Sub(cube.Forward()), geom.RGB(0, 0.2, 1))
}

func main() {
	err := kodiak.Run(kodiak.Config{Title: "Debug lines"}, func(w *kodiak.World) error {
		cube := w.Spawn("cube")
		cube.Transform().SetRotation(geom.Euler(0.3, 0.2, 0))
		kodiak.Add(cube, kodiak.MeshRenderer{Mesh: w.Assets().Cube()})
		kodiak.Add(cube, Tumble{})
		kodiak.Add(cube, kodiak.Environment{Exposure: -2})
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
