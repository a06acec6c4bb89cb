// Package vk binds the part of Vulkan that the engine uses, without cgo. To use more, add its C names to wanted.txt
// and run go generate.
//
// Commands keep their C parameters, less the allocator and the instance or device that their table stands for.
// Whatever a command is given a pointer to, directly or through other structs, is moved to the heap by the compiler
// and kept alive for the call. So any Go value may be passed, and a call allocates nothing if its arguments are on
// the heap already.
package vk

//go:generate go run ./gen

import (
	"sync"

	"github.com/ebitengine/purego"
)

// layers keeps all other calls out while an instance or a device is made or destroyed. Validation layers up to 2024
// then change a process-wide map that each of their calls reads without a lock.
var layers sync.RWMutex

// access is how a call holds layers.
type access bool

const (
	shared    access = false
	exclusive access = true
)

// arguments lends call a slice on the heap: purego.SyscallN makes its own escape.
var arguments = sync.Pool{New: func() any { return new([8]uintptr) }}

// call runs a C function. One that takes fewer arguments ignores the rest on every 64-bit system.
//
//go:uintptrescapes
func call(a access, fn, a0, a1, a2, a3, a4, a5, a6, a7 uintptr) uintptr {
	if a == exclusive {
		layers.Lock()
		defer layers.Unlock()
	} else {
		layers.RLock()
		defer layers.RUnlock()
	}
	args := arguments.Get().(*[8]uintptr)
	*args = [8]uintptr{a0, a1, a2, a3, a4, a5, a6, a7}
	result, _, _ := purego.SyscallN(fn, args[:]...)
	arguments.Put(args)
	return result
}

// Foreign runs f, in which another library calls Vulkan, under the same protection as the calls made here.
// It must not call this package.
func Foreign(f func()) {
	layers.RLock()
	defer layers.RUnlock()
	f()
}
