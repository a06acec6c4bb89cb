// Command materials shows metal and plastic from smooth to rough, on a floor with a colour map and a normal map.
// It has no Light and no Environment, so this is the default look.
package main

import (
	"log"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/opt"
)

func main() {
	if err := kodiak.Run(kodiak.Config{Title: "Materials"}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(w *kodiak.World) error {
	for i := range 6 {
		x, roughness := 1.25*float32(i)-3.1, opt.Of(0.05+0.16*float32(i))
		ball(w, geom.V3(x, 0.5, -1), gfx.Material{Color: opt.Of(geom.Hex(0xffd37a)), Metallic: 1, Roughness: roughness})
		ball(w, geom.V3(x, 0.5, 1.2), gfx.Material{Color: opt.Of(geom.HSV(float32(i)/7, 0.75, 0.85)), Roughness: roughness})
	}
	color, normals := tile()
	repeat := opt.Of(geom.V2(40, 40))
	floor := w.Spawn("floor")
	floor.Transform().SetLocalScale(geom.Splat(5))
	kodiak.Add(floor, kodiak.MeshRenderer{Mesh: w.Assets().Plane(), Material: asset.New(w.Assets(), gfx.Material{
		ColorMap:  gfx.Map{Texture: asset.New(w.Assets(), color), Scale: repeat},
		NormalMap: gfx.Map{Texture: asset.New(w.Assets(), normals), Scale: repeat},
		Roughness: opt.Of[float32](0.45),
	})})

	camera := w.Spawn("camera")
	camera.Transform().SetPosition(geom.V3(3, 3, 7))
	camera.Transform().SetRotation(geom.Euler(-19*geom.Degree, 21*geom.Degree, 0))
	kodiak.Add(camera, kodiak.Camera{FOV: 34 * geom.Degree})
	return nil
}

func ball(w *kodiak.World, at geom.Vec3, m gfx.Material) {
	o := w.Spawn("ball")
	o.Transform().SetPosition(at)
	kodiak.Add(o, kodiak.MeshRenderer{Mesh: w.Assets().Sphere(), Material: asset.New(w.Assets(), m)})
}

// tile returns the maps of a stone with bevelled edges.
func tile() (color, normals gfx.Texture) {
	const side, bevel = 128, 5
	color, normals = gfx.Texture{Width: side, Height: side}, gfx.Texture{Width: side, Height: side, Linear: true}
	slope := func(at int) uint8 { return uint8(128 + 70*(at/(side-bevel)-(side-1-at)/(side-bevel))) }
	for y := range side {
		for x := range side {
			grey := uint8(150)
			if min(x, y, side-1-x, side-1-y) == 0 {
				grey = 70
			}
			color.Pix = append(color.Pix, grey, grey-4, grey-10, 255)
			normals.Pix = append(normals.Pix, slope(x), slope(side-1-y), 235, 255)
		}
	}
	return color, normals
}
