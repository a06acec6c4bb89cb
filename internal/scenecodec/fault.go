package scenecodec

import (
	"slices"

	"github.com/kodiak3d/kodiak/internal/format/kscene"
)

// fault is an error in a value. It gathers its path on the way out, so that sound values pay nothing for that.
type fault struct {
	err     error
	outward kscene.Path
}

func (f *fault) inField(name string) *fault {
	f.outward = append(f.outward, kscene.Step{Field: name})
	return f
}

func (f *fault) inItem(i int) *fault {
	f.outward = append(f.outward, kscene.Step{Item: i + 1})
	return f
}

func (f *fault) path() kscene.Path {
	path := slices.Clone(f.outward)
	slices.Reverse(path)
	return path
}

// faultOf returns nil for nil.
func faultOf(err error) *fault {
	if err == nil {
		return nil
	}
	return &fault{err: err}
}
