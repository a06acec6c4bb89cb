// Package walk finds values of chosen types inside any struct: in unexported fields, arrays, slices and maps too.
// It studies a type once by reflection and from then on goes by offsets. It does not follow pointers.
package walk

import (
	"reflect"
	"unsafe"
)

// Kind is the caller's name for a type that it looks for. Zero is any other type.
type Kind uint8

// Walker holds the plans for one question. It belongs to one goroutine.
type Walker struct {
	classify      func(reflect.Type) Kind
	allContainers bool
	plans         map[reflect.Type]*Plan
	seen          map[identity]reflect.Value // the containers of recursive types met in this walk, with their copies
}

// Finder returns a walker whose plans can [Plan.Visit] the values to which classify gives a kind.
func Finder(classify func(reflect.Type) Kind) *Walker {
	return &Walker{classify: classify, plans: map[reflect.Type]*Plan{}, seen: map[identity]reflect.Value{}}
}

// Copier is like [Finder], but its plans can also [Plan.Unshare], which looks into interfaces too.
func Copier(classify func(reflect.Type) Kind) *Walker {
	w := Finder(classify)
	w.allContainers = true
	return w
}

// Plan says where the values of interest lie in one type.
type Plan struct {
	walker     *Walker
	leaves     []leaf
	containers []*container
}

type leaf struct {
	offset uintptr
	kind   Kind
}

// container is a slice, a map or an array, or for a Copier an interface.
type container struct {
	offset    uintptr
	typ       reflect.Type
	key, elem *Plan
	recursive bool      // its elements may hold it again
	spare     []*cursor // for maps
}

// Empty reports whether a value of the plan's type holds nothing of interest.
func (p *Plan) Empty() bool { return len(p.leaves) == 0 && len(p.containers) == 0 }

// Plan returns the plan for t.
func (w *Walker) Plan(t reflect.Type) *Plan {
	p := w.plans[t]
	if p == nil {
		p = &Plan{walker: w}
		w.plans[t] = p // before it is filled, since a type may hold itself
		p.add(t, 0)
	}
	return p
}

func (p *Plan) add(t reflect.Type, offset uintptr) {
	w := p.walker
	if w.opens(t) {
		p.containers = append(p.containers, &container{offset: offset, typ: t, elem: &Plan{walker: w}})
	}
	if kind := w.classify(t); kind != 0 {
		p.leaves = append(p.leaves, leaf{offset, kind})
		return
	}
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			field := t.Field(i)
			p.add(field.Type, offset+field.Offset)
		}
	case reflect.Array, reflect.Slice, reflect.Map:
		if t.Size() == 0 || !w.reaches(t, map[reflect.Type]bool{}) {
			return
		}
		c := &container{offset: offset, typ: t, elem: w.Plan(t.Elem())}
		if t.Kind() == reflect.Map {
			c.key = w.Plan(t.Key())
		}
		c.recursive = t.Kind() != reflect.Array && w.holds(t.Elem(), t, map[reflect.Type]bool{})
		p.containers = append(p.containers, c)
	}
}

// opens reports whether t is an interface whose value the walker looks into.
func (w *Walker) opens(t reflect.Type) bool { return w.allContainers && t.Kind() == reflect.Interface }

// reaches reports whether a value of type t can hold anything that the walker has to look at.
func (w *Walker) reaches(t reflect.Type, met map[reflect.Type]bool) bool {
	if w.classify(t) != 0 || w.opens(t) || w.allContainers && (t.Kind() == reflect.Slice || t.Kind() == reflect.Map) {
		return true
	}
	return anyPart(t, met, func(part reflect.Type) bool { return w.reaches(part, met) })
}

func (w *Walker) holds(t, wanted reflect.Type, met map[reflect.Type]bool) bool {
	return t == wanted || w.opens(t) || anyPart(t, met, func(part reflect.Type) bool { return w.holds(part, wanted, met) })
}

// anyPart reports whether test holds for a type that t is made of. It looks into each type only once.
func anyPart(t reflect.Type, met map[reflect.Type]bool, test func(reflect.Type) bool) bool {
	if met[t] {
		return false
	}
	met[t] = true
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if test(t.Field(i).Type) {
				return true
			}
		}
	case reflect.Map:
		return test(t.Key()) || test(t.Elem())
	case reflect.Array, reflect.Slice:
		return test(t.Elem())
	}
	return false
}

// identity tells the containers of a recursive type apart, so that data that holds itself is walked once.
type identity struct {
	typ    reflect.Type
	data   unsafe.Pointer
	length int
}
