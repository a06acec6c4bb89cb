package assets

import (
	"path"
	"strings"

	"github.com/kodiak3d/kodiak/gfx"
)

// Kind is the type of an asset.
type Kind uint8

// The kinds. An asset never needs itself, however indirectly, since each kind needs only those before it.
const (
	Texture Kind = iota
	Material
	Mesh
	Model
)

func (k Kind) String() string { return [...]string{"texture", "material", "mesh", "model"}[k] }

// onGPU reports whether the render side has a copy of such an asset.
func (k Kind) onGPU() bool { return k == Texture || k == Material || k == Mesh }

// Data is the types that an asset can have.
type Data interface {
	gfx.Texture | gfx.Material | gfx.Mesh | gfx.Model
}

// KindOf returns the kind of T.
func KindOf[T Data]() Kind {
	switch any((*T)(nil)).(type) {
	case *gfx.Texture:
		return Texture
	case *gfx.Material:
		return Material
	case *gfx.Mesh:
		return Mesh
	}
	return Model
}

// name is what an asset is loaded by. One that the game made has only its kind.
type name struct {
	kind Kind
	path string
	part string // of a model file
	use  string // of a texture: "" for colours, or one of the suffixes
	with string // the picture that gives the channel which use names, if that is not the one at path
}

const (
	linearSuffix  = "#linear" // it holds numbers
	normalSuffix  = "#normal" // it holds normals or, if it is grey, heights
	alphaSuffix   = "#alpha"  // it gives only that channel, and the rest is white; and so on
	roughSuffix   = "#rough"
	metalSuffix   = "#metal"
	builtinPrefix = "builtin:"
)

// parseName reads "path", "model#part", and for a texture either of them with a suffix or with "suffix=path".
func parseName(kind Kind, text string) name {
	n := name{kind: kind}
	for _, suffix := range [...]string{alphaSuffix, roughSuffix, metalSuffix} {
		if rest, with, found := strings.Cut(text, suffix+"="); found && kind == Texture && n.use == "" {
			text, n.use, n.with = rest, suffix, cleanPath(with)
		}
	}
	for _, suffix := range [...]string{linearSuffix, normalSuffix, alphaSuffix, roughSuffix, metalSuffix} {
		if rest, found := strings.CutSuffix(text, suffix); found && kind == Texture && n.use == "" {
			text, n.use = rest, suffix
		}
	}
	// A file's own name may hold a '#', so only one that follows a model's extension starts a part.
	for i, c := range text {
		if c == '#' && readerFor(text[:i]) != nil {
			text, n.part = text[:i], text[i+1:]
			break
		}
	}
	n.path = cleanPath(text)
	return n
}

func cleanPath(text string) string { return path.Clean(strings.ReplaceAll(text, `\`, "/")) }

func (n name) String() string {
	text := n.path
	if n.part != "" {
		text += "#" + n.part
	}
	if n.with != "" {
		return text + n.use + "=" + n.with
	}
	return text + n.use
}

// label names an asset in a message.
func (n name) label() string {
	if n.path == "" {
		return "a " + n.kind.String() + " that the game made"
	}
	return n.String()
}

func (n name) builtin() bool { return strings.HasPrefix(n.path, builtinPrefix) }

// inModel reports whether the asset comes from a model file, and not from a picture.
func (n name) inModel() bool { return n.kind != Texture || n.part != "" }
