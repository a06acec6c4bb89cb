//go:build unix

package assetfs

import (
	"errors"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestPipeIsRefused(t *testing.T) {
	dir := t.TempDir()
	if err := unix.Mkfifo(filepath.Join(dir, "pipe"), 0o600); err != nil {
		t.Skip(err)
	}
	_, direct := Dir(dir).Open("pipe")
	_, opened := New(Dir(dir)).Open("pipe")
	_, found := New(Dir(dir)).Source(nil).Find("m.obj", "pipe")
	for _, err := range []error{direct, opened, found} {
		if !errors.Is(err, errSpecial) {
			t.Errorf("got %v", err)
		}
	}
}
