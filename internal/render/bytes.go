package render

import "unsafe"

func alignUp(n, alignment int) int { return (n + alignment - 1) / alignment * alignment }

// asBytes returns the memory of a slice whose elements hold no pointers.
func asBytes[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])))
}

// bytesOf returns the memory of a value that holds no pointers.
func bytesOf[T any](v *T) []byte { return asBytes(unsafe.Slice(v, 1)) }

// viewAs returns mapped memory as a slice of a type that holds no pointers.
func viewAs[T any](b []byte) []T {
	var element T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/int(unsafe.Sizeof(element)))
}
