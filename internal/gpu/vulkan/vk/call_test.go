package vk

import (
	"runtime"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/kodiak3d/kodiak/internal/race"
)

//go:noinline
func useStack(depth int) byte {
	var frame [1024]byte
	if depth > 0 {
		frame[depth] = useStack(depth - 1)
	}
	return frame[depth]
}

func TestArgumentsSurviveAMovingStack(t *testing.T) {
	var table DeviceTable
	table.vkCreateShaderModule = purego.NewCallback(func(_, info, _, module uintptr) uintptr {
		useStack(500) // a callback runs on its caller's stack, which now has to move
		runtime.GC()
		**(**uint64)(unsafe.Pointer(&module)) = uint64(*(*(**ShaderModuleCreateInfo)(unsafe.Pointer(&info))).Code)
		result := ErrorDeviceLost
		return uintptr(uint32(result))
	})
	code, module := uint32(42), ShaderModule(0)
	if r := table.CreateShaderModule(&ShaderModuleCreateInfo{Code: &code}, &module); r != ErrorDeviceLost || module != 42 {
		t.Errorf("got %v and %d, want VK_ERROR_DEVICE_LOST and 42", r, module)
	}
}

func system(t testing.TB) *GlobalTable {
	for _, name := range LibraryNames() {
		if entry, err := OpenLibrary(name); err == nil {
			return NewGlobalTable(entry)
		}
	}
	t.Fatal("Vulkan is not installed")
	return nil
}

func TestACallAllocatesNothing(t *testing.T) {
	table, version := system(t), new(uint32)
	if n := testing.AllocsPerRun(100, func() { table.EnumerateInstanceVersion(version) }); n != 0 && !race.Enabled {
		t.Errorf("a call allocates %v times", n)
	}
	if Version(*version) < MakeVersion(1, 1) {
		t.Errorf("the loader's version is %v", Version(*version))
	}
}
