// Package scenecodec moves objects and components between a world and a scene file: [Capture] writes a document, and
// [Build] reads a file into a stage. It studies each type once by reflection, and from then on goes by offsets.
package scenecodec

import (
	"encoding"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/assets"
	"github.com/kodiak3d/kodiak/internal/store"
	"github.com/kodiak3d/kodiak/opt"
)

// kind is the way in which a type is stored.
type kind uint8

const (
	unsavable kind = iota // stored only while it is nil
	boolKind
	intKind
	uintKind
	floatKind
	complexKind
	stringKind
	durationKind
	textKind
	bytesKind
	arrayKind
	structKind
	vectorKind // a struct of numbers that is stored as a list
	optionalKind

	// These can be null.
	sliceKind
	mapKind
	boxKind // a pointer to something that is stored by value
	objectKind
	refKind
	pointerKind // to a component
	interfaceKind
	handleKind
)

// shape is what saving and loading need to know of a type.
type shape struct {
	kind kind
	typ  reflect.Type
	size uintptr

	// elem is the shape of the items of a container, of an optional or boxed value, or of the parts of a complex
	// number. For a number with a text form it is that of the bare number, which an older file may hold.
	elem, key *shape
	setOffset uintptr      // of an optional value's flag
	target    reflect.Type // the component that a Ref or a pointer leads to
	form      int          // of a handle: its place in assets.Forms

	fields []field
	number int // of a struct, among those of its compiler
}

func (s *shape) nullable() bool {
	return s.kind >= sliceKind || s.kind == optionalKind || s.kind == bytesKind || s.kind == unsavable
}

// compiler makes the shapes of one class or kind of asset.
type compiler struct {
	shapes  map[reflect.Type]*shape
	structs []*shape
	err     error // the first fault in a tag
}

func (c *compiler) shapeOf(t reflect.Type) *shape {
	s := c.shapes[t]
	if s == nil {
		s = &shape{typ: t, size: t.Size()}
		c.shapes[t] = s // before it is filled, since a type may hold itself
		if !c.fillSpecial(s) {
			c.fillPlain(s)
		}
	}
	return s
}

var vectors = []reflect.Type{
	reflect.TypeFor[geom.Vec2](), reflect.TypeFor[geom.Vec3](), reflect.TypeFor[geom.Vec4](),
	reflect.TypeFor[geom.Quat](), reflect.TypeFor[geom.Color](), reflect.TypeFor[geom.Rect](),
}

// fillSpecial reports whether the type is one that is not stored as its kind would suggest.
func (c *compiler) fillSpecial(s *shape) bool {
	t := s.typ
	s.form = slices.IndexFunc(assets.Forms, func(f assets.Form) bool { return f.Handle == t })
	switch isStruct := t.Kind() == reflect.Struct; {
	case s.form >= 0:
		s.kind = handleKind
	case isStruct && t.ConvertibleTo(reflect.TypeFor[store.Object]()):
		s.kind = objectKind
	case isStruct && t.NumField() == 2 && t.Field(1).Type == reflect.TypeFor[store.Ref]():
		s.kind, s.target = refKind, t.Field(0).Type.Elem().Elem() // kodiak.Ref[T] starts with a [0]*T
	case t.PkgPath() == reflect.TypeFor[opt.Value[int]]().PkgPath() && strings.HasPrefix(t.Name(), "Value["):
		s.kind, s.elem, s.setOffset = optionalKind, c.shapeOf(t.Field(0).Type), t.Field(1).Offset
	case t == reflect.TypeFor[time.Duration]():
		s.kind = durationKind
	case slices.Contains(vectors, t):
		c.fillStruct(s)
		s.kind = vectorKind
	case hasText(t):
		s.kind = textKind
		if t.Kind() <= reflect.Float64 {
			s.elem = &shape{typ: t, size: s.size}
			c.fillPlain(s.elem)
		}
	default:
		return false
	}
	return true
}

// hasText reports whether t can be turned into text and back. A struct that may only have that from a field that it
// embeds does not count, since its other fields would be lost.
func hasText(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	if !p.Implements(reflect.TypeFor[encoding.TextMarshaler]()) ||
		!p.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) {
		return false
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			inner := f.Type
			if inner.Kind() != reflect.Pointer && inner.Kind() != reflect.Interface {
				inner = reflect.PointerTo(inner)
			}
			if f.Anonymous && inner.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
				return false
			}
		}
	}
	return true
}

func (c *compiler) fillPlain(s *shape) {
	switch t := s.typ; t.Kind() {
	case reflect.Bool:
		s.kind = boolKind
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		s.kind = intKind
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		s.kind = uintKind
	case reflect.Float32, reflect.Float64:
		s.kind = floatKind
	case reflect.Complex64:
		s.kind, s.elem = complexKind, c.shapeOf(reflect.TypeFor[float32]())
	case reflect.Complex128:
		s.kind, s.elem = complexKind, c.shapeOf(reflect.TypeFor[float64]())
	case reflect.String:
		s.kind = stringKind
	case reflect.Array:
		s.kind, s.elem = arrayKind, c.shapeOf(t.Elem())
	case reflect.Slice:
		if s.kind, s.elem = sliceKind, c.shapeOf(t.Elem()); t.Elem() == reflect.TypeFor[byte]() {
			s.kind = bytesKind
		}
	case reflect.Map:
		s.kind, s.key, s.elem = mapKind, c.shapeOf(t.Key()), c.shapeOf(t.Elem())
	case reflect.Struct:
		c.fillStruct(s)
	case reflect.Interface:
		s.kind = interfaceKind
	case reflect.Pointer:
		switch {
		case store.IsComponent(t.Elem()):
			s.kind, s.target = pointerKind, t.Elem()
		case hasText(t.Elem()) || t.Elem().PkgPath() == assets.Forms[0].Data.PkgPath() && c.forAsset():
			s.kind, s.elem = boxKind, c.shapeOf(t.Elem())
		}
	}
}

// forAsset reports whether the shapes are those of an asset's data, which owns what it points to.
func (c *compiler) forAsset() bool {
	return slices.ContainsFunc(assets.Forms, func(f assets.Form) bool { return f.Data == c.structs[0].typ })
}

// needsGame reports whether reading a value of shape s may call the game's code.
func (s *shape) needsGame(met map[*shape]bool) bool {
	if s == nil || met[s] {
		return false
	}
	met[s] = true
	return s.kind == textKind && s.typ != reflect.TypeFor[time.Time]() || s.elem.needsGame(met) || s.key.needsGame(met) ||
		slices.ContainsFunc(s.fields, func(f field) bool { return f.shape.needsGame(met) })
}
