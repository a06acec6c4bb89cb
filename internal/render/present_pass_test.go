package render

import (
	"bytes"
	"testing"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/gpu/gputest"
)

// screen is a real device whose swapchain is one texture that can be read back.
type screen struct {
	gpu.Device
	image target
}

func (s *screen) NewSwapchain() (gpu.Swapchain, error)          { return s, nil }
func (s *screen) Format() gpu.Format                            { return colorFormat }
func (s *screen) Acquire(_, _ int, _ bool) (gpu.Texture, error) { return s.image.texture, nil }
func (s *screen) Destroy()                                      {}
func (s *screen) Submit(l gpu.Commands, _ gpu.Swapchain) (gpu.Fence, error) {
	return s.Device.Submit(l, nil)
}

func TestThePresentedImageIsThePicture(t *testing.T) {
	s := &screen{Device: gputest.Open(t)}
	r := newRig(t, s, Options{Present: true})
	defer s.image.release(&r.timeline)
	presented := func() shot {
		img, err := s.image.read(s, &r.timeline)
		r.must(err)
		return shot{NRGBA: img, t: t}
	}
	r.frame.Cameras[0].Background = grey(0.2)
	r.add(r.mesh(square(0.5)), r.material(unlit(red)), at(-0.5, 0.5, 0))

	r.must(s.image.resize(&r.catalog, "screen", colorFormat, 64, 64))
	if want := r.shoot(); !bytes.Equal(presented().Pix, want.Pix) {
		t.Error("the image differs from a picture of its own size")
	}
	r.frame.Width, r.frame.Height = 100, 30
	r.draw()
	stretched := presented()
	stretched.expectPixel("top left", 0, 0, red)
	stretched.expectPixel("before the middle", 29, 29, red)
	stretched.expectPixel("right of the middle", 34, 29, grey(0.2))
	stretched.expectPixel("below the middle", 29, 34, grey(0.2))
}
