package assets

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/kodiak3d/kodiak/internal/assetfs"
	"github.com/kodiak3d/kodiak/internal/format/gltf"
	"github.com/kodiak3d/kodiak/internal/format/obj"
	"github.com/kodiak3d/kodiak/internal/format/picture"
	"github.com/kodiak3d/kodiak/internal/meshcache"
)

// source is a file that live assets come from. A model file is read once for all that wait for it.
type source struct {
	path    string
	entries []*Entry // may hold dormant ones until the census ends
	job     *job
	changed bool     // job's result is for all entries, and not only for those that wait
	touched []string // every file that the last reading looked at
}

func readerFor(file string) meshcache.Reader {
	switch strings.ToLower(path.Ext(file)) {
	case ".obj":
		return obj.Read
	case ".gltf", ".glb":
		return gltf.Read
	}
	return nil
}

func (m *Manager) join(e *Entry) *source {
	s := m.sources[e.name.path]
	if s == nil {
		s = &source{path: e.name.path}
		m.sources[s.path] = s
	}
	s.entries = append(s.entries, e)
	return s
}

// read starts to load an entry that has just woken.
func (m *Manager) read(e *Entry) {
	switch file := e.name.path; {
	case file == ".":
		m.fail(e, fmt.Errorf("asset: the path of a %v is empty", e.name.kind))
	case !fs.ValidPath(file):
		m.fail(e, fmt.Errorf("%s: %w; give a path inside Config.Assets, or Mount the folder", file, assetfs.ErrOutside))
	case !e.name.inModel():
		m.join(e)
		m.readPicture(e)
	case readerFor(file) == nil:
		m.fail(e, fmt.Errorf("%s: a %v can't be read from this kind of file; use .obj, .gltf or .glb", file, e.name.kind))
	default:
		if s := m.join(e); s.job == nil {
			m.readModel(s, e.age)
		}
	}
}

// maxPictureFile is the size of the largest picture that the decoders accept, stored with no compression.
const maxPictureFile = 16384*16384*8 + 1<<20

func (m *Manager) readPicture(e *Entry) {
	m.decode(e, e.name.path, func() ([]byte, error) {
		m.watcher.watch(e.name.path)
		if info, err := fs.Stat(m.files, e.name.path); err == nil && info.Size() > maxPictureFile {
			return nil, fmt.Errorf("%s: the file has %d bytes; a picture may have %d", e.name.path, info.Size(), int64(maxPictureFile))
		}
		return fs.ReadFile(m.files, e.name.path)
	})
}

// decode starts a job that makes a texture from what fetch returns.
func (m *Manager) decode(e *Entry, label string, fetch func() ([]byte, error)) {
	m.start(&e.job, e.age, func(*job) func() {
		c, err := guard(label, func() (*content, error) {
			data, err := fetch()
			if err != nil {
				return nil, err
			}
			texture, err := picture.Decode(label, data)
			if err != nil {
				return nil, err
			}
			texture.Linear = e.name.linear
			return m.textureContent(&texture)
		})
		if err != nil {
			return func() { m.reject(e, err) }
		}
		return func() { m.offer(e, c) }
	})
}

func (m *Manager) readModel(s *source, age uint64) {
	m.start(&s.job, age, func(j *job) func() {
		m.watcher.watch(s.path)
		files := m.files.Source(j.progress)
		read, err := guard(s.path, func() (*modelFile, error) { return m.parse(j.ctx, files, s.path) })
		touched := files.Touched()
		m.watcher.watch(touched...)
		return func() {
			changed := s.changed
			s.changed = false
			if err == nil {
				s.touched = touched
				m.unpack(s, read, changed)
				return
			}
			s.touched = slices.Compact(slices.Sorted(slices.Values(append(s.touched, touched...))))
			m.rejectAll(s, err, changed)
		}
	})
}

// saveTimeout bounds the writing of a cache, which closing waits for so that a short run leaves one behind too.
const saveTimeout = 3 * time.Second

func (m *Manager) parse(ctx context.Context, files *assetfs.Source, file string) (*modelFile, error) {
	options := m.options.Cache
	options.Off = options.Off || !strings.EqualFold(path.Ext(file), ".obj")
	parsed, cache, err := meshcache.Load(ctx, m.files, files, file, readerFor(file), options)
	if err != nil {
		return nil, err
	}
	read := newModelFile(file, parsed, cache.Status)
	m.loader.running.Go(func() {
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		defer context.AfterFunc(m.loader.ctx, func() { time.AfterFunc(saveTimeout, cancel) })()
		if err := cache.Save(ctx); err != nil {
			m.options.Log.Debug("the mesh cache was not written", "model", file, "cause", err)
		}
	})
	return read, nil
}

// guard calls a reader, and makes sure that whatever goes wrong is an error that starts with the file's name.
// A file from outside must not end the game even if it finds a fault in a decoder.
func guard[T any](file string, read func() (*T, error)) (result *T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			result, err = nil, fmt.Errorf("%s: the reader failed on this file: %v", file, cause)
		}
	}()
	result, err = read()
	if failed, ok := errors.AsType[*fs.PathError](err); ok && err.Error() == failed.Error() {
		err = fmt.Errorf("%s: %w", file, failed.Err)
	}
	return result, err
}

func (m *Manager) rejectAll(s *source, err error, changed bool) {
	warned := false
	for _, e := range s.entries {
		if !e.name.inModel() || e.sound() && (warned || !changed) || !e.starved() && !changed {
			continue
		}
		warned = warned || e.sound()
		m.reject(e, err)
	}
}

// reload reads again every file that depends on one of the changed paths.
func (m *Manager) reload(paths []string) {
	var hit []*source
	for _, s := range m.sources {
		if slices.ContainsFunc(paths, s.dependsOn) {
			hit = append(hit, s)
		}
	}
	slices.SortFunc(hit, func(a, b *source) int { return strings.Compare(a.path, b.path) })
	for _, s := range hit {
		s.changed = false
		for _, e := range s.entries {
			if !e.name.inModel() {
				m.readPicture(e)
			} else if !s.changed {
				s.changed = true
				m.readModel(s, e.age)
			}
		}
	}
}

func (s *source) dependsOn(file string) bool {
	same := func(other string) bool { return strings.EqualFold(file, other) }
	return same(s.path) || slices.ContainsFunc(s.touched, same)
}

// prune forgets the entries that have been freed, and drops a reading that nothing waits for any more.
func (m *Manager) prune(s *source) {
	s.entries = slices.DeleteFunc(s.entries, func(e *Entry) bool { return e.dormant.Load() })
	if len(s.entries) == 0 || !s.changed && !slices.ContainsFunc(s.entries, (*Entry).starved) {
		m.stop(&s.job)
	}
	if len(s.entries) == 0 {
		delete(m.sources, s.path)
	}
}
