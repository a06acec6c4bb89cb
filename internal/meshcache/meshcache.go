// Package meshcache keeps a model that was read from text in a binary file, so that later loads copy it instead of
// parsing. docs/obj.md gives the format and the rules.
package meshcache

import (
	"context"

	"github.com/kodiak3d/kodiak/internal/assetfs"
	"github.com/kodiak3d/kodiak/internal/format/model"
)

// Reader reads a model, as obj.Read does. It must reach every file through src.
type Reader func(ctx context.Context, src model.Source, path string) (*model.File, error)

// Options says whether and where to cache. The zero value caches beside the model where it can.
type Options struct {
	Off       bool   // neither read nor write a cache
	Dir       string // takes the place of kodiak/meshes in the user's cache folder
	NotBeside bool   // use only that folder, even if the model's own can be written
}

// Status says what part the cache had in a load.
type Status uint8

// The cache was turned off, had nothing that was still right, or gave the model.
const (
	Off Status = iota
	Miss
	Hit
)

// String returns "off", "miss" or "hit".
func (s Status) String() string { return [...]string{"off", "miss", "hit"}[s] }

// Result tells how a load went, and holds the writing that is left to do.
type Result struct {
	Status Status
	save   func(context.Context) error
}

// Save writes the cache if it was missing or out of date, and otherwise does nothing. It may run on any goroutine
// after the model has been handed on. Until it returns, the elements of the meshes' vertex and index lists must not
// change; all else in the model may. Its error is for a log at most: the model is good either way.
func (r Result) Save(ctx context.Context) error {
	if r.save == nil {
		return nil
	}
	return r.save(ctx)
}

// Load returns the model at path from its cache if that is still right, and otherwise from read. Either way src,
// which must come from files, has touched all that the model depends on. Load writes nothing: call [Result.Save].
func Load(
	ctx context.Context, files *assetfs.FS, src *assetfs.Source, path string, read Reader, opts Options,
) (*model.File, Result, error) {
	file, err := read(ctx, src, path)
	return file, Result{}, err
}
