package render

import (
	"fmt"
	"hash/crc32"
	"slices"
	"testing"
	"time"

	"github.com/kodiak3d/kodiak/internal/gpu"
)

// fakeDevice is a GPU that runs a submission only when its fence is waited for or passed by the test, which is as
// late as a real one may. It fails the test when a rule of package gpu is broken.
type fakeDevice struct {
	t      testing.TB
	info   gpu.Info
	memory gpu.Memory

	submitted, finished gpu.Fence
	inFlight            []*fakeList
	recording           *fakeList
	acquired            bool
	waits               []gpu.Fence
	frames              [][]fakeDraw // the draws of each forward pass that has run
	presented           int
	passes              []string // that have been recorded

	calls    []string       // the calls that could have failed
	fault    func() error   // decides whether the last of calls fails
	capacity int64          // bytes of memory, if not 0
	noImage  bool           // the window is minimised
	mute     bool           // lists record nothing, and nothing is noted
	made     map[string]int // how many buffers were made, by name
}

func newFakeDevice(t testing.TB) *fakeDevice {
	return &fakeDevice{t: t, info: gpu.Info{MaxTextureSize: 4096, MaxStorageBuffer: 128 << 20}, made: map[string]int{}}
}

// fakeObject is a resource of any kind.
type fakeObject struct {
	device    *fakeDevice
	name      string
	size      int
	destroyed bool
	lastUse   gpu.Fence

	heap     gpu.Heap
	data     []byte
	texture  gpu.TextureDesc
	mips     [][]byte
	sampler  gpu.SamplerDesc
	bindings []gpu.Binding
	pipeline gpu.PipelineDesc
}

func (o *fakeObject) Size() int             { return o.size }
func (o *fakeObject) Desc() gpu.TextureDesc { return o.texture }

func (o *fakeObject) Bytes() []byte {
	if o.heap == gpu.DeviceLocal {
		return nil
	}
	return o.data
}

func (o *fakeObject) Destroy() {
	if o.destroyed {
		o.device.t.Errorf("%s was destroyed twice", o.name)
	}
	if o.lastUse > o.device.finished {
		o.device.t.Errorf("%s was destroyed at fence %d, but is used until %d", o.name, o.device.finished, o.lastUse)
	}
	o.destroyed = true
	o.device.memory.Resources--
	o.device.memory.Used -= int64(o.size)
}

func (d *fakeDevice) call(name string) error {
	if d.mute {
		return nil
	}
	if d.calls = append(d.calls, name); d.fault != nil {
		return d.fault()
	}
	return nil
}

func (d *fakeDevice) make(call string, o fakeObject) (*fakeObject, error) {
	if err := d.call(call); err != nil {
		return nil, err
	}
	if d.capacity > 0 && d.memory.Used+int64(o.size) > d.capacity {
		return nil, gpu.ErrOutOfMemory
	}
	o.device, o.name = d, call+" "+o.name
	d.memory.Resources++
	d.memory.Used += int64(o.size)
	return &o, nil
}

func (d *fakeDevice) Info() gpu.Info     { return d.info }
func (d *fakeDevice) Memory() gpu.Memory { return d.memory }

func (d *fakeDevice) NewBuffer(desc gpu.BufferDesc) (gpu.Buffer, error) {
	if desc.Size <= 0 {
		d.t.Errorf("buffer %s has %d bytes", desc.Name, desc.Size)
	}
	d.made[desc.Name]++
	data := make([]byte, desc.Size)
	return d.make("NewBuffer", fakeObject{name: desc.Name, size: desc.Size, heap: desc.Heap, data: data})
}

func (d *fakeDevice) NewTexture(desc gpu.TextureDesc) (gpu.Texture, error) {
	o := fakeObject{name: desc.Name, texture: desc}
	if desc.Format == depthFormat || desc.Target && desc.Format == hdrFormat { // never copied
		o.size = desc.Width * desc.Height * desc.Format.PixelSize()
		return d.make("NewTexture", o)
	}
	for mip := range max(desc.Mips, 1) {
		o.mips = append(o.mips, make([]byte, max(desc.Width>>mip, 1)*max(desc.Height>>mip, 1)*desc.Format.PixelSize()))
		o.size += len(o.mips[mip])
	}
	return d.make("NewTexture", o)
}

func (d *fakeDevice) NewSampler(desc gpu.SamplerDesc) (gpu.Sampler, error) {
	return d.make("NewSampler", fakeObject{sampler: desc})
}

