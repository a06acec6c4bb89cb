package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

const quarter = math.Pi / 2

// sample draws random values.
type sample struct{ *rand.Rand }

// forAll checks a property on the same 2,000 samples in every run.
func forAll(t *testing.T, property func(s sample)) {
	t.Helper()
	s := sample{rand.New(rand.NewPCG(1, 2))}
	for i := range 2000 {
		if property(s); t.Failed() {
			t.Fatalf("in sample %d", i)
		}
	}
}

func (s sample) between(lo, hi float32) float32 { return lo + (hi-lo)*s.Float32() }

func (s sample) normal() float32 { return float32(s.NormFloat64()) }

// small returns a number from 1e-8 to 1, with each order of magnitude as likely.
func (s sample) small() float32 { return float32(math.Pow(10, -8*s.Float64())) }

func (s sample) vec() Vec3 { return Vec3{s.normal(), s.normal(), s.normal()} }

func (s sample) unit() Vec3 { return s.vec().Normalize() }

func (s sample) quat() Quat { return Quat{s.normal(), s.normal(), s.normal(), s.normal()}.Normalize() }

// scale is uneven, and mirrors half the time.
func (s sample) scale() Vec3 {
	side := func() float32 { return s.between(0.3, 3) * float32(2*s.IntN(2)-1) }
	return Vec3{side(), side(), side()}
}

func (s sample) affine() Affine { return TRS(s.vec(), s.quat(), s.scale()) }

func numbers(value any) []float32 {
	switch v := value.(type) {
	case float32:
		return []float32{v}
	case Vec2:
		return []float32{v.X, v.Y}
	case Vec3:
		return []float32{v.X, v.Y, v.Z}
	case Quat: // as a matrix, since q and -q are one rotation
		return numbers(TRS(Vec3{}, v, Splat(1)))
	case Color:
		return []float32{v.R, v.G, v.B, v.A}
	case Box:
		return append(numbers(v.Min), numbers(v.Max)...)
	case Affine:
		return v[:]
	case Mat4:
		return v[:]
	}
	panic("not a type of this package")
}

// near fails unless each number is within 5e-5 of the one wanted, or for a large one within that part of it.
func near[T float32 | Vec2 | Vec3 | Quat | Color | Box | Affine | Mat4](t *testing.T, got, want T) {
	t.Helper()
	g := numbers(got)
	for i, w := range numbers(want) {
		if !(math.Abs(float64(g[i]-w)) <= 5e-5*max(1, math.Abs(float64(w)))) {
			t.Errorf("got %v, want %v", got, want)
			return
		}
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
