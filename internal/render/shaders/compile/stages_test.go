package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestCompiledShadersAreCurrent(t *testing.T) {
	outdated, err := stale("..")
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range outdated {
		t.Errorf("%s does not match its sources; run go generate ./internal/render/shaders", s.output)
	}
	if unwanted, err := strays(".."); err != nil || len(unwanted) > 0 {
		t.Errorf("files that no shader makes: %v (error: %v)", unwanted, err)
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
		{"present.frag", grow, 1},
		{"lighting.glsl", grow, 12},
		{"spirv/forward.vert.spv", grow, 1},
		{"scene.glsl", crlf, 0},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS("..")); err != nil {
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
		if outdated, err := stale(dir); err != nil || len(outdated) != c.want {
			t.Errorf("after a change to %s, %d stages are stale (error: %v), want %d", c.file, len(outdated), err, c.want)
		}
	}
}
