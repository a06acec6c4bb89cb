// Package alloctest counts the allocations of steady work.
package alloctest

import "testing"

// Count returns how often f allocates. Give it many frames' work: unlike a mean over single frames, which is rounded
// down, that shows an allocation in every fortieth.
//
// It is the least of a few tries, since the runtime allocates by itself now and then: for its timers, its waiting
// goroutines, and the caches of type assertions, which it fills at random. What f does shows in every try.
func Count(f func()) int {
	least := testing.AllocsPerRun(1, f)
	for try := 1; try < 6 && least > 0; try++ {
		least = min(least, testing.AllocsPerRun(1, f))
	}
	return int(least)
}
