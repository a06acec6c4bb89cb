// Command sky lights a world with a panorama and nothing else. A game would load one:
//
//	Panorama: asset.Load[gfx.Texture](w.Assets(), "dusk.hdr")
package main

import (
	"log"
	"math"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/opt"
)

// Turn turns the sky.
type Turn struct{ kodiak.Component }

// Update runs once a frame.
func (t *Turn) Update(dt float32) { kodiak.Get[kodiak.Environment](t.Object()).SkyRotation += dt / 5 }

func main() {
	if err := kodiak.Run(kodiak.Config{Title: "Sky"}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(w *kodiak.World) error {
	for i, m := range []gfx.Material{
		{Metallic: 1, Roughness: opt.Of[float32](0)},
		{Metallic: 1, Roughness: opt.Of[float32](0.35), Color: opt.Of(geom.Hex(0xfac0a0))},
		{Roughness: opt.Of[float32](1)},
	} {
		ball := w.Spawn("ball")
		ball.Transform().SetPosition(geom.V3(1.2*float32(i-1), 0, -3))
		kodiak.Add(ball, kodiak.MeshRenderer{Mesh: w.Assets().Sphere(), Material: asset.New(w.Assets(), m)})
	}
	camera := w.Spawn("camera")
	kodiak.Add(camera, kodiak.Camera{FOV: 45 * geom.Degree})
	kodiak.Add(camera, kodiak.Environment{Panorama: asset.New(w.Assets(), dusk())})
	kodiak.Add(camera, Turn{})
	return nil
}

// dusk returns a panorama of hills under a low sun.
func dusk() gfx.Texture {
	t := gfx.Texture{Width: 1024, Height: 512}
	sun := geom.V3(-0.8, 0.25, 0.55).Normalize()
	for y := range t.Height {
		for x := range t.Width {
			around, up := 2*math.Pi*float32(x)/float32(t.Width), math.Pi*(0.5-float32(y)/float32(t.Height))
			d := geom.Euler(up, math.Pi/2-around, 0).Rotate(geom.Forward())
			c := geom.RGB(1.2, 0.55, 0.25).Lerp(geom.RGB(0.1, 0.2, 0.6), geom.Sqrt(geom.Clamp(1.5*d.Y, 0, 1)))
			wide, _ := geom.Sincos(5 * around)
			fine, _ := geom.Sincos(17 * around)
			hill := geom.Clamp((0.03+0.03*wide+0.012*fine-d.Y)*100, 0, 1)
			if c = c.Lerp(geom.RGB(0.16, 0.11, 0.14).Scale(1+0.7*d.Y), hill); d.Dist(sun) < 0.06 {
				c = geom.RGB(220, 140, 70)
			}
			t.HDR = append(t.HDR, c.R, c.G, c.B)
		}
	}
	return t
}
