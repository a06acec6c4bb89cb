package vk

import (
	"fmt"

	"golang.org/x/sys/windows"
)

// LibraryNames lists the files that may hold Vulkan on this system, the best first.
func LibraryNames() []string { return []string{"vulkan-1.dll"} }

// OpenLibrary loads a library for good, and returns the address of its vkGetInstanceProcAddr.
func OpenLibrary(name string) (uintptr, error) {
	// Beside the program or in System32, and never in the working directory.
	library, err := windows.LoadLibraryEx(name, 0, windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return windows.GetProcAddress(library, "vkGetInstanceProcAddr")
}
