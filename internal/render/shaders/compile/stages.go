package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kodiak3d/kodiak/internal/render/shaders"
)

const hashesFile = "spirv/hashes.txt"

// stage is one run of the compiler.
type stage struct {
	source, output string
	args           []string
}

func stages() []stage {
	var all []stage
	for _, p := range shaders.All() {
		for _, ext := range []string{".vert", ".frag"} {
			s := stage{source: p.Name + ext, output: "spirv/" + p.String() + ext + ".spv"}
			s.args = []string{"-V", s.source, "-o", s.output}
			for _, name := range p.Macros() {
				s.args = append(s.args, "-D"+name)
			}
			all = append(all, s)
		}
	}
	return all
}

// stale returns the stages whose files no longer match their recorded hashes.
func stale(dir string) ([]stage, error) {
	recorded, err := os.ReadFile(filepath.Join(dir, hashesFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var outdated []stage
	for _, s := range stages() {
		line, err := record(dir, s)
		if err != nil {
			return nil, err
		}
		if !bytes.Contains(recorded, []byte(line)) {
			outdated = append(outdated, s)
		}
	}
	return outdated, nil
}

// strays returns the paths of the compiled files that no stage makes.
func strays(dir string) ([]string, error) {
	files, err := filepath.Glob(filepath.Join(dir, "spirv", "*.spv"))
	for _, s := range stages() {
		files = slices.DeleteFunc(files, func(name string) bool { return name == filepath.Join(dir, s.output) })
	}
	return files, err
}

// record returns a stage's line of the hashes file: its output's name, the hash of its inputs and that of its output.
func record(dir string, s stage) (string, error) {
	inputs := sha256.New()
	fmt.Fprintln(inputs, strings.Join(s.args, " "))
	if err := writeSource(inputs, dir, s.source, map[string]bool{}); err != nil {
		return "", err
	}
	output, err := os.ReadFile(filepath.Join(dir, s.output))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	return fmt.Sprintf("%s %.16x %.16x", s.output, inputs.Sum(nil), sha256.Sum256(output)), nil
}

var include = regexp.MustCompile(`(?m)^\s*#\s*include\s*"([^"]+)"`)

// writeSource writes a file and all that it includes, with the same line ends however they were checked out.
func writeSource(w io.Writer, dir, name string, seen map[string]bool) error {
	if seen[name] {
		return nil
	}
	seen[name] = true
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "%s\n%s\n", name, bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
	for _, match := range include.FindAllSubmatch(text, -1) {
		if err := writeSource(w, dir, string(match[1]), seen); err != nil {
			return err
		}
	}
	return nil
}
