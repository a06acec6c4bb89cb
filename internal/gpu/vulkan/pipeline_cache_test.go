package vulkan

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/kodiak3d/kodiak/internal/gpu"
)

func TestThePipelineCacheIsKeptOnDiskAndMendedWhenDamaged(t *testing.T) {
	run := func(dir string) (loaded int, path string) {
		opened, err := Open(gpu.Options{CacheDir: dir, Report: func(message string) { t.Error(message) }})
		if err != nil {
			t.Fatal(err)
		}
		defer opened.Close()
		c := opened.(*device).pipelineCache
		return c.loaded, c.path
	}
	dir := filepath.Join(t.TempDir(), "not", "there")
	loaded, path := run(dir)
	saved, err := os.ReadFile(path)
	if loaded != 0 || err != nil {
		t.Fatalf("the first run loaded %d bytes, and its file gives %v", loaded, err)
	}
	if loaded, _ := run(dir); loaded != len(saved)-4 {
		t.Errorf("the second run loaded %d bytes of a file of %d", loaded, len(saved))
	}
	flipped := bytes.Clone(saved)
	flipped[9] ^= 1
	for name, damaged := range map[string][]byte{"empty": nil, "short": saved[:len(saved)-1], "flipped": flipped} {
		if err := os.WriteFile(path, damaged, 0o644); err != nil {
			t.Fatal(err)
		}
		loaded, _ := run(dir)
		if now, _ := os.ReadFile(path); loaded != 0 || !bytes.Equal(now, saved) {
			t.Errorf("of a file that is %s, %d bytes were loaded, or it was not written again", name, loaded)
		}
	}
	if loaded, _ := run(path); loaded != 0 {
		t.Errorf("a folder that is a file gave %d bytes", loaded)
	}
}
