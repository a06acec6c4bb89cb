// Package obj reads Wavefront OBJ models and their MTL material libraries.
package obj

import (
	"context"
	"errors"

	"github.com/kodiak3d/kodiak/internal/format/model"
)

// Read reads the OBJ file at path, and the material libraries that it names, into one node with one mesh.
func Read(ctx context.Context, src model.Source, path string) (*model.File, error) {
	return nil, errors.ErrUnsupported
}
