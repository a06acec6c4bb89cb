package walk

import (
	"reflect"
	"unsafe"
)

// Func is called with the kind and the address of each value found.
type Func func(kind Kind, value unsafe.Pointer)

// Visit calls f for each value of interest in the value at root. What f writes to a value in a map is lost.
// Once each map's type has been met, it allocates nothing.
func (p *Plan) Visit(root unsafe.Pointer, f Func) { p.start(root, f, false) }

// Unshare gives the value at root its own copy of every slice and map in it, and calls f, which may change what it
// is given, for each value of interest.
func (p *Plan) Unshare(root unsafe.Pointer, f Func) { p.start(root, f, true) }

// VisitPointers is a fast Visit of n values that lie stride bytes apart, for when every value of interest is one
// pointer and it only matters which occur: it leaves out nil ones, and may leave out repeats.
func (p *Plan) VisitPointers(first unsafe.Pointer, n int, stride uintptr, f Func) {
	for _, l := range p.leaves {
		var last unsafe.Pointer
		for i := range uintptr(n) {
			at := unsafe.Add(first, i*stride+l.offset)
			if pointer := *(*unsafe.Pointer)(at); pointer != last && pointer != nil {
				last = pointer
				f(l.kind, at)
			}
		}
	}
	for _, c := range p.containers {
		isArray := c.typ.Kind() == reflect.Array
		for i := range uintptr(n) {
			if at := unsafe.Add(first, i*stride+c.offset); isArray || *(*unsafe.Pointer)(at) != nil {
				c.walk(at, f, false)
			}
		}
	}
	clear(p.walker.seen)
}

func (p *Plan) start(root unsafe.Pointer, f Func, unshare bool) {
	p.walk(root, f, unshare)
	clear(p.walker.seen)
}

func (p *Plan) walk(root unsafe.Pointer, f Func, unshare bool) {
	for _, l := range p.leaves {
		f(l.kind, unsafe.Add(root, l.offset))
	}
	for _, c := range p.containers {
		c.walk(unsafe.Add(root, c.offset), f, unshare)
	}
}

func (c *container) walk(at unsafe.Pointer, f Func, unshare bool) {
	switch kind := c.typ.Kind(); {
	case kind == reflect.Array:
		c.walkElements(at, c.typ.Len(), f, unshare)
	case *(*unsafe.Pointer)(at) == nil: // the first word of a slice, a map and an interface
	case kind != reflect.Interface:
		c.walkContent(reflect.NewAt(c.typ, at).Elem(), f, unshare)
	case unshare:
		c.elem.walker.unshareBoxed(reflect.NewAt(c.typ, at).Elem(), f)
	}
}

// unshareBoxed unshares the value in an interface. That can't be changed where it lies, so a copy takes its place.
func (w *Walker) unshareBoxed(box reflect.Value, f Func) {
	value := box.Elem()
	if value.Kind() == reflect.Pointer {
		return
	}
	if plan := w.Plan(value.Type()); !plan.Empty() {
		own := reflect.New(value.Type())
		own.Elem().Set(value)
		plan.walk(own.UnsafePointer(), f, true)
		box.Set(own.Elem())
	}
}

func (c *container) walkElements(first unsafe.Pointer, n int, f Func, unshare bool) {
	if c.elem.Empty() {
		return
	}
	size := c.typ.Elem().Size()
	for i := range uintptr(n) {
		c.elem.walk(unsafe.Add(first, i*size), f, unshare)
	}
}

// walkContent walks a slice or a map that is not nil.
func (c *container) walkContent(v reflect.Value, f Func, unshare bool) {
	seen := c.elem.walker.seen
	id := identity{c.typ, v.UnsafePointer(), v.Len()}
	if c.recursive {
		if own, met := seen[id]; met {
			if unshare {
				v.Set(own)
			}
			return
		}
	}
	own := v
	if unshare && c.key != nil {
		own = reflect.MakeMapWithSize(c.typ, id.length)
	} else if unshare {
		own = reflect.MakeSlice(c.typ, id.length, id.length)
		reflect.Copy(own, v)
	}
	if c.recursive {
		seen[id] = own
	}
	if c.key != nil {
		c.walkEntries(v, own, f, unshare)
	} else {
		c.walkElements(own.UnsafePointer(), id.length, f, unshare)
	}
	if unshare {
		v.Set(own)
	}
}

// cursor is room for one entry of a map, since the entries themselves have no address.
type cursor struct {
	iterator   reflect.MapIter
	key, value reflect.Value
}

func (c *container) walkEntries(from, to reflect.Value, f Func, unshare bool) {
	if len(c.spare) == 0 {
		c.spare = append(c.spare, &cursor{key: reflect.New(c.typ.Key()).Elem(), value: reflect.New(c.typ.Elem()).Elem()})
	}
	at := c.spare[len(c.spare)-1]
	c.spare = c.spare[:len(c.spare)-1]
	for at.iterator.Reset(from); at.iterator.Next(); {
		at.key.SetIterKey(&at.iterator)
		at.value.SetIterValue(&at.iterator)
		c.key.walk(at.key.Addr().UnsafePointer(), f, unshare)
		c.elem.walk(at.value.Addr().UnsafePointer(), f, unshare)
		if unshare {
			to.SetMapIndex(at.key, at.value)
		}
	}
	at.iterator.Reset(reflect.Value{})
	at.key.SetZero()
	at.value.SetZero()
	c.spare = append(c.spare, at)
}
