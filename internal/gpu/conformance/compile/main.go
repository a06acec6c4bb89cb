// Command compile turns the GLSL in ./shaders into SPIR-V, unless the hash beside it shows that it is current.
// Versions of the compiler differ in their output, so compiling every time would change the files for no reason.
package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const hashFile = "shaders/sha256.txt"

func main() {
	log.SetFlags(0)
	if recorded, err := os.ReadFile(hashFile); err == nil && strings.TrimSpace(string(recorded)) == hash() {
		return
	}
	for _, source := range glob("*.vert", "*.frag") {
		if out, err := exec.Command("glslangValidator", "-V", source, "-o", source+".spv").CombinedOutput(); err != nil {
			log.Fatalf("compiling %s with glslangValidator (from glslang-tools): %v\n%s", source, err, out)
		}
	}
	if err := os.WriteFile(hashFile, []byte(hash()+"\n"), 0o644); err != nil {
		log.Fatal(err)
	}
}

func glob(patterns ...string) (names []string) {
	for _, pattern := range patterns {
		found, _ := filepath.Glob(filepath.Join("shaders", pattern)) // fails only on a bad pattern
		names = append(names, found...)
	}
	return names
}

// hash covers the sources, whatever their line ends, and the compiled files.
func hash() string {
	sum := sha256.New()
	for _, name := range glob("*.glsl", "*.vert", "*.frag", "*.spv") {
		data, err := os.ReadFile(name)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Fprintf(sum, "%s\n%s\n", filepath.Base(name), bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}
