package geom

import "math"

// Color is linear light with straight (not premultiplied) opacity. Values above 1 are brighter than white.
// Colours from a colour picker are sRGB: pass them through [SRGB] or [Hex].
type Color struct{ R, G, B, A float32 }

// White returns opaque white.
func White() Color { return Color{1, 1, 1, 1} }

// RGB returns an opaque colour from linear values.
func RGB(r, g, b float32) Color { return Color{r, g, b, 1} }

// SRGB returns an opaque colour from sRGB values between 0 and 1.
func SRGB(r, g, b float32) Color { return Color{toLinear(r), toLinear(g), toLinear(b), 1} }

// Hex returns an opaque colour from sRGB written as 0xRRGGBB.
func Hex(rgb uint32) Color {
	return SRGB(float32(rgb>>16&0xff)/255, float32(rgb>>8&0xff)/255, float32(rgb&0xff)/255)
}

// HSV returns an opaque colour from the hue, saturation and value of its sRGB form, each from 0 to 1.
// The hue wraps around.
func HSV(hue, saturation, value float32) Color {
	channel := func(peak float32) float32 {
		turn := float64(hue - peak)
		away := float32(math.Abs(turn - math.Round(turn)))
		return value * (1 - saturation*Clamp(6*away-1, 0, 1))
	}
	return SRGB(channel(0), channel(1.0/3), channel(2.0/3))
}

// SRGB returns c's sRGB values, limited to between 0 and 1.
func (c Color) SRGB() (r, g, b float32) { return toSRGB(c.R), toSRGB(c.G), toSRGB(c.B) }

// Mul multiplies channel by channel, opacity too.
func (c Color) Mul(o Color) Color { return Color{c.R * o.R, c.G * o.G, c.B * o.B, c.A * o.A} }

// Scale returns c made s times as bright, with the same opacity.
func (c Color) Scale(s float32) Color { return Color{c.R * s, c.G * s, c.B * s, c.A} }

// WithAlpha returns c with another opacity.
func (c Color) WithAlpha(a float32) Color { return Color{c.R, c.G, c.B, a} }

// Lerp returns c at t = 0 and o at t = 1.
func (c Color) Lerp(o Color, t float32) Color {
	return Color{Lerp(c.R, o.R, t), Lerp(c.G, o.G, t), Lerp(c.B, o.B, t), Lerp(c.A, o.A, t)}
}

func toLinear(v float32) float32 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return float32(math.Pow((float64(v)+0.055)/1.055, 2.4))
}

func toSRGB(v float32) float32 {
	if v = Clamp(v, 0, 1); v <= 0.0031308 {
		return v * 12.92
	}
	return float32(1.055*math.Pow(float64(v), 1/2.4) - 0.055)
}
