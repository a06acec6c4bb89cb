// Command lod draws a field of cones with fewer sides the smaller they look. Each level has a colour of its own.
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

// Walk moves its object to and fro.
type Walk struct{ kodiak.Component }

// Update runs once a frame.
func (w *Walk) Update(float32) {
	_, cos := geom.Sincos(float32(w.World().Time().Elapsed()) / 4)
	w.Transform().SetPosition(geom.V3(1.5, 4, 20*cos-14))
}

func main() {
	if err := kodiak.Run(kodiak.Config{Title: "Levels of detail"}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(w *kodiak.World) error {
	levels := []kodiak.LOD{
		{Mesh: cone(w, 48, 0x3c9a4c), MinSize: 0.17},
		{Mesh: cone(w, 8, 0xd8b43c), MinSize: 0.08},
		{Mesh: cone(w, 3, 0xd0583c), MinSize: 0.03},
	}
	for i := range 1600 {
		tree := w.Spawn("tree")
		tree.Transform().SetPosition(geom.V3(3*float32(i%40-20), 0, -3*float32(i/40)))
		kodiak.Add(tree, kodiak.LODRenderer{Levels: levels})
	}
	ground := w.Spawn("ground")
	ground.Transform().SetLocalScale(geom.Splat(200))
	kodiak.Add(ground, kodiak.MeshRenderer{Mesh: w.Assets().Plane(), Tint: opt.Of(geom.Hex(0xc0b8a8))})

	camera := w.Spawn("camera")
	camera.Transform().RotateX(-16 * geom.Degree)
	kodiak.Add(camera, kodiak.Camera{FOV: 50 * geom.Degree})
	kodiak.Add(camera, Walk{})
	return nil
}

func cone(w *kodiak.World, sides int, color uint32) asset.Handle[gfx.Mesh] {
	var m gfx.Mesh
	rim := func(i int) geom.Vec3 {
		return geom.Euler(0, 2*math.Pi*float32(i)/float32(sides), 0).Rotate(geom.V3(0.7, 0, 0))
	}
	for i := range sides {
		m.Positions = append(m.Positions, rim(i), rim(i+1), geom.V3(0, 1.8, 0))
	}
	m.Parts = []gfx.Part{{Count: 3 * sides, Material: asset.New(w.Assets(), gfx.Material{Color: opt.Of(geom.Hex(color))})}}
	return asset.New(w.Assets(), m)
}
