// Command shadows turns the sun around a ring of pillars, in a light fog.
package main

import (
	"log"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/opt"
)

// Day turns the sun.
type Day struct{ kodiak.Component }

// Update runs once a frame.
func (d *Day) Update(dt float32) {
	d.Transform().SetRotation(geom.Euler(0, dt/10, 0).Mul(d.Transform().Rotation()))
}

func main() {
	if err := kodiak.Run(kodiak.Config{Title: "Shadows"}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(w *kodiak.World) error {
	shape := func(mesh asset.Handle[gfx.Mesh], color uint32, at, size geom.Vec3) kodiak.Transform {
		o := w.Spawn("shape")
		o.Transform().SetPosition(at)
		o.Transform().SetLocalScale(size)
		kodiak.Add(o, kodiak.MeshRenderer{Mesh: mesh, Tint: opt.Of(geom.Hex(color))})
		return o.Transform()
	}
	a := w.Assets()
	shape(a.Plane(), 0x86a85c, geom.Vec3{}, geom.Splat(200))
	shape(a.Cylinder(), 0xe4d8c2, geom.Vec3{}, geom.V3(15, 0.2, 15))
	shape(a.Sphere(), 0xe2503c, geom.V3(0, 1.4, 0), geom.Splat(2.4))
	for i := range 10 {
		turn := geom.Euler(0, float32(i)*36*geom.Degree, 0)
		at := turn.Rotate(geom.V3(0, 2.2, 6))
		shape(a.Cylinder(), 0xfff6e6, at, geom.V3(0.7, 2, 0.7))
		shape(a.Cube(), 0xfff6e6, at.Add(geom.V3(0, 2.2, 0)), geom.V3(2.2, 0.4, 1.1)).SetRotation(turn)
	}
	for i := range 60 {
		at := geom.Euler(0, float32(i)*2.4, 0).Rotate(geom.V3(0, 0, 22+2*float32(i)))
		shape(a.Cube(), 0xb9b2a6, at, geom.V3(2, 3+float32(i*7%11), 2).Scale(1+float32(i)/50)).RotateY(float32(i))
	}

	sun := w.Spawn("sun")
	sun.Transform().SetRotation(geom.Euler(-30*geom.Degree, -75*geom.Degree, 0))
	kodiak.Add(sun, kodiak.Light{Color: opt.Of(geom.Hex(0xffeed5)), Intensity: opt.Of[float32](3.5)})
	kodiak.Add(sun, Day{})
	kodiak.Add(sun, kodiak.Environment{Fog: kodiak.Fog{Start: 20, Density: 0.006}})

	camera := w.Spawn("camera")
	camera.Transform().SetPosition(geom.V3(3, 5.5, 16))
	camera.Transform().SetRotation(geom.Euler(-9*geom.Degree, 6*geom.Degree, 0))
	kodiak.Add(camera, kodiak.Camera{FOV: 50 * geom.Degree})
	return nil
}
