package store

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"
)

// Class is what the store knows about a component type. It never changes, and all worlds share it.
type Class struct {
	Type reflect.Type
	Rank Rank

	id         uint16 // of its pool in every world, so that pages can move between worlds; from 1
	size       uintptr
	baseOffset uintptr
	pageShift  uint32
	events     [eventCount]func(unsafe.Pointer)
	phases     [phaseCount]func(unsafe.Pointer, float32)
	runs       bool // it has Start or an update

	allocate func(n int) unsafe.Pointer
	assign   func(to, from unsafe.Pointer)
	zero     func(unsafe.Pointer)
	box      func(unsafe.Pointer) any
}

// Rank is a type's place in the update order.
type Rank struct {
	order     int
	name, pkg string
}

// RankOf returns the rank of the type that value points at.
func RankOf[T any](value *T) Rank {
	t := reflect.TypeFor[T]()
	rank := Rank{name: t.Name(), pkg: t.PkgPath()}
	if ordered, ok := any(value).(interface{ Order() int }); ok {
		rank.order = ordered.Order()
	}
	return rank
}

// Compare orders by Order, then by name.
func (r Rank) Compare(o Rank) int {
	return cmp.Or(cmp.Compare(r.order, o.order), cmp.Compare(r.name, o.name), cmp.Compare(r.pkg, o.pkg))
}

var (
	classes    sync.Map // reflect.Type to *Class
	classCount atomic.Uint32
)

// ClassOf returns the class of T, whose Base is where base finds it. It panics if T has a fault that would
// otherwise go unnoticed.
func ClassOf[T any](base func(*T) *Base) *Class {
	t := reflect.TypeFor[T]()
	known, ok := classes.Load(t)
	if !ok {
		known, _ = classes.LoadOrStore(t, newClass(t, base))
	}
	return known.(*Class)
}

func newClass[T any](t reflect.Type, base func(*T) *Base) *Class {
	if !embedsBase(t) {
		panic(fmt.Sprintf("kodiak: %v reaches its Component through a pointer; embed kodiak.Component by value", t))
	}
	methods := hookMethods(reflect.PointerTo(t))
	checkHooks(t, methods, 0)
	id := classCount.Add(1)
	if id > math.MaxUint16 {
		panic(fmt.Sprintf("kodiak: a program may use %d component types", math.MaxUint16))
	}
	sample := new(T)
	c := &Class{
		id:         uint16(id),
		Type:       t,
		Rank:       RankOf(sample),
		size:       t.Size(),
		baseOffset: uintptr(unsafe.Pointer(base(sample))) - uintptr(unsafe.Pointer(sample)),
		pageShift:  uint32(bits.Len(uint(min(max(maxPageBytes/t.Size(), 1), maxPageLen))) - 1),
		allocate:   func(n int) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(make([]T, n))) },
		assign:     func(to, from unsafe.Pointer) { *(*T)(to) = *(*T)(from) },
		zero:       func(p unsafe.Pointer) { var zero T; *(*T)(p) = zero },
		box:        func(p unsafe.Pointer) any { return (*T)(p) },
	}
	// A method taken as a function is called with no interface in between, and a *T is passed as any pointer is.
	for i, m := range methods[:eventCount] {
		if m.Func.IsValid() {
			f := m.Func.Interface().(func(*T))
			c.events[i] = *(*func(unsafe.Pointer))(unsafe.Pointer(&f))
		}
	}
	c.runs = c.events[start] != nil
	for i, m := range methods[eventCount:][:phaseCount] {
		if m.Func.IsValid() {
			f := m.Func.Interface().(func(*T, float32))
			c.phases[i], c.runs = *(*func(unsafe.Pointer, float32))(unsafe.Pointer(&f)), true
		}
	}
	return c
}

// IsComponent reports whether t is a component type, registered or not.
func IsComponent(t reflect.Type) bool { return t.Kind() == reflect.Struct && embedsBase(t) }

// embedsBase reports whether the shallowest Component embedded in t, which is the one that Go promotes, is reached
// through no pointer.
func embedsBase(t reflect.Type) bool {
	type path struct {
		typ     reflect.Type
		byValue bool
	}
	met := map[reflect.Type]bool{}
	for queue := []path{{t, true}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if at.typ.Kind() == reflect.Pointer {
			at = path{at.typ.Elem(), false}
		}
		if at.typ.Kind() != reflect.Struct || met[at.typ] {
			continue
		}
		met[at.typ] = true
		if at.typ.ConvertibleTo(reflect.TypeFor[Base]()) {
			return at.byValue
		}
		for _, field := range embedded(at.typ) {
			queue = append(queue, path{field.Type, at.byValue})
		}
	}
	return false
}

func embedded(t reflect.Type) (fields []reflect.StructField) {
	if t.Kind() == reflect.Struct {
		for i := range t.NumField() {
			if field := t.Field(i); field.Anonymous {
				fields = append(fields, field)
			}
		}
	}
	return fields
}
