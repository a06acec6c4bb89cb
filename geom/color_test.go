package geom

import "testing"

func TestSRGB(t *testing.T) {
	near(t, Hex(0xff8005), Color{1, 0.2158605, 0.0015176, 1})
	equal(t, Hex(0xffffff), White())
	equal(t, V3(RGB(-1, 1, 7).SRGB()), V3(0, 1, 1))
	for level := range 256 {
		v := float32(level) / 255
		near(t, V3(SRGB(v, 1-v, v/2).SRGB()), V3(v, 1-v, v/2))
	}
}

func TestHSV(t *testing.T) {
	for i, rgb := range []uint32{0xff0000, 0xffff00, 0x00ff00, 0x00ffff, 0x0000ff, 0xff00ff} {
		for _, turns := range []float32{-2, 0, 1} {
			near(t, HSV(turns+float32(i)/6, 1, 1), Hex(rgb))
		}
	}
	near(t, HSV(210.0/360, 2.0/3, 0.6), Hex(0x336699))
	near(t, HSV(0.4, 0, 0.2), Hex(0x333333))
}

func TestColorArithmetic(t *testing.T) {
	c := Color{1, 2, 4, 0.5}
	equal(t, c.Mul(c), Color{1, 4, 16, 0.25})
	equal(t, c.Scale(2), Color{2, 4, 8, 0.5})
	equal(t, c.WithAlpha(0), Color{1, 2, 4, 0})
	equal(t, c.Lerp(White(), 0.5), Color{1, 1.5, 2.5, 0.75})
}
