package geom

import (
	"math"
	"testing"
)

func TestScalars(t *testing.T) {
	equal(t, V3(Clamp(-1, 0, 2), Clamp(1, 0, 2), Clamp(3, 0, 2)), V3(0, 1, 2))
	equal(t, V3(Lerp(2, 6, 0), Lerp(2, 6, 0.25), Lerp(2, 6, 2)), V3(2, 3, 10))
	equal(t, V3(Abs(-2), Abs(2), Sqrt(9)), V3(2, 2, 3))
	near[float32](t, 90*Degree, quarter)
}

func TestSincosIsExactToFloat32(t *testing.T) {
	forAll(t, func(s sample) {
		for _, angle := range []float32{s.between(-0.6, 0.6), s.between(-100, 100), s.small()} {
			sin, cos := Sincos(angle)
			wantSin, wantCos := math.Sincos(float64(angle))
			if math.Abs(float64(sin)/wantSin-1) > 1.2e-7 || math.Abs(float64(cos)/wantCos-1) > 1.2e-7 {
				t.Errorf("Sincos(%v) = %v, %v; want %v, %v", angle, sin, cos, wantSin, wantCos)
			}
		}
	})
}
