package scenecodec

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/format/kscene"
)

// entry is a copy of one entry of a map.
type entry struct {
	key, value reflect.Value // pointers
	text       string        // of the key: its name in a record, or else something to sort by
}

// named reports whether a map is stored as a record, and not as a list of pairs.
func (s *shape) named() bool { return s.key.kind == stringKind || s.key.kind == textKind }

func (s *saver) entries(of *shape, m reflect.Value) *fault {
	list, f := s.sorted(of, m)
	if f != nil {
		return f
	}
	if of.named() {
		return s.namedEntries(of, list)
	}
	s.out.List(len(list))
	s.depth++
	for i, e := range list {
		s.out.List(2)
		if _, f = s.value(of.key, e.key.UnsafePointer(), false); f == nil {
			_, f = s.value(of.elem, e.value.UnsafePointer(), false)
		}
		if f != nil {
			return f.inItem(i)
		}
	}
	s.depth--
	return nil
}

func (s *saver) namedEntries(of *shape, list []entry) *fault {
	s.out.Record()
	for i, e := range list {
		if i > 0 && e.text == list[i-1].text {
			return faultOf(fmt.Errorf("two of its keys have the text %q", e.text))
		}
		s.out.Field(e.text)
		if _, f := s.value(of.elem, e.value.UnsafePointer(), false); f != nil {
			return f.inField(e.text)
		}
	}
	s.out.End()
	return nil
}

// sorted returns a map's entries in an order that depends on nothing but them. It leaves out those whose keys refer
// to something that is gone, since they could not be told apart when loaded.
func (s *saver) sorted(of *shape, m reflect.Value) ([]entry, *fault) {
	list := make([]entry, 0, m.Len())
	for at := m.MapRange(); at.Next(); {
		e := entry{key: reflect.New(of.key.typ), value: reflect.New(of.elem.typ)}
		e.key.Elem().SetIterKey(at)
		e.value.Elem().SetIterValue(at)
		var f *fault
		var gone bool
		if e.text, gone, f = s.keyText(of.key, e.key.UnsafePointer()); f != nil {
			return nil, f
		}
		if !gone {
			list = append(list, e)
		}
	}
	slices.SortFunc(list, func(a, b entry) int {
		if order := cmp.Or(compareNumbers(of.key, a.key.Elem(), b.key.Elem()), cmp.Compare(a.text, b.text)); order != 0 {
			return order
		}
		first, _, _ := s.try(of.elem, a.value.UnsafePointer()) // keys with NaN; a fault shows when they are written
		second, _, _ := s.try(of.elem, b.value.UnsafePointer())
		return cmp.Compare(first, second)
	})
	return list, nil
}

func compareNumbers(of *shape, a, b reflect.Value) int {
	switch of.kind {
	case intKind, durationKind:
		return cmp.Compare(a.Int(), b.Int())
	case uintKind:
		return cmp.Compare(a.Uint(), b.Uint())
	case floatKind:
		return cmp.Compare(a.Float(), b.Float())
	}
	return 0
}

func (s *saver) keyText(of *shape, at unsafe.Pointer) (text string, gone bool, f *fault) {
	switch of.kind {
	case intKind, durationKind, uintKind, floatKind:
		return "", false, nil
	case stringKind:
		return *(*string)(at), false, nil
	case textKind:
		text, err := marshal(of, at)
		return text, false, faultOf(err)
	}
	return s.try(of, at)
}

// try returns a value as it would be written, without writing it, and whether it refers to something that is gone.
func (s *saver) try(of *shape, at unsafe.Pointer) (text string, gone bool, f *fault) {
	var tables kscene.Tables
	trial := saver{capture: s.capture, depth: s.depth, trial: true}
	trial.out.Begin(&tables)
	_, f = trial.value(of, at, false)
	texts := slices.Concat([]string{string(trial.out.Finish())}, tables.Names.Texts, tables.Paths.Texts)
	return strings.Join(texts, "\x00"), trial.nulls > 0, f
}
