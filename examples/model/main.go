// Command model loads a model in the background, and stands it in water whose mesh the game makes anew in each frame.
package main

import (
	"embed"
	"log"
	"math"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/opt"
)

//go:embed hut.obj hut.mtl
var files embed.FS

// Ripples keeps a mesh moving.
type Ripples struct {
	kodiak.Component
	mesh  asset.Handle[gfx.Mesh]
	phase float32
}

// Update runs once a frame.
func (r *Ripples) Update(dt float32) {
	r.phase += 3 * dt
	if err := asset.Replace(r.mesh, water(r.phase)); err != nil {
		log.Print(err)
	}
}

// water returns a square of 4 m with rings on it. The engine makes its normals.
func water(phase float32) (mesh gfx.Mesh) {
	const side = 65 // vertices
	for i := range uint32(side * side) {
		p := geom.V3(float32(i%side)/16-2, 0, float32(i/side)/16-2)
		p.Y = 0.1 + 0.05*float32(math.Sin(float64(9*p.Len()-phase)))
		mesh.Positions = append(mesh.Positions, p)
		if i%side > 0 && i/side > 0 {
			mesh.Indices = append(mesh.Indices, i, i-side, i-1, i-1, i-side, i-side-1)
		}
	}
	return mesh
}

func main() {
	err := kodiak.Run(kodiak.Config{Title: "Model", Assets: files}, func(w *kodiak.World) error {
		w.SpawnModel(asset.Load[gfx.Model](w.Assets(), "hut.obj")) // returns at once; the hut appears when it is whole

		mesh := asset.New(w.Assets(), water(0))
		blue := asset.New(w.Assets(), gfx.Material{Color: opt.Of(geom.RGB(0.1, 0.35, 0.7))})
		pond := w.Spawn("pond")
		kodiak.Add(pond, kodiak.MeshRenderer{Mesh: mesh, Material: blue})
		kodiak.Add(pond, Ripples{mesh: mesh})
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
