package meshcache

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

func systemStamp(file *os.File) stamp {
	var (
		id    windows.ByHandleFileInformation
		basic struct { // FILE_BASIC_INFO
			created, accessed, written, changed windows.Filetime
			_                                   uint64
		}
	)
	h := windows.Handle(file.Fd())
	size := uint32(unsafe.Sizeof(basic))
	if windows.GetFileInformationByHandle(h, &id) != nil ||
		windows.GetFileInformationByHandleEx(h, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), size) != nil ||
		basic.changed == (windows.Filetime{}) { // FAT keeps no change time
		return stamp{}
	}
	return stamp{
		modified: basic.written.Nanoseconds(),
		changed:  basic.changed.Nanoseconds(),
		inode:    uint64(id.FileIndexHigh)<<32 | uint64(id.FileIndexLow),
	}
}
