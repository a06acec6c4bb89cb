// Compile turns the GLSL stages in a folder into SPIR-V in its subfolder spirv, with glslangValidator.
//
// A stage that has a line such as
//
//	// Variants: TEXTURED,TEXTURED+BUMPED ALPHA
//
// is compiled once for each way of taking at most one choice from each word, with those macros defined, into files
// such as forward-textured-alpha.frag.spv.
//
// Versions of that compiler differ in their output, so a file is compiled only when the hashes recorded in
// spirv/hashes.txt show that it, its sources or its options have changed.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: compile FOLDER")
	}
	if err := update(os.Args[1]); err != nil {
		log.Fatal("compiling shaders: ", err)
	}
}

// update brings the compiled files below dir up to date.
func update(dir string) error {
	all, err := stages(dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(dir, "spirv"), 0o755); err != nil {
		return err
	}
	outdated, err := stale(dir, all)
	if err != nil {
		return err
	}
	for _, s := range outdated {
		if err := compile(dir, s); err != nil {
			return err
		}
	}
	unwanted, err := strays(dir, all)
	if err != nil {
		return err
	}
	for _, name := range unwanted {
		if err := os.Remove(name); err != nil {
			return err
		}
	}
	var records strings.Builder
	for _, s := range all {
		line, err := record(dir, s)
		if err != nil {
			return err
		}
		records.WriteString(line + "\n")
	}
	return os.WriteFile(filepath.Join(dir, hashesFile), []byte(records.String()), 0o644)
}

func compile(dir string, s stage) error {
	cmd := exec.Command("glslangValidator", s.args...)
	if cmd.Err != nil {
		return fmt.Errorf("%w; install glslang-tools", cmd.Err)
	}
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", s.output, err, out)
	}
	return nil
}
