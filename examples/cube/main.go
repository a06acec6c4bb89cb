// Command cube is the smallest game: one object, with a mesh and a component that turns it.
package main

import (
	"log"

	"github.com/kodiak3d/kodiak"
)

// Spin turns its object.
type Spin struct {
	kodiak.Component
	Speed float32 // radians per second
}

// Update runs once a frame.
func (s *Spin) Update(dt float32) { s.Transform().RotateY(s.Speed * dt) }

func main() {
	err := kodiak.Run(kodiak.Config{Title: "Cube"}, func(w *kodiak.World) error {
		cube := w.Spawn("cube")
		kodiak.Add(cube, kodiak.MeshRenderer{Mesh: w.Assets().Cube()})
		kodiak.Add(cube, Spin{Speed: 1})
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
