package render

import (
	"slices"
	"testing"
	"time"

	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/alloctest"
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/race"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

func TestTheCPURunsExactlyOneFrameAhead(t *testing.T) {
	r, d := newFakeRig(t, Options{})
	r.add(r.mesh(square(1)), r.material(gfx.Material{}), at(0, 0, 0))
	var fences []gpu.Fence
	for n := range 10 {
		d.waits = nil
		stats := r.draw()
		fences = append(fences, d.submitted)
		var want []gpu.Fence
		var wantTime time.Duration
		if n >= 2 {
			want, wantTime = fences[n-2:n-1], time.Duration(fences[n-2])*time.Millisecond
		}
		if !slices.Equal(d.waits, want) || stats.GPU != (PassTimes{ScenePass: wantTime}) {
			t.Fatalf("frame %d waited for %v and reports %v, want %v and %v", n, d.waits, stats.GPU, want, wantTime)
		}
	}
	d.pass(d.submitted)
	if got, want := r.draw().GPU[ScenePass], time.Duration(fences[9])*time.Millisecond; got != want {
		t.Errorf("with the GPU idle its time is %v, want the last frame's, %v", got, want)
	}
	if n := d.made["transforms"]; n != 3 {
		t.Errorf("there are %d transform buffers, want 3", n)
	}
}

// The fake device runs each frame as late as it may, so a frame that shared anything with a later one would show.
func TestFramesInFlightKeepTheirOwnData(t *testing.T) {
	r, d := newFakeRig(t, Options{Present: true})
	mesh, material := r.mesh(square(1)), r.material(gfx.Material{})
	var want [][]scenequeue.Instance
	for n := range 12 {
		r.removeItems()
		for i := range 1 + n*n*40 { // outgrows the buffers several times
			r.add(mesh, material, at(float32(n), float32(i), 0))
		}
		r.frame.Width += n % 2
		r.frame.Environment.Exposure++
		r.draw()
		want = append(want, slices.Clone(r.frame.Instances))
	}
	r.must(r.Idle())
	for n := range want {
		if len(d.frames[n]) != 1 || !slices.Equal(d.frames[n][0].instances, want[n]) {
			t.Errorf("frame %d did not draw its own instances in one draw", n)
		}
	}
}

func TestAMinimisedWindowSkipsFramesButNotUploadsOrFrees(t *testing.T) {
	r, d := newFakeRig(t, Options{Present: true})
	mesh := r.mesh(square(1))
	r.add(mesh, r.material(gfx.Material{}), at(0, 0, 0))
	r.draw()
	d.noImage = true
	buffer := r.resources.get(mesh).mesh.buffer.(*fakeObject)
	r.put(scenequeue.Upload{ID: mesh, Mesh: square(2)})
	for range 5 {
		if stats := r.draw(); !stats.Skipped || stats.Draws != 0 {
			t.Fatalf("got %+v, want a skipped frame", stats)
		}
		d.pass(d.submitted)
	}
	if !buffer.destroyed {
		t.Error("the replaced mesh was kept")
	}
	d.noImage = false
	if stats := r.draw(); stats.Skipped || stats.Draws != 1 || d.presented != 2 {
		t.Errorf("got %+v and %d presents, want one draw and 2", stats, d.presented)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	r, d := newFakeRig(t, Options{Present: true})
	r.crowd()
	r.must(r.Idle())
	d.mute = true
	r.expectNoAllocation()
}

// crowd fills the frame with a little of everything.
func (r *rig) crowd() {
	mesh := r.mesh(square(0.01))
	var materials []scenequeue.ID
	for i := range 200 {
		materials = append(materials, r.material(gfx.Material{Alpha: gfx.AlphaMode(i % 3)}))
	}
	for i := range 600 {
		r.add(mesh, materials[i%len(materials)], at(0, 0, float32(i%7)))
	}
	second := flatCamera()
	second.Viewport.X = 0.5
	r.frame.Cameras = append(r.frame.Cameras, second)
	r.turnEverythingOn()
}

func (r *rig) expectNoAllocation() {
	for range ringSize {
		r.draw()
	}
	allocations := alloctest.Count(func() {
		for range 6 {
			r.draw()
			r.must(r.Flush())
		}
	})
	if allocations != 0 {
		r.t.Errorf("6 frames allocated %v times", allocations)
	}
}
