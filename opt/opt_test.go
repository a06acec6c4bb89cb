package opt_test

import (
	"fmt"
	"testing"

	"github.com/kodiak3d/kodiak/opt"
)

func TestZeroIsNotUnset(t *testing.T) {
	var unset opt.Value[int]
	if v, ok := unset.Get(); v != 0 || ok {
		t.Errorf("the zero Value gives %v, %v", v, ok)
	}
	for _, want := range []int{0, 7} {
		set := opt.Of(want)
		if v, ok := set.Get(); v != want || !ok || set.Or(3) != want || set == unset {
			t.Errorf("Of(%d) gives %v, %v, and Or gives %v", want, v, ok, set.Or(3))
		}
	}
}

func ExampleValue_Or() {
	var intensity opt.Value[float32]
	fmt.Println(intensity.Or(1))
	intensity = opt.Of[float32](0)
	fmt.Println(intensity.Or(1))
	// Output:
	// 1
	// 0
}
