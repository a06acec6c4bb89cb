// Package vulkan implements the gpu interface on Vulkan 1.3.
package vulkan

import (
	"cmp"
	"log/slog"
	"sync"
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/gpu/vulkan/vk"
)

var apiVersion = vk.MakeVersion(1, 3)

// Open opens the best GPU that has Vulkan 1.3 and can present to the surface, or else a software device. If there is
// none, the error says what to install. Any number of devices may be open at once.
func Open(options gpu.Options) (gpu.Device, error) {
	entry, err := systemLibrary()
	if err != nil {
		return nil, err
	}
	d, err := open(entry, options)
	if err != nil {
		return nil, err
	}
	return d, nil
}

var systemLibrary = sync.OnceValues(func() (uintptr, error) { return openLibrary(vk.LibraryNames()) })

// openLibrary returns vkGetInstanceProcAddr from the first library that loads.
func openLibrary(names []string) (uintptr, error) {
	if unsafe.Sizeof(uintptr(0)) < 8 {
		return 0, errNot64Bit
	}
	var first error
	for _, name := range names {
		entry, err := vk.OpenLibrary(name)
		if err == nil {
			return entry, nil
		}
		first = cmp.Or(first, err)
	}
	return 0, unavailable("Vulkan is not installed (%v)", first)
}

func open(getInstanceProcAddr uintptr, options gpu.Options) (*device, error) {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	d := &device{log: options.Log}
	if err := d.init(vk.NewGlobalTable(getInstanceProcAddr), options); err != nil {
		d.Close()
		return nil, err
	}
	d.log.Debug("opened a Vulkan device", "name", d.info.Name, "driver", d.info.Driver)
	return d, nil
}
