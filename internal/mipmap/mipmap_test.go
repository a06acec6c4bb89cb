package mipmap

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

func build(t testing.TB, texture gfx.Texture) [][]byte {
	t.Helper()
	out, err := Build(&texture)
	if err != nil {
		t.Fatal(err)
	}
	return out.Mips
}

func TestBuildNamesWhatIsWrong(t *testing.T) {
	for want, texture := range map[string]gfx.Texture{
		"size is 0x0":     {},
		"size is -1x-1":   {Width: -1, Height: -1, Pix: make([]byte, 4)},
		"1 and 16384":     {Width: 16385, Height: 1, Pix: make([]byte, 4*16385)},
		"set Pix or HDR":  {Width: 1, Height: 1},
		"both Pix":        {Width: 1, Height: 1, Pix: make([]byte, 4), HDR: make([]float32, 3)},
		"Pix has 12":      {Width: 2, Height: 2, Pix: make([]byte, 12)},
		"pixels need 12:": {Width: 2, Height: 2, HDR: make([]float32, 16)},
	} {
		if _, err := Build(&texture); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestChainShape(t *testing.T) {
	texture := gfx.Texture{Width: 11, Height: 2, Pix: make([]byte, 88)}
	mips := build(t, texture)
	var pixels []int
	for _, m := range mips {
		pixels = append(pixels, len(m)/4)
	}
	if !slices.Equal(pixels, []int{22, 5, 2, 1}) || &mips[0][0] != &texture.Pix[0] {
		t.Errorf("levels of %v pixels, or the first is a copy", pixels)
	}
	texture.NoMipmaps = true
	if n := len(build(t, texture)); n != 1 {
		t.Errorf("%d levels with NoMipmaps", n)
	}
}

func TestKnownAverages(t *testing.T) {
	for _, c := range []struct {
		name      string
		linear    bool
		pix, want []byte
	}{
		{"light", false, []byte{0, 0, 0, 255, 255, 255, 255, 255}, []byte{188, 188, 188, 255}},
		{"numbers", true, []byte{0, 0, 10, 0, 254, 100, 20, 254}, []byte{127, 50, 15, 127}},
		{"cut-out", false, []byte{0, 0, 0, 0, 40, 200, 9, 254}, []byte{40, 200, 9, 127}},
		{"invisible", false, []byte{40, 200, 9, 0, 40, 200, 9, 0}, []byte{40, 200, 9, 0}},
		{"odd", true, []byte{0, 0, 0, 0, 0, 0, 0, 0, 255, 30, 3, 255}, []byte{85, 10, 1, 85}},
	} {
		for height := 1; height <= 3; height++ {
			mips := build(t, gfx.Texture{Width: len(c.pix) / 4, Height: height, Pix: bytes.Repeat(c.pix, height),
				Linear: c.linear})
			if !bytes.Equal(mips[1], c.want) {
				t.Errorf("%s, %d high: got %v, want %v", c.name, height, mips[1], c.want)
			}
		}
	}
}

func TestAFlatColorStaysExact(t *testing.T) {
	for v := range 256 {
		pixel := []byte{byte(v), byte(255 - v), byte(v / 2), byte(v)}
		for _, linear := range []bool{false, true} {
			mips := build(t, gfx.Texture{Width: 14, Height: 12, Pix: bytes.Repeat(pixel, 14*12), Linear: linear})
			if last := mips[len(mips)-1]; !bytes.Equal(last, pixel) {
				t.Fatalf("%v became %v", pixel, last)
			}
		}
	}
}

// plainPixel averages the rectangle of a picture that pixel x, y of the next level covers.
func plainPixel(pix []byte, s size, x, y int, linear bool) (mean [4]float64) {
	overlap := func(from, to, n int) float64 {
		scale := float64(n) / float64(max(n/2, 1))
		return max(0, min(float64(from+1), float64(to+1)*scale)-max(float64(from), float64(to)*scale)) / scale
	}
	var total float64
	for i := range s.width * s.height {
		p, weight := pix[4*i:], overlap(i%s.width, x, s.width)*overlap(i/s.width, y, s.height)
		mean[3] += weight * float64(p[3])
		c := geom.RGB(float32(p[0])/255, float32(p[1])/255, float32(p[2])/255)
		if !linear {
			c, weight = geom.SRGB(c.R, c.G, c.B), weight*(float64(p[3])+1e-12)
		}
		mean[0], mean[1], mean[2] = mean[0]+weight*float64(c.R), mean[1]+weight*float64(c.G), mean[2]+weight*float64(c.B)
		total += weight
	}
	r, g, b := float32(mean[0]/total), float32(mean[1]/total), float32(mean[2]/total)
	if !linear {
		r, g, b = geom.RGB(r, g, b).SRGB()
	}
	return [4]float64{255 * float64(r), 255 * float64(g), 255 * float64(b), mean[3]}
}

func TestShrinkMatchesThePlainVersion(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for round := range 200 {
		s, linear := size{1 + rng.IntN(10), 1 + rng.IntN(10)}, round%2 == 0
		pix := make([]byte, 4*s.width*s.height)
		for i := range pix {
			if pix[i] = byte(rng.Uint32()); i%4 == 3 && round%3 != 0 {
				pix[i] = 255 * byte(min(rng.IntN(1+round%7), 1))
			}
		}
		for i, got := range shrink(pix, s, linear) {
			x, y := i/4%s.half().width, i/4/s.half().width
			if want := plainPixel(pix, s, x, y, linear)[i%4]; math.Abs(float64(got)-want) > 0.65 {
				t.Fatalf("%v, linear %v: byte %d is %d, want %.2f", s, linear, i, got, want)
			}
		}
	}
}

func fromHalf(h uint64) float32 {
	if h < 0x400 {
		return float32(h) * 0x1p-24
	}
	return float32(math.Ldexp(float64(h&0x3ff|0x400), int(h>>10)-25))
}

func TestHalfRoundsToNearestEven(t *testing.T) {
	for h := range uint64(0x7bff) {
		middle := (fromHalf(h) + fromHalf(h+1)) / 2
		got := [...]uint64{half(fromHalf(h)), half(math.Nextafter32(middle, 0)), half(middle),
			half(math.Nextafter32(middle, 1e9))}
		if want := [...]uint64{h, h, h + h&1, h + 1}; got != want {
			t.Fatalf("around %v got %x, want %x", middle, got, want)
		}
	}
}

func TestHDRIsLimitedAndAveraged(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	mips := build(t, gfx.Texture{Width: 3, Height: 1, HDR: []float32{nan, inf, -5, 3, 1e9, 0, 6, 65504, 0.75}})
	for level, want := range [][]float32{{0, 65504, 0, 1, 3, 65504, 0, 1, 6, 65504, 0.75, 1}, {3, 65504, 0.25, 1}} {
		var got []float32
		for p := range slices.Chunk(mips[level], 2) {
			got = append(got, fromHalf(uint64(binary.LittleEndian.Uint16(p))))
		}
		if !slices.Equal(got, want) {
			t.Errorf("level %d is %v, want %v", level, got, want)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	pix := make([]byte, 4*2048*2048)
	for i := range pix {
		pix[i] = byte(i*i>>7) | byte(255*(i%4/3))
	}
	for name, texture := range map[string]gfx.Texture{
		"color":   {Width: 2048, Height: 2048, Pix: pix},
		"numbers": {Width: 2048, Height: 2048, Pix: pix, Linear: true},
		"odd":     {Width: 2047, Height: 2047, Pix: pix[:4*2047*2047]},
		"hdr":     {Width: 2048, Height: 1024, HDR: slices.Repeat([]float32{0.5, 2, 90}, 2048*1024)},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				build(b, texture)
			}
		})
	}
}
