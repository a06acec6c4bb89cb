package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

const rendererShaders = "../../render/shaders"

func mustStages(t *testing.T, dir string) []stage {
	all, err := stages(dir)
	if err != nil || len(all) == 0 {
		t.Fatalf("%s has %d stages (error: %v)", dir, len(all), err)
	}
	return all
}

func TestCompiledShadersAreCurrent(t *testing.T) {
	for _, dir := range []string{rendererShaders, "../conformance/shaders"} {
		all := mustStages(t, dir)
		outdated, err := stale(dir, all)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range outdated {
			t.Errorf("%s/%s does not match its sources; run go generate", dir, s.output)
		}
		if unwanted, err := strays(dir, all); err != nil || len(unwanted) > 0 {
			t.Errorf("files that no shader makes: %v (error: %v)", unwanted, err)
		}
	}
}

func TestVariantsTakeAtMostOneChoiceFromEachWord(t *testing.T) {
	got := fmt.Sprint(variants([]byte("#version 450\r\n// Variants: A,A+B C\r\n")))
	if want := "[[] [A] [A B] [C] [A C] [A B C]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAChangeMakesOnlyItsStagesStale(t *testing.T) {
	grow := func(b []byte) []byte { return append(b, ' ') }
	crlf := func(b []byte) []byte {
		return bytes.ReplaceAll(bytes.ReplaceAll(b, []byte("\r"), nil), []byte("\n"), []byte("\r\n"))
	}
	for _, c := range []struct {
		file   string
		change func([]byte) []byte
		want   int
	}{
		{"finish.frag", grow, 1},
		{"lighting.glsl", grow, 10},
		{"spirv/forward.vert.spv", grow, 1},
		{"view.glsl", crlf, 0},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(rendererShaders)); err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(dir, c.file)
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, c.change(data), 0o644); err != nil {
			t.Fatal(err)
		}
		if outdated, err := stale(dir, mustStages(t, dir)); err != nil || len(outdated) != c.want {
			t.Errorf("after a change to %s, %d stages are stale (error: %v), want %d", c.file, len(outdated), err, c.want)
		}
	}
}
