// Package prefault makes fresh memory ready to be written. A large load spends a third of its time, and a cached one
// most of it, on page faults; asking for many pages at once takes about half as long.
package prefault

import "unsafe"

// Slice asks the system to map the pages of s, which is about to be filled, and returns s. It changes no content.
func Slice[T any](s []T) []T {
	const least = 16 << 10 // for fewer bytes the call costs more than it saves
	if size := uintptr(len(s)) * unsafe.Sizeof(s[0]); size >= least {
		populate(unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), size))
	}
	return s
}
