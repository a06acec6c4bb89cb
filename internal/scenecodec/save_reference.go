package scenecodec

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/assets"
	"github.com/kodiak3d/kodiak/internal/store"
)

// reference writes a reference or a handle that is not zero.
func (s *saver) reference(of *shape, at unsafe.Pointer) (zero bool, f *fault) {
	switch of.kind {
	case handleKind:
		return false, s.handle(*(**assets.Entry)(at), &assets.Forms[of.form])
	case objectKind:
		return s.target(*(*store.Object)(at), store.Ref{})
	case refKind:
		return s.component(*(*store.Ref)(at))
	case pointerKind:
		return s.pointer(of.target, *(*unsafe.Pointer)(at))
	}
	held := valueAt(of, at).Elem()
	if held.Kind() != reflect.Pointer || !store.IsComponent(held.Type().Elem()) {
		return false, faultOf(fmt.Errorf("it holds a %v, and an interface can be restored only if it holds a pointer "+
			"to a component; give the field a concrete type, or %s", held.Type(), leaveOut))
	}
	return s.pointer(held.Type().Elem(), held.UnsafePointer())
}

func (s *saver) pointer(t reflect.Type, address unsafe.Pointer) (zero bool, f *fault) {
	if address == nil {
		return s.component(store.Ref{})
	}
	r, inPool := s.world.ComponentAt(t, address)
	// A freed component is zero, even if its page has been given back.
	if !inPool && !reflect.NewAt(t, address).Elem().IsZero() {
		return false, faultOf(fmt.Errorf("it points at a %v that is not a whole component of this world; "+
			"use the pointer that Get returns, or %s", t, leaveOut))
	}
	return s.component(r)
}

func (s *saver) component(r store.Ref) (zero bool, f *fault) {
	if !r.Alive() {
		return s.target(store.Object{}, store.Ref{})
	}
	return s.target(r.Object(), r)
}

// target writes a reference to o, or to its component r if that is not zero.
func (s *saver) target(o store.Object, r store.Ref) (zero bool, f *fault) {
	place := -1
	if o.Alive() {
		place = s.place(o)
	}
	switch {
	case place >= 0 && r.Exists():
		nth := 0
		for other := o.First(); other != r; other = other.Next() {
			if other.Class() == r.Class() {
				nth++
			}
		}
		s.out.Component(place, r.Class().Name(), nth) // if it has no name, saving it fails
	case place >= 0:
		s.out.Object(place)
	case o.Alive() && !s.DropOutside:
		return false, faultOf(fmt.Errorf("it refers to %q, which is not among the saved objects; "+
			"save that too, pass scene.DropOutside, or %s", pathOf(o), leaveOut))
	default:
		s.out.Null()
		s.nulls++
	}
	return place < 0, nil
}

func (s *saver) handle(e *assets.Entry, form *assets.Form) *fault {
	o, err := s.origin(e, form)
	switch {
	case err != nil:
		return faultOf(err)
	case o.data == nil:
		s.out.Asset(o.path)
	case s.trial:
		s.out.Uint(o.age)
	default:
		if o.id == "" {
			s.embed(o, s.user)
		}
		s.out.Embedded(o.id)
	}
	return nil
}
