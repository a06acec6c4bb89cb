//go:build !windows

package vk

import (
	"runtime"

	"github.com/ebitengine/purego"
)

// LibraryNames lists the files that may hold Vulkan on this system, the best first.
func LibraryNames() []string {
	if runtime.GOOS != "darwin" {
		return []string{"libvulkan.so.1", "libvulkan.so"}
	}
	var names []string
	for _, file := range []string{"libvulkan.1.dylib", "libMoltenVK.dylib"} {
		for _, dir := range []string{"", "@executable_path/../Frameworks/", "/usr/local/lib/", "/opt/homebrew/lib/"} {
			names = append(names, dir+file)
		}
	}
	return names
}

// OpenLibrary loads a library for good, and returns the address of its vkGetInstanceProcAddr.
func OpenLibrary(name string) (uintptr, error) {
	library, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return 0, err
	}
	return purego.Dlsym(library, "vkGetInstanceProcAddr")
}
