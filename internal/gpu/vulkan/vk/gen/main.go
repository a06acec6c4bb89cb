// Command gen writes the Vulkan binding from the registry and a list of wanted names.
//
// Only listed names are written, under the spelling that the list gives them, so the output does not depend on the
// registry's version.
package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
)

const systemRegistry = "/usr/share/vulkan/registry/vk.xml"

func main() {
	registry := flag.String("registry", systemRegistry, "the Vulkan registry, from libvulkan-dev")
	flag.Parse()
	if err := run(*registry); err != nil {
		fmt.Fprintln(os.Stderr, "gen:", err)
		os.Exit(1)
	}
}

func run(registryPath string) error {
	b, err := load(registryPath, "wanted.txt")
	if err != nil {
		return err
	}
	files, err := b.files()
	if err != nil {
		return err
	}
	for name, source := range files {
		if err := os.WriteFile(name, source, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func load(registryPath, wantedPath string) (*binding, error) {
	data, err := os.ReadFile(registryPath)
	if err != nil {
		return nil, fmt.Errorf("%w (on Debian and Ubuntu, install libvulkan-dev)", err)
	}
	reg, err := parseRegistry(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", registryPath, err)
	}
	list, err := os.ReadFile(wantedPath)
	if err != nil {
		return nil, err
	}
	var wanted []string
	for line := range strings.Lines(string(list)) {
		line, _, _ = strings.Cut(line, "#")
		wanted = append(wanted, strings.Fields(line)...)
	}
	return newBinding(reg, wanted), nil
}
