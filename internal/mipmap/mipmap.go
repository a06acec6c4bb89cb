// Package mipmap turns a texture into the chain of ever smaller pictures that the GPU samples.
package mipmap

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// maxSide is the largest width or height that desktop GPUs all sample.
const maxSide = 16384

// Build checks t and returns it with its mipmaps. The first of them is t.Pix itself, which must not change afterwards.
//
// Each level is the average over the area that its pixels cover. Unless t is Linear, colours are averaged as light
// and in proportion to their opacity, so that what is invisible gives a cut-out no fringe. HDR numbers are limited
// to between 0 and 65504 after they are averaged, and NaN becomes 0. Build may be called from any goroutine.
func Build(t *gfx.Texture) (*scenequeue.Texture, error) {
	if err := check(t); err != nil {
		return nil, err
	}
	out := &scenequeue.Texture{Width: t.Width, Height: t.Height, HDR: len(t.HDR) > 0, Target: t.Target}
	level, light, s := t.Pix, t.HDR, size{t.Width, t.Height}
	if t.Target && len(level) == 0 {
		level = bytes.Repeat([]byte{0, 0, 0, 255}, t.Width*t.Height)
	}
	for {
		if out.HDR {
			level = halfPixels(light)
		}
		out.Mips = append(out.Mips, level)
		if t.NoMipmaps || t.Target || s == (size{1, 1}) {
			return out, nil
		}
		if out.HDR {
			light = shrinkHDR(light, s)
		} else {
			level = shrink(level, s, t.Linear)
		}
		s = s.half()
	}
}

func check(t *gfx.Texture) error {
	const wrongLength = "%s has %d entries, but %dx%d pixels need %d: %s for each"
	pixels := t.Width * t.Height
	switch {
	case t.Width < 1 || t.Height < 1 || t.Width > maxSide || t.Height > maxSide:
		return fmt.Errorf("the size is %dx%d; set Width and Height to between 1 and %d", t.Width, t.Height, maxSide)
	case len(t.Pix) > 0 && len(t.HDR) > 0:
		return errors.New("both Pix and HDR are set; use one of them")
	case t.Target && len(t.HDR) > 0:
		return errors.New("a Target holds the colours of a screen; leave HDR empty")
	case len(t.Pix) == 0 && len(t.HDR) == 0 && !t.Target:
		return errors.New("there are no pixels; set Pix or HDR")
	case len(t.Pix) > 0 && len(t.Pix) != 4*pixels:
		return fmt.Errorf(wrongLength, "Pix", len(t.Pix), t.Width, t.Height, 4*pixels, "red, green, blue and alpha")
	case len(t.HDR) > 0 && len(t.HDR) != 3*pixels:
		return fmt.Errorf(wrongLength, "HDR", len(t.HDR), t.Width, t.Height, 3*pixels, "red, green and blue")
	}
	return nil
}

type size struct{ width, height int }

func (s size) half() size { return size{max(s.width/2, 1), max(s.height/2, 1)} }

// tap is a source pixel's share of a smaller one, along one axis.
type tap struct {
	at     int
	weight float32
}

// taps returns what each pixel covers when a row of n is halved. Where n is odd that is two pixels and a bit,
// so dropping the last one would shift the picture.
func taps(n int) [][]tap {
	if n == 1 {
		return [][]tap{{{0, 1}}}
	}
	half := n / 2
	covered, all := make([][]tap, half), make([]tap, 0, 3*half)
	for i := range covered {
		start := len(all)
		if n%2 == 0 {
			all = append(all, tap{2 * i, 0.5}, tap{2*i + 1, 0.5})
		} else {
			unit := 1 / float32(n)
			all = append(all, tap{2 * i, float32(half-i) * unit}, tap{2*i + 1, float32(half) * unit},
				tap{2*i + 2, float32(i+1) * unit})
		}
		covered[i] = all[start:]
	}
	return covered
}
