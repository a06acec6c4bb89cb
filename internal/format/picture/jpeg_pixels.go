package picture

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/kodiak3d/kodiak/gfx"
)

// texture turns the coefficients of all scans into pixels.
func (f *jpegFile) texture() (gfx.Texture, error) {
	if f.planes == nil || slices.ContainsFunc(f.planes, func(p jpegPlane) bool { return p.blocks == nil }) {
		return gfx.Texture{}, fmt.Errorf("%w: it ends before its pixels", errDamagedJPEG)
	}
	t := newTexture(f.width, f.height)
	for i := range f.planes {
		p := &f.planes[i]
		samples := channel{p.samples(), p.width, p.height, 1, 8 * p.stride}
		samples.stretch(channelOf(&t, i), float32(p.across)/float32(f.across), float32(p.down)/float32(f.down))
		p.blocks = nil
	}
	ycc := f.isYCC()
	for pix := t.Pix; len(pix) >= 4; pix = pix[4:] {
		p := (*[4]byte)(pix)
		if ycc {
			p[0], p[1], p[2] = color.YCbCrToRGB(p[0], p[1], p[2])
		}
		switch len(f.planes) {
		case 1:
			p[1], p[2] = p[0], p[0]
		case 4:
			f.fromInks(p)
		}
		p[3] = 255
	}
	return t, nil
}

func (f *jpegFile) isYCC() bool {
	switch p := f.planes; {
	case len(p) == 1:
		return false
	case len(p) == 4 || f.adobe && !f.jfif:
		return f.adobeYCC
	default:
		return f.jfif || string([]byte{p[0].id, p[1].id, p[2].id}) != "RGB"
	}
}

// fromInks converts CMYK. Adobe's files hold how much ink is absent, except in the channels that went through YCbCr.
func (f *jpegFile) fromInks(p *[4]byte) {
	if !f.adobe {
		p[3] = ^p[3]
	}
	for i, v := range p[:3] {
		if !f.adobe || f.adobeYCC {
			v = ^v
		}
		p[i] = byte((int(v)*int(p[3]) + 127) / 255)
	}
}

// samples returns the plane in rows of 8*stride.
func (p *jpegPlane) samples() []byte {
	out := make([]byte, 64*len(p.blocks))
	for n := range p.blocks {
		// The inverse cosine transform, along the rows and then down the columns.
		var rows [8][8]float32
		height := 0
		for i, coefficient := range &p.blocks[n] {
			if coefficient != 0 {
				u, v := zigzag[i]%8, zigzag[i]/8
				addWave(&rows[v], u, float32(coefficient)*float32(p.steps[i]))
				height = max(height, v+1)
			}
		}
		for x := range 8 {
			var column [8]float32
			for v := range height {
				addWave(&column, v, rows[v][x])
			}
			for y, value := range column {
				out[(n/p.stride*8+y)*8*p.stride+n%p.stride*8+x] = byte(min(max(value+128.5, 0), 255))
			}
		}
	}
	return out
}

func addWave(to *[8]float32, frequency int, strength float32) {
	for i, value := range &waves[frequency] {
		to[i] += strength * value
	}
}

var waves = func() (waves [8][8]float32) {
	for i := range 8 {
		waves[0][i] = math.Sqrt2 / 4
		for frequency := 1; frequency < 8; frequency++ {
			waves[frequency][i] = float32(math.Cos(float64((2*i+1)*frequency)*math.Pi/16) / 2)
		}
	}
	return waves
}()

// zigzag gives the place in its block of each coefficient: they run to and fro along the diagonals.
var zigzag = func() (places []int) {
	for diagonal := range 15 {
		for step := max(diagonal-7, 0); step <= min(diagonal, 7); step++ {
			x, y := step, diagonal-step
			if diagonal%2 == 1 {
				x, y = y, x
			}
			places = append(places, 8*y+x)
		}
	}
	return places
}()
