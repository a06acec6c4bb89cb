package assets

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/kodiak3d/kodiak/internal/assetfs"
)

// quiet is how long no watched file must have changed before any is read again. An exporter writes several files,
// each in many pieces.
const quiet = 100 * time.Millisecond

// watcher notices when files on disk that assets were read from are saved. It watches their folders, since editors
// replace a file more often than they write to it. It starts with the first such file.
type watcher struct {
	files   *assetfs.FS
	log     *slog.Logger
	changed func(paths []string) // gets paths in the asset root
	running sync.WaitGroup

	mu      sync.Mutex
	notify  *fsnotify.Watcher
	stopped bool
	watched map[string]*watchedFile // by the path on disk in lower case
	folders map[string]bool         // those above a watched file, likewise
}

type watchedFile struct {
	paths     []string // in the asset root
	onDisk    string
	wholeLine bool // it was last seen to end in a line break
	dirty     bool
}

func newWatcher(files *assetfs.FS, log *slog.Logger, changed func([]string)) *watcher {
	return &watcher{files: files, log: log, changed: changed, watched: map[string]*watchedFile{}, folders: map[string]bool{}}
}

// watch adds paths in the asset root, which need not exist. A nil watcher does nothing.
func (w *watcher) watch(paths ...string) {
	if w == nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, path := range paths {
		onDisk, ok := w.files.OSPath(path)
		if !ok || !w.start() {
			continue
		}
		key := strings.ToLower(onDisk)
		f := w.watched[key]
		if f == nil {
			f = &watchedFile{onDisk: onDisk}
			w.watched[key] = f
			for dir := filepath.Dir(key); !w.folders[dir]; dir = filepath.Dir(dir) {
				w.folders[dir] = true
			}
		}
		if !slices.Contains(f.paths, path) {
			if _, err := os.Stat(onDisk); err == nil { // of names that differ in case, the one that exists
				f.onDisk, f.wholeLine = onDisk, endsInLineBreak(onDisk)
			}
			f.paths = append(f.paths, path)
			w.arm(onDisk)
		}
	}
}

func (w *watcher) start() bool {
	if w.notify == nil && !w.stopped {
		notify, err := fsnotify.NewWatcher()
		if err != nil {
			w.log.Warn("assets will not reload when their files change", "cause", err)
			w.stopped = true
			return false
		}
		w.notify = notify
		w.running.Go(w.serve)
	}
	return !w.stopped
}

// arm watches the nearest folder above a file that exists.
func (w *watcher) arm(file string) {
	for dir := filepath.Dir(file); dir != file && w.notify.Add(dir) != nil; {
		file, dir = dir, filepath.Dir(dir)
	}
}

func (w *watcher) serve() {
	timer := time.NewTimer(quiet)
	timer.Stop()
	defer timer.Stop()
	for {
		again := false
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			again = event.Op != fsnotify.Chmod && w.note(strings.ToLower(event.Name))
		case err := <-w.notify.Errors:
			if err != nil {
				w.log.Warn("a change to an asset's file may have been missed", "cause", err)
			}
		case <-timer.C:
			again = !w.report()
		}
		if again {
			timer.Reset(quiet)
		}
	}
}

// note marks the watched files at or below a path, and reports whether there are any.
func (w *watcher) note(key string) (found bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if f := w.watched[key]; f != nil {
		f.dirty, found = true, true
	}
	if w.folders[key] {
		for path, f := range w.watched {
			if strings.HasPrefix(path, key+string(filepath.Separator)) {
				f.dirty, found = true, true
			}
		}
	}
	return found
}

// report passes on the files that have changed, except those that are still being written, and reports whether
// that was all of them.
func (w *watcher) report() (all bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	var paths []string
	all = true
	for _, f := range w.watched {
		if !f.dirty || w.stopped {
			continue
		}
		if openForWriting(f.onDisk) {
			all = false
			continue
		}
		f.dirty = false
		w.arm(f.onDisk)
		wholeLine := endsInLineBreak(f.onDisk)
		if _, err := os.Stat(f.onDisk); f.wholeLine && !wholeLine {
			if err == nil {
				w.log.Warn("keeping the old version: " + f.paths[0] + " does not end in a line break, so it seems to be cut short")
			}
			continue
		}
		f.wholeLine, paths = wholeLine, append(paths, f.paths...)
	}
	if len(paths) > 0 {
		w.changed(paths)
	}
	return all
}

// endsInLineBreak is false for all but OBJ and MTL files, which have no other sign of being whole.
func endsInLineBreak(file string) bool {
	if ext := strings.ToLower(filepath.Ext(file)); ext != ".obj" && ext != ".mtl" {
		return false
	}
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	var last [1]byte
	_, err = f.ReadAt(last[:], info.Size()-1)
	return err == nil && last[0] == '\n'
}

func (w *watcher) close() {
	w.mu.Lock()
	w.stopped = true
	w.mu.Unlock()
	if w.notify != nil {
		w.notify.Close()
	}
	w.running.Wait()
}
