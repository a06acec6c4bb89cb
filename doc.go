// Package kodiak is a 3D game engine. A game is a Go program that spawns objects and gives them components, which
// are plain structs:
//
//	type Spin struct {
//		kodiak.Component
//		Speed float32 // radians per second
//	}
//
//	func (s *Spin) Update(dt float32) { s.Transform().RotateY(s.Speed * dt) }
//
//	func main() {
//		err := kodiak.Run(kodiak.Config{Title: "Cube"}, func(w *kodiak.World) error {
//			cube := w.Spawn("cube")
//			kodiak.Add(cube, kodiak.MeshRenderer{Mesh: w.Assets().Cube()})
//			kodiak.Add(cube, Spin{Speed: 1})
//			return nil
//		})
//		if err != nil {
//			log.Fatal(err)
//		}
//	}
//
// All of a game's code runs on the game thread, so it needs no locks. Nothing in this package may be called from
// another goroutine, except [World.Post], [Object.Post], [World.Quit] and [World.Assets].
//
// Misuse by the programmer panics, with the object's name and the cure. Bad data returns an error.
//
// Space is right-handed with +Y up; cameras and lights look down -Z. Lengths are metres, angles are radians,
// times are seconds and colours are linear.
package kodiak
