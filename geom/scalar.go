// Package geom holds the engine's maths: float32 values whose methods never change their receiver.
//
// Space is right-handed with +Y up; cameras and lights look down -Z. Lengths are metres, angles are radians and
// colours are linear.
package geom

import "math"

// Degree is one degree in radians: 45 * geom.Degree.
const Degree = math.Pi / 180

// Clamp returns v limited to the range from lo to hi.
func Clamp(v, lo, hi float32) float32 { return min(max(v, lo), hi) }

// Lerp returns a at t = 0 and b at t = 1, and goes on in a line beyond them.
func Lerp(a, b, t float32) float32 { return a + (b-a)*t }

// Abs returns v without its sign.
func Abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// Sqrt returns the square root of v.
func Sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// Sincos returns the sine and cosine of an angle. It is fastest for the small angles of one frame's turn.
func Sincos(radians float32) (sin, cos float32) {
	if x := radians * radians; x < 0.25 {
		// Below half a radian these terms of the Taylor series are exact to float32.
		return radians + radians*x*(-1.0/6+x*(1.0/120+x*(-1.0/5040))),
			1 + x*(-0.5+x*(1.0/24+x*(-1.0/720+x*(1.0/40320))))
	}
	s, c := math.Sincos(float64(radians))
	return float32(s), float32(c)
}

func atan2(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

func finite(v float32) bool { return Abs(v) <= math.MaxFloat32 }