func (d *fakeDevice) NewLayout(...gpu.BindingKind) (gpu.Layout, error) {
	return d.make("NewLayout", fakeObject{})
}

func (d *fakeDevice) NewGroup(_ gpu.Layout, bindings ...gpu.Binding) (gpu.Group, error) {
	for _, b := range bindings {
		if b.Offset%gpu.BindingAlignment != 0 || b.Buffer != nil && b.Offset+b.Size > b.Buffer.Size() {
			d.t.Errorf("a binding of %d bytes at %d is misaligned or too long", b.Size, b.Offset)
		}
	}
	return d.make("NewGroup", fakeObject{bindings: slices.Clone(bindings)})
}

func (d *fakeDevice) NewPipeline(desc gpu.PipelineDesc) (gpu.Pipeline, error) {
	return d.make("NewPipeline", fakeObject{name: desc.Name, pipeline: desc})
}

func (d *fakeDevice) NewCommands() (gpu.Commands, error) {
	o, err := d.make("NewCommands", fakeObject{})
	return &fakeList{fakeObject: o}, err
}

func (d *fakeDevice) NewSwapchain() (gpu.Swapchain, error) {
	o, err := d.make("NewSwapchain", fakeObject{texture: gpu.TextureDesc{Format: gpu.BGRA8SRGB}})
	return &fakeSwapchain{o}, err
}

func (d *fakeDevice) Submit(list gpu.Commands, present gpu.Swapchain) (gpu.Fence, error) {
	l := list.(*fakeList)
	if d.recording != l || l.inPass || d.acquired != (present != nil) {
		d.t.Error("a list was submitted out of turn, within a pass, or without the image that was acquired")
	}
	d.recording, d.acquired = nil, false
	if err := d.call("Submit"); err != nil {
		return 0, err
	}
	d.submitted++
	l.lastUse = d.submitted
	for o := range l.uses {
		if o.destroyed {
			d.t.Errorf("a list was submitted that uses %s, which is destroyed", o.name)
		}
		if o.lastUse = d.submitted; o.heap == gpu.Upload {
			l.uses[o] = crc32.ChecksumIEEE(o.data)
		}
	}
	if present != nil {
		present.(*fakeSwapchain).lastUse = d.submitted
		d.presented++
	}
	d.inFlight = append(d.inFlight, l)
	return d.submitted, nil
}

func (d *fakeDevice) Finished() (gpu.Fence, error) { return d.finished, d.call("Finished") }

func (d *fakeDevice) Wait(fence gpu.Fence) error {
	if fence > d.submitted {
		d.t.Fatalf("waiting for fence %d would hang: the last is %d", fence, d.submitted)
	}
	if !d.mute {
		d.waits = append(d.waits, fence)
	}
	d.pass(fence) // a wait that fails stands for a GPU that has stopped, and so uses nothing any more
	return d.call("Wait")
}

// pass runs the submissions up to a fence.
func (d *fakeDevice) pass(fence gpu.Fence) {
	for ; d.finished < fence; d.finished++ {
		l := d.inFlight[0]
		for o, submitted := range l.uses {
			if o.heap == gpu.Upload && submitted != crc32.ChecksumIEEE(o.data) {
				d.t.Errorf("%s was rewritten before fence %d", o.name, l.lastUse)
			}
		}
		for _, op := range l.ops {
			op()
		}
		d.inFlight = slices.Delete(d.inFlight, 0, 1)
	}
}

func (d *fakeDevice) Close() {
	if d.memory != (gpu.Memory{}) {
		d.t.Errorf("leaked %+v", d.memory)
	}
}

type fakeSwapchain struct{ *fakeObject }

func (s *fakeSwapchain) Format() gpu.Format { return gpu.BGRA8SRGB }

func (s *fakeSwapchain) Acquire(_, _ int, _ bool) (gpu.Texture, error) {
	if err := s.device.call("Acquire"); err != nil {
		return nil, err
	}
	if s.device.noImage {
		return nil, fmt.Errorf("minimised: %w", gpu.ErrNoImage)
	}
	s.device.acquired = true
	return s.fakeObject, nil
}

// Timestamps says that each pass took as many milliseconds as its fence's number.
func (l *fakeList) Timestamps(dst []time.Duration) []time.Duration {
	if l.lastUse > l.device.finished {
		l.device.t.Error("timestamps were read before their fence")
	}
	for i := range l.stamps {
		dst = append(dst, time.Duration(i)*time.Duration(l.lastUse)*time.Millisecond)
	}
	return dst
}
