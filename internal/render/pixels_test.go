package render

import (
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/gpu/gputest"
	"github.com/kodiak3d/kodiak/opt"
)

var picturesDir = flag.String("pictures", "", "save the last picture of each test in this folder")

var (
	black = geom.RGB(0, 0, 0)
	white = geom.White()
	red   = geom.RGB(1, 0, 0)
	green = geom.RGB(0, 1, 0)
	blue  = geom.RGB(0, 0, 1)
)

func grey(v float32) geom.Color { return geom.RGB(v, v, v) }

func unlit(c geom.Color) gfx.Material { return gfx.Material{Color: opt.Of(c), Unlit: true} }

func newGPURig(t testing.TB) *rig { return newRig(t, gputest.Open(t), Options{}) }

// shot is a captured picture.
type shot struct {
	*image.NRGBA
	t     testing.TB
	slack float32 // of 255, beyond the usual 2
}

// within returns the shot with another tolerance.
func (s shot) within(steps float32) shot {
	s.slack = steps - 2
	return s
}

func (r *rig) shoot() shot {
	r.t.Helper()
	r.draw()
	img, err := r.Capture()
	r.must(err)
	if *picturesDir != "" {
		f, err := os.Create(filepath.Join(*picturesDir, strings.ReplaceAll(r.t.Name(), "/", "-")+".png"))
		r.must(err)
		defer f.Close()
		r.must(png.Encode(f, img))
	}
	return shot{NRGBA: img, t: r.t}
}

// expect checks the pixel at a point, with X and Y from -1 to 1 and Y up, against a linear colour.
func (s shot) expect(what string, x, y float32, want geom.Color) {
	s.t.Helper()
	s.expectPixel(what, int((x+1)/2*float32(s.Rect.Dx())), int((1-y)/2*float32(s.Rect.Dy())), want)
}

func (s shot) expectPixel(what string, x, y int, want geom.Color) {
	s.t.Helper()
	got := s.NRGBAAt(x, y)
	r, g, b := want.SRGB()
	off := geom.V3(float32(got.R), float32(got.G), float32(got.B)).Sub(geom.V3(r, g, b).Scale(255)).Abs()
	if !(max(off.X, off.Y, off.Z) <= 2+s.slack) || got.A != 255 {
		s.t.Errorf("%s: pixel (%d, %d) is %v, want {%.0f %.0f %.0f 255}", what, x, y, got, r*255, g*255, b*255)
	}
}

// count returns the number of pixels that are not black.
func (s shot) count() int {
	n := 0
	for i := 0; i < len(s.Pix); i += 4 {
		if s.Pix[i]|s.Pix[i+1]|s.Pix[i+2] != 0 {
			n++
		}
	}
	return n
}

// difference returns the most by which any channel of two pictures of one size differs.
func (s shot) difference(o shot) (most int) {
	for i, v := range s.Pix {
		most = max(most, int(v)-int(o.Pix[i]), int(o.Pix[i])-int(v))
	}
	return most
}
