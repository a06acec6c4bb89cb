//go:build unix

package meshcache

import (
	"os"

	"golang.org/x/sys/unix"
)

func systemStamp(file *os.File) stamp {
	var st unix.Stat_t
	if unix.Fstat(int(file.Fd()), &st) != nil {
		return stamp{}
	}
	return stamp{modified: st.Mtim.Nano(), changed: st.Ctim.Nano(), inode: st.Ino}
}
