package alloctest

import "testing"

var kept *int

func TestCountSeesARareAllocation(t *testing.T) {
	frame := 0
	n := Count(func() {
		for range 100 {
			if frame++; frame%100 == 0 {
				kept = new(int)
			}
		}
	})
	if n != 1 || kept == nil {
		t.Errorf("counted %d", n)
	}
}
