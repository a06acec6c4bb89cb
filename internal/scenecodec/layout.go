package scenecodec

import (
	"fmt"
	"reflect"
	"sync"
)

// layout is how the records of one class, or of one kind of asset, are stored.
type layout struct {
	top     *shape
	structs []*shape // by number
	err     error
	late    bool // some field is read on the game thread

	// defaults is nil for a type with no Defaults method. It calls that once, and returns a pointer to the result.
	defaults func() (reflect.Value, error)
}

type defaulter interface{ Defaults() }

var layouts sync.Map // reflect.Type to *layout

func layoutOf(t reflect.Type) *layout {
	known, ok := layouts.Load(t)
	if !ok {
		known, _ = layouts.LoadOrStore(t, newLayout(t))
	}
	return known.(*layout)
}

func newLayout(t reflect.Type) *layout {
	c := compiler{shapes: map[reflect.Type]*shape{}}
	top := &shape{typ: t, size: t.Size()} // not among the shapes, so that only its own fields are late
	c.fillStruct(top)
	l := &layout{top: top, structs: c.structs, err: c.err}
	for i := range top.fields {
		f := &top.fields[i]
		f.late = f.shape.needsGame(map[*shape]bool{})
		l.late = l.late || f.late
	}
	p := reflect.PointerTo(t)
	_, named := p.MethodByName("Defaults")
	switch {
	case named && (!p.Implements(reflect.TypeFor[defaulter]()) || t.Implements(reflect.TypeFor[defaulter]())):
		l.err = fmt.Errorf("%v.Defaults would have no effect; declare it as func (*%s) Defaults()", t, t.Name())
	case named:
		l.defaults = sync.OnceValues(func() (v reflect.Value, err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("%v.Defaults panicked; it may only set fields: %v", t, cause)
				}
			}()
			v = reflect.New(t)
			v.Interface().(defaulter).Defaults()
			return v, nil
		})
	}
	return l
}
