// Command monitor has a camera that draws into a texture, which a screen in the world shows.
package main

import (
	"log"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/opt"
)

// Spin turns its object.
type Spin struct{ kodiak.Component }

// Update runs once a frame.
func (s *Spin) Update(dt float32) { s.Transform().RotateY(dt) }

func main() {
	if err := kodiak.Run(kodiak.Config{Title: "Monitor"}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(w *kodiak.World) error {
	a := w.Assets()
	shape := func(at, size geom.Vec3, r kodiak.MeshRenderer) kodiak.Object {
		o := w.Spawn("shape")
		o.Transform().SetPosition(at)
		o.Transform().SetLocalScale(size)
		kodiak.Add(o, r)
		return o
	}
	shape(geom.Vec3{}, geom.Splat(100), kodiak.MeshRenderer{Mesh: a.Plane(), Tint: opt.Of(geom.Hex(0xb8b0a4))})
	cube := shape(geom.V3(-1.8, 0.5, 1), geom.Splat(1), kodiak.MeshRenderer{Mesh: a.Cube(), Tint: opt.Of(geom.Hex(0xf06030))})
	kodiak.Add(cube, Spin{})

	feed := asset.New(a, gfx.Texture{Width: 640, Height: 360, Target: true})
	watcher := w.Spawn("watcher")
	watcher.Transform().SetPosition(geom.V3(-4, 2, 3.5))
	watcher.Transform().SetRotation(geom.Euler(-15*geom.Degree, -45*geom.Degree, 0))
	kodiak.Add(watcher, kodiak.Camera{Target: feed, FOV: 45 * geom.Degree})

	screen := asset.New(a, gfx.Material{Unlit: true, ColorMap: gfx.Map{Texture: feed}})
	shape(geom.V3(1, 1.25, 0.06), geom.V3(4, 2.25, 1), kodiak.MeshRenderer{Mesh: a.Quad(), Material: screen})
	shape(geom.V3(1, 1.25, 0), geom.V3(4.25, 2.5, 0.1), kodiak.MeshRenderer{Mesh: a.Cube(), Tint: opt.Of(geom.Hex(0x404448))})

	camera := w.Spawn("camera")
	camera.Transform().SetPosition(geom.V3(0, 1.6, 6))
	camera.Transform().RotateX(-4 * geom.Degree)
	kodiak.Add(camera, kodiak.Camera{FOV: 40 * geom.Degree})
	return nil
}
