package scenecodec

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/format/kscene"
)

func (r *reader) composite(of *shape, at unsafe.Pointer) *fault {
	r.allocated = r.allocated || of.kind == bytesKind || of.kind >= sliceKind
	switch {
	case r.Kind == kscene.Record && (of.kind == structKind || of.kind == vectorKind):
		return r.fields(of, at)
	case of.kind == structKind:
		return r.wrong(of, "a record in { }")
	case of.kind == vectorKind:
		return r.exactly(of, of.fields[0].shape, at, len(of.fields))
	case of.kind == optionalKind:
		return r.optional(of, at)
	case of.kind == boxKind:
		box := reflect.New(of.elem.typ).UnsafePointer()
		*(*unsafe.Pointer)(at) = box
		return r.value(of.elem, box)
	case of.kind == mapKind:
		return r.entries(of, valueAt(of, at))
	case of.kind == bytesKind && r.Kind == kscene.Bytes:
		*(*[]byte)(at) = append([]byte{}, r.Data...)
		return nil
	case r.Kind != kscene.List:
		return r.wrong(of, "a list")
	case of.kind != arrayKind:
		return r.slice(of, valueAt(of, at))
	case r.N > of.typ.Len():
		return faultOf(fmt.Errorf("the type is %v, which can't hold %d items", of.typ, r.N))
	}
	valueAt(of, at).SetZero()
	return r.items(of.elem, at)
}

// exactly reads a value that is a list of n items.
func (r *reader) exactly(of, item *shape, at unsafe.Pointer, n int) *fault {
	switch {
	case r.Kind != kscene.List:
		return r.wrong(of, fmt.Sprintf("a list of %d", n))
	case r.N != n:
		return faultOf(fmt.Errorf("the type is %v, which takes a list of %d, and not of %d", of.typ, n, r.N))
	}
	return r.items(item, at)
}

func (r *reader) items(of *shape, first unsafe.Pointer) *fault {
	for i := range r.N {
		r.Next()
		if f := r.value(of, unsafe.Add(first, uintptr(i)*of.size)); f != nil {
			return f.inItem(i)
		}
	}
	return nil
}

func (r *reader) slice(of *shape, v reflect.Value) *fault {
	if err := r.built.spend(r.N, of.elem.size); err != nil {
		return faultOf(err)
	}
	v.Set(reflect.MakeSlice(of.typ, r.N, r.N))
	return r.items(of.elem, v.UnsafePointer())
}

func (r *reader) optional(of *shape, at unsafe.Pointer) *fault {
	valueAt(of, at).SetZero()
	*(*bool)(unsafe.Add(at, of.setOffset)) = true
	if of.elem.nullable() {
		return r.exactly(of, of.elem, at, 1)
	}
	r.depth-- // it is the same value
	f := r.value(of.elem, at)
	r.depth++
	return f
}

func (r *reader) entries(of *shape, v reflect.Value) *fault {
	pairs := r.Kind == kscene.List
	if !pairs && (r.Kind != kscene.Record || !of.named()) {
		if of.named() {
			return r.wrong(of, "a record in { }")
		}
		return r.wrong(of, "a list of [key, value] pairs")
	}
	v.Set(reflect.MakeMap(of.typ))
	key, value := reflect.New(of.key.typ), reflect.New(of.elem.typ)
	add := func(f *fault) *fault {
		if f == nil {
			f = faultOf(r.built.spend(1, of.key.size+of.elem.size))
		}
		if f == nil {
			v.SetMapIndex(key.Elem(), value.Elem())
		}
		value.Elem().SetZero()
		key.Elem().SetZero()
		return f
	}
	if pairs {
		for i := range r.N {
			if f := add(r.pair(of, key.UnsafePointer(), value.UnsafePointer())); f != nil {
				return f.inItem(i)
			}
		}
		return nil
	}
	for name, ok := r.Field(); ok; name, ok = r.Field() {
		if f := add(r.namedEntry(of, r.Name(name), key.UnsafePointer(), value.UnsafePointer())); f != nil {
			return f.inField(r.Name(name))
		}
	}
	return nil
}

func (r *reader) pair(of *shape, key, value unsafe.Pointer) *fault {
	if r.Next() != kscene.List || r.N != 2 {
		return faultOf(errors.New("an entry of this map is a list of a key and a value"))
	}
	r.depth++
	r.Next()
	if f := r.value(of.key, key); f != nil {
		return f.inItem(0)
	}
	r.Next()
	if f := r.value(of.elem, value); f != nil {
		return f.inItem(1)
	}
	r.depth--
	return nil
}

func (r *reader) namedEntry(of *shape, name string, key, value unsafe.Pointer) *fault {
	if of.key.kind == stringKind {
		*(*string)(key) = name
	} else if err := unmarshal(of.key, key, []byte(name)); err != nil {
		return faultOf(err)
	}
	r.Next()
	return r.value(of.elem, value)
}
