package meshcache

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// prefault maps b's whole pages in one call. Faulting them in one by one costs more than all the rest of a hit.
func prefault(b []byte) {
	page := uintptr(os.Getpagesize())
	if skip := -uintptr(unsafe.Pointer(unsafe.SliceData(b))) % page; uintptr(len(b)) >= skip+4*page {
		_ = unix.Madvise(b[skip:], unix.MADV_POPULATE_WRITE) // only a hint, and unknown before Linux 5.14
	}
}
