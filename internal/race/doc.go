// Package race tells tests that count allocations whether the race detector, which allocates, is on.
package race
