package vulkan

import (
	"sync"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/gpu/vulkan/vk"
)

// driverCall is a Vulkan command on its way to the real loader.
type driverCall struct {
	name string
	args [8]uintptr
	real uintptr
}

func (c *driverCall) forward() uintptr {
	result, _, _ := purego.SyscallN(c.real, c.args[:]...)
	return result
}

func argument[T any](c *driverCall, i int) *T { return *(**T)(unsafe.Pointer(&c.args[i])) }

func returning(r vk.Result) uintptr { return uintptr(r) }

// shim stands between the back end and the loader, so that a test can watch calls and change their results. It serves
// one device at a time, from one goroutine.
var shim struct {
	hook      func(*driverCall) uintptr // nil forwards everything
	real      map[string]uintptr
	callbacks map[string]uintptr
}

var shimEntry = sync.OnceValues(func() (uintptr, error) {
	shim.real, shim.callbacks = map[string]uintptr{}, map[string]uintptr{}
	entry, err := systemLibrary()
	return wrap("vkGetInstanceProcAddr", entry), err
})

func wrap(name string, address uintptr) uintptr {
	if address == 0 {
		return 0
	}
	shim.real[name] = address
	if shim.callbacks[name] == 0 {
		shim.callbacks[name] = purego.NewCallback(func(a0, a1, a2, a3, a4, a5, a6, a7 uintptr) uintptr {
			c := &driverCall{name, [8]uintptr{a0, a1, a2, a3, a4, a5, a6, a7}, shim.real[name]}
			switch {
			case name == "vkGetInstanceProcAddr" || name == "vkGetDeviceProcAddr":
				return wrap(vk.GoString(argument[byte](c, 1)), c.forward())
			case shim.hook != nil:
				return shim.hook(c)
			}
			return c.forward()
		})
	}
	return shim.callbacks[name]
}

// setHook lasts until the test ends, or the next setHook.
func setHook(t *testing.T, hook func(*driverCall) uintptr) {
	shim.hook = hook
	t.Cleanup(func() { shim.hook = nil })
}

// tryShimmed opens a validating device behind the shim.
func tryShimmed(t *testing.T, surface gpu.Surface) (*device, error) {
	entry, err := shimEntry()
	if err != nil {
		t.Fatal(err)
	}
	return open(entry, gpu.Options{Surface: surface, Report: func(message string) { t.Error(message) }})
}

func openShimmed(t *testing.T, surface gpu.Surface) *device {
	d, err := tryShimmed(t, surface)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d
}
