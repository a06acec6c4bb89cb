//go:build unix

package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAPipeIsWrittenToAndNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	reader, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	if err := Write(path, content("data")); err != nil {
		t.Fatal(err)
	}
	got := make([]byte, 8)
	if n, err := reader.Read(got); string(got[:n]) != "data" {
		t.Errorf("the pipe gave %q, %v", got[:n], err)
	}
}

func TestOnlyAFileThatTheUserNamedIsWrittenThroughALink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := os.WriteFile(target, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, link); err != nil {
		t.Fatal(err)
	}
	if err := Write(link, content("new")); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, target, "new")
	if err := WriteUnsynced(link, content("cache")); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, target, "new")
	wantOnly(t, link, "cache")
}

func TestErrorsNameTheFileAndNotItsTemporary(t *testing.T) {
	dir := t.TempDir()
	for path, cause := range map[string]string{dir + "/no/a": "no such file or directory", dir: "is a directory"} {
		err := Write(path, content("data"))
		if err == nil || !strings.HasSuffix(err.Error(), path+": "+cause) || strings.Contains(err.Error(), tempPrefix) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
