package vk

import (
	"fmt"
	"unsafe"
)

// String returns the result's C name.
func (r Result) String() string {
	if name, ok := resultNames[r]; ok {
		return name
	}
	return fmt.Sprintf("VkResult %d", int32(r))
}

// Version is a packed version of Vulkan. Later ones are greater.
type Version uint32

// MakeVersion packs a version.
func MakeVersion(major, minor int) Version { return Version(major<<22 | minor<<12) }

// String returns major.minor.patch.
func (v Version) String() string {
	return fmt.Sprintf("%d.%d.%d", uint32(v>>22&0x7f), uint32(v>>12&0x3ff), uint32(v&0xfff))
}

// Bool converts to Vulkan's boolean.
func Bool(b bool) Bool32 {
	if b {
		return True
	}
	return 0
}

// CString returns a copy of s that ends in a zero byte.
func CString(s string) *byte { return &append([]byte(s), 0)[0] }

// CStrings returns an array of C strings.
func CStrings(list []string) **byte {
	pointers := make([]*byte, len(list))
	for i, s := range list {
		pointers[i] = CString(s)
	}
	return unsafe.SliceData(pointers)
}

// GoString copies a C string, which may be nil.
func GoString(p *byte) string {
	n := 0
	for p != nil && *(*byte)(unsafe.Add(unsafe.Pointer(p), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(p, n))
}

// Enumerate runs a command that is called once for a count and again for the items.
func Enumerate[T any](command func(count *uint32, items *T) Result) ([]T, Result) {
	for {
		var count uint32
		if r := command(&count, nil); r != Success || count == 0 {
			return nil, r
		}
		items := make([]T, count)
		if r := command(&count, &items[0]); r != Incomplete {
			return items[:count], r
		}
	}
}
