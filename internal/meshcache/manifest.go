package meshcache

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"
)

// manifest is all that a model was made from. Its paths are relative to the model's folder, so it holds wherever that
// is moved or mounted.
type manifest struct {
	lookups []lookup
	inputs  []input // the first is the model's own file
}

// lookup is a call of Source.Find and its outcome.
type lookup struct {
	from, name string
	found      string
	failure    string // the error's text, which a warning may quote
}

// input is a file that the reader opened, or tried to.
type input struct {
	path    string
	missing bool
	fingerprint
}

// sameLookups reports whether m belongs to this model and every name in it still leads where it did.
func (c *cache) sameLookups(ctx context.Context, m *manifest) bool {
	if len(m.inputs) == 0 || m.inputs[0].missing || absolute(c.path, m.inputs[0].path) != c.path {
		return false
	}
	for _, l := range m.lookups {
		found, err := c.src.Find(absolute(c.path, l.from), l.name)
		if ctx.Err() != nil || l != newLookup(c.path, absolute(c.path, l.from), l.name, found, err) {
			return false
		}
	}
	return true
}

func newLookup(model, from, name, found string, err error) lookup {
	if err != nil {
		return lookup{from: relative(model, from), name: name, failure: err.Error()}
	}
	return lookup{from: relative(model, from), name: name, found: relative(model, found)}
}

// sameInputs reports whether every file is as it was. One whose stamp does not prove that is hashed if hash is set. If
// it then has a stamp that will spare the next load the hashing, that goes into inputs.
func (c *cache) sameInputs(ctx context.Context, inputs []input, hash bool) (same, restamped bool) {
	for i := range inputs {
		old := inputs[i].stamp
		if !c.sameInput(ctx, &inputs[i], hash) {
			return false, false
		}
		restamped = restamped || inputs[i].stamp != old && inputs[i].stamp != stamp{}
	}
	return true, restamped
}

func (c *cache) sameInput(ctx context.Context, in *input, hash bool) bool {
	name := absolute(c.path, in.path)
	file, err := c.src.Open(name)
	if err != nil {
		return in.missing && errors.Is(err, fs.ErrNotExist)
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil, in.missing, info.Size() != in.size:
		return false
	case in.stamp != stamp{} && in.stamp == stampOf(file):
		return true
	case !hash:
		return false
	}
	now, ok := c.hashed[name]
	if !ok {
		if now, _, err = takeFingerprint(ctx, file, 0); err != nil {
			return false
		}
		c.hashed[name] = now
	}
	if now.sum != in.sum {
		return false
	}
	in.stamp = now.stamp
	return true
}

// relative returns a path from the root as it is seen from the model's folder.
func relative(model, name string) string {
	up := ""
	for folder := path.Dir(model); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if rest, ok := strings.CutPrefix(name, folder+"/"); ok {
			return up + rest
		}
		up += "../"
	}
	return up + name
}

// absolute undoes relative.
func absolute(model, name string) string { return path.Join(path.Dir(model), name) }
