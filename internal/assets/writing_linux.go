package assets

import (
	"errors"

	"golang.org/x/sys/unix"
)

// openForWriting reports whether some process has the file open for writing, which is when Linux refuses a read
// lease on it. It is false if that can't be told.
func openForWriting(file string) bool {
	fd, err := unix.Open(file, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer unix.Close(fd) // which ends the lease
	_, err = unix.FcntlInt(uintptr(fd), unix.F_SETLEASE, unix.F_RDLCK)
	return errors.Is(err, unix.EAGAIN)
}
