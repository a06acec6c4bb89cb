package render

import (
	"sync/atomic"
	"testing"

	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/gpu/gputest"
	"github.com/kodiak3d/kodiak/opt"
)

// slowCompiler holds up the next pipeline after it has been armed.
type slowCompiler struct {
	gpu.Device
	armed         atomic.Bool
	began, finish chan struct{}
}

func (d *slowCompiler) NewPipeline(desc gpu.PipelineDesc) (gpu.Pipeline, error) {
	if d.armed.Swap(false) {
		close(d.began)
		<-d.finish
	}
	return d.Device.NewPipeline(desc)
}

func TestFramesGoOnWhileANewMaterialCompiles(t *testing.T) {
	device := &slowCompiler{Device: gputest.Open(t), began: make(chan struct{}), finish: make(chan struct{})}
	r := newRig(t, device, Options{CompileInBackground: true})
	mesh := r.mesh(square(0.25))
	r.add(mesh, r.material(gfx.Material{Color: opt.Of(red), Unlit: true}), at(-0.5, 0, 0))
	r.shoot()
	r.catalog.compiler.running.Wait()

	device.armed.Store(true)
	second := r.material(gfx.Material{Color: opt.Of(green), Unlit: true, DoubleSided: true})
	<-device.began
	r.shoot().expect("while it compiles", -0.5, 0, red)
	close(device.finish)
	r.add(mesh, second, at(0.5, 0, 0))
	r.shoot().expect("afterwards", 0.5, 0, green)

	// What is made and never drawn with is freed too, or the device fails the test.
	r.material(gfx.Material{Alpha: gfx.AlphaBlend})
	r.catalog.compiler.running.Wait()
}
