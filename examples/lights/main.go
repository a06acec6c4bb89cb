// Command lights has two hundred glowing lamps at night, and a spot light and a point light that cast shadows.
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
func (s *Spin) Update(dt float32) { s.Transform().RotateY(dt / 8) }

func main() {
	if err := kodiak.Run(kodiak.Config{Title: "Lights"}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(w *kodiak.World) error {
	a := w.Assets()
	floor := w.Spawn("floor")
	floor.Transform().SetLocalScale(geom.Splat(100))
	kodiak.Add(floor, kodiak.MeshRenderer{Mesh: a.Plane()})
	for i := range 7 {
		pillar := w.Spawn("pillar")
		pillar.Transform().SetPosition(geom.Euler(0, float32(i)*0.9, 0).Rotate(geom.V3(0, 1, 2.6)))
		pillar.Transform().SetLocalScale(geom.V3(0.5, 2, 0.5))
		kodiak.Add(pillar, kodiak.MeshRenderer{Mesh: a.Cube()})
	}

	// An unlit colour that is brighter than white blooms.
	glow := asset.New(a, gfx.Material{Unlit: true})
	lamp := func(parent kodiak.Object, at geom.Vec3, color geom.Color, light kodiak.Light) kodiak.Transform {
		o := parent.Spawn("lamp")
		o.Transform().SetLocalPosition(at)
		o.Transform().SetLocalScale(geom.Splat(0.14))
		light.Color = opt.Of(color)
		kodiak.Add(o, light)
		kodiak.Add(o, kodiak.MeshRenderer{Mesh: a.Sphere(), Material: glow, Tint: opt.Of(color.Scale(20)), NoShadow: true})
		return o.Transform()
	}
	wheel := w.Spawn("wheel")
	kodiak.Add(wheel, Spin{})
	small := kodiak.Light{Kind: gfx.PointLight, Intensity: opt.Of[float32](1), Range: 2.5}
	for i := range 200 {
		at := geom.Euler(0, float32(i)*2.4, 0).Rotate(geom.V3(0, 0.5, 2*geom.Sqrt(float32(i+16))))
		lamp(wheel, at, geom.HSV(float32(i)/13, 0.8, 1), small)
	}
	lamp(wheel, geom.V3(0, 1.5, 0), geom.Hex(0xffc080), kodiak.Light{Kind: gfx.PointLight, Range: 9, Shadows: opt.Of(true)})
	spot := kodiak.Light{
		Kind: gfx.SpotLight, Intensity: opt.Of[float32](70), OuterAngle: opt.Of[float32](0.5), Shadows: opt.Of(true),
	}
	lamp(wheel, geom.V3(-6, 5, 3), geom.Hex(0xa0c8ff), spot).SetRotation(geom.LookRotation(geom.V3(5, -5, -1), geom.Up()))

	camera := w.Spawn("camera")
	camera.Transform().SetPosition(geom.V3(0, 7, 12))
	camera.Transform().RotateX(-27 * geom.Degree)
	kodiak.Add(camera, kodiak.Camera{FOV: 48 * geom.Degree})
	kodiak.Add(camera, kodiak.Environment{SkyIntensity: opt.Of[float32](0.04)})
	return nil
}
