package pose

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/kodiak3d/kodiak/geom"
)

type dice struct{ *rand.Rand }

func (d dice) vec() geom.Vec3 {
	return geom.V3(d.Float32(), d.Float32(), d.Float32()).Scale(2).Sub(geom.Splat(1))
}

func (d dice) quat(most float32) geom.Quat { return geom.AxisAngle(d.vec(), most*d.Float32()) }

func (d dice) locals(n int) (locals []Local) {
	for range n {
		locals = append(locals, Local{Rotation: d.quat(12), Position: d.vec(), Scale: d.vec().Scale(1.5)})
	}
	return locals
}

func numbersOf[T any](list ...T) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(&list[0])), len(list)*int(unsafe.Sizeof(list[0]))/4)
}

func same[T any](t *testing.T, what string, got, want []T) {
	t.Helper()
	for i, w := range numbersOf(want...) {
		if g := numbersOf(got...)[i]; !(geom.Abs(g-w) <= 5e-6*max(1, geom.Abs(w))) {
			t.Fatalf("%s: number %d is %v, want %v", what, i, g, w)
		}
	}
}

func TestKernelsAgreeWithPlainGo(t *testing.T) {
	const n = 60
	d := dice{rand.New(rand.NewPCG(1, 2))}
	got, other := d.locals(n), d.locals(n)
	want := slices.Clone(got)
	blend(got, other, 0.3)
	blendGo(want, other, 0.3)
	same(t, "blend", got, want)

	var lanes []lane
	for i := range uintptr(n) {
		lanes = append(lanes, lane{&numbersOf(d.vec(), d.vec(), d.vec())[0], i*localSize + fieldOffsets[i%2*2]})
	}
	lerp(&got[0], lanes, 1, 0.6)
	lerpGo(&want[0], lanes, 1, 0.6)
	same(t, "lerp", got, want)

	var parents, slots []int32
	var cells []cell
	for i := range n {
		parents, slots = append(parents, int32(d.IntN(i+1)-1)), append(slots, int32(d.IntN(n)))
		cells = append(cells, cell{center: d.vec(), joint: uint32(d.IntN(n)), half: d.vec().Abs()})
	}
	matrices, plain := make([]geom.Affine, n), make([]geom.Affine, n)
	chain(matrices, got, parents)
	chainGo(plain, got, parents)
	same(t, "chain", matrices, plain)

	joints := make([]geom.Affine, n)
	bind(joints, matrices, slots, matrices)
	bindGo(plain, matrices, slots, matrices)
	same(t, "bind", joints, plain)

	for i := range n {
		some := cells[i:min(i+3, n)]
		same(t, "enclose", []geom.Box{enclose(joints, some, 0.25)}, []geom.Box{encloseGo(joints, some, 0.25)})
	}
}

func TestTheSeriesIsASlerp(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(3, 4))}
	for range 200 {
		var lanes []lane
		got, want, share := make([]Local, 20), make([]Local, 20), d.Float32()
		for i := range got {
			p := d.quat(12)
			q := p.Mul(d.quat(1.2)) // some are too far apart for the series
			if i%3 == 0 {
				q = weigh(&q, &q, -1, 0)
			}
			lanes = append(lanes, lane{&numbersOf(geom.Quat{}, p, q)[0], uintptr(i) * localSize})
			want[i].Rotation = p.Slerp(q, share)
		}
		slerpLanes(got, lanes, 1, share)
		same(t, "slerp", got, want)

		s := series{{0.3, 0.7}, {-0.1, -0.12}, {0.03, 0.04}, {-0.01, -0.02}}
		if a, b := slerpNear(&got[0], lanes, 1, &s), slerpNearGo(&want[0], lanes, 1, &s); a != b {
			t.Fatalf("it stopped at lane %d, and plain Go at %d", a, b)
		}
		same(t, "slerpNear", got, want)
	}
}
