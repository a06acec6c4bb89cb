package render

import (
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/gpu/vulkan"
	"github.com/kodiak3d/kodiak/internal/meshgen"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// BenchmarkGPU measures whole frames on the machine's device, without validation.
func BenchmarkGPU(b *testing.B) {
	wall := func(textured bool) func(*rig) {
		return func(r *rig) {
			r.frame.Width, r.frame.Height = 1280, 720
			var textures []scenequeue.ID
			if textured {
				textures = append(textures, r.texture(noise(1024, 1024, 11, false)))
			}
			r.add(r.mesh(square(1)), r.material(gfx.Material{}, textures...), at(0, 0, 0))
		}
	}
	for _, c := range []struct {
		name string
		fill func(*rig)
	}{{"10000 cubes", (*rig).cubes}, {"plain 720p", wall(false)}, {"textured 720p", wall(true)}} {
		b.Run(c.name, func(b *testing.B) {
			device, err := vulkan.Open(gpu.Options{})
			if err != nil {
				b.Fatal(err)
			}
			b.Cleanup(device.Close)
			r := newRig(b, device, Options{})
			r.frame.Lights, r.frame.Environment.Ambient = []scenequeue.Light{sun(geom.V3(1, -2, -1), 2)}, even(grey(0.2))
			c.fill(r)
			r.shoot()
			for range ringSize {
				r.draw()
			}
			for b.Loop() {
				r.draw()
			}
		})
	}
}

func (r *rig) cubes() {
	r.frame.Width, r.frame.Height = 320, 180
	r.frame.Cameras[0].Projection = geom.Perspective(1, 16.0/9, 1000, 0.1)
	cube := meshgen.Cube()
	mesh := r.mesh(&cube)
	for range 8 {
		r.material(gfx.Material{})
	}
	for i := range 10_000 {
		place := geom.V3(float32(i%100)*2-99, float32(i/100)*2-99, -200)
		r.add(mesh, mesh+1+scenequeue.ID(i%8), geom.TRS(place, geom.Euler(0.3, float32(i), 0), geom.Splat(1)))
	}
}
