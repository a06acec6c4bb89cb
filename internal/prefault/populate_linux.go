package prefault

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

func populate(b []byte) {
	if skip := -uintptr(unsafe.Pointer(&b[0])) % uintptr(os.Getpagesize()); skip < uintptr(len(b)) {
		_ = unix.Madvise(b[skip:], unix.MADV_POPULATE_WRITE) // only a hint, and unknown before Linux 5.14
	}
}
