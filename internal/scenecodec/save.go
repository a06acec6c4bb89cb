package scenecodec

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/format/kscene"
)

// saver writes values. Its methods report whether the value would be loaded as zero, and so may be left out.
type saver struct {
	*capture
	out   kscene.Writer
	user  string // the name of what is being saved
	depth int
	trial bool // the result is only for sorting
	nulls int  // how many references have been written as null because their target is gone or dropped
}

func (s *saver) record(tables *kscene.Tables, l *layout, at unsafe.Pointer, user string) ([]byte, *fault) {
	s.out.Begin(tables)
	s.user, s.depth = user, 0
	_, f := s.fields(l.top, at, l.defaults != nil)
	return s.out.Finish(), f
}

func blank(at unsafe.Pointer, size uintptr) bool {
	return !slices.ContainsFunc(unsafe.Slice((*byte)(at), size), func(b byte) bool { return b != 0 })
}

// fields leaves out those that are zero unless all is set, which it is where they would be loaded as defaults.
func (s *saver) fields(of *shape, at unsafe.Pointer, all bool) (zero bool, f *fault) {
	zero = true
	for i := range of.fields {
		each := &of.fields[i]
		address := unsafe.Add(at, each.offset)
		if !all && blank(address, each.shape.size) {
			continue
		}
		mark := s.out.Mark()
		s.out.Field(each.name)
		empty, f := s.value(each.shape, address, all)
		if f != nil {
			return false, f.inField(each.name)
		}
		if zero = zero && empty; empty && !all {
			s.out.Undo(mark)
		}
	}
	return zero, nil
}

var errTooDeep = fmt.Errorf("%w, and may not hold themselves", kscene.ErrTooDeep)

// value writes the value of shape of at an address. all is as for fields.
func (s *saver) value(of *shape, at unsafe.Pointer, all bool) (zero bool, f *fault) {
	if s.depth++; s.depth > kscene.MaxDepth {
		return false, faultOf(errTooDeep)
	}
	if s.out.Len() > kscene.MaxFileSize {
		return false, faultOf(fmt.Errorf("it takes more than the %d bytes that a scene may have", kscene.MaxFileSize))
	}
	switch {
	case of.kind <= durationKind && of.kind != unsavable:
		zero = s.scalar(of, at)
	case of.nullable() && of.kind != optionalKind && *(*unsafe.Pointer)(at) == nil: // each starts with a pointer
		s.out.Null()
		zero = true
	case of.kind >= objectKind:
		zero, f = s.reference(of, at)
	default:
		zero, f = s.composite(of, at, all)
	}
	s.depth--
	return zero, f
}

func (s *saver) scalar(of *shape, at unsafe.Pointer) (zero bool) {
	switch of.kind {
	case boolKind:
		s.out.Bool(*(*bool)(at))
	case intKind:
		unused := 64 - 8*of.size
		s.out.Int(int64(loadBits(at, of.size)<<unused) >> unused)
	case uintKind:
		s.out.Uint(loadBits(at, of.size))
	case floatKind:
		if of.size == 4 {
			s.out.Float32(*(*float32)(at))
		} else {
			s.out.Float64(*(*float64)(at))
		}
	case complexKind:
		s.out.List(2)
		s.scalar(of.elem, at)
		s.scalar(of.elem, unsafe.Add(at, of.elem.size))
	case durationKind:
		s.out.String((*time.Duration)(at).String())
	case stringKind:
		s.out.String(*(*string)(at))
		return *(*string)(at) == ""
	}
	return blank(at, of.size)
}

func loadBits(at unsafe.Pointer, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*(*uint8)(at))
	case 2:
		return uint64(*(*uint16)(at))
	case 4:
		return uint64(*(*uint32)(at))
	}
	return *(*uint64)(at)
}

func (s *saver) composite(of *shape, at unsafe.Pointer, all bool) (zero bool, f *fault) {
	switch of.kind {
	case textKind:
		text, err := marshal(of, at)
		s.out.String(text)
		return valueAt(of, at).IsZero(), faultOf(err)
	case bytesKind:
		s.out.Bytes(*(*[]byte)(at))
	case structKind:
		s.out.Record()
		zero, f = s.fields(of, at, all)
		s.out.End()
	case vectorKind:
		return s.items(of.fields[0].shape, at, len(of.fields))
	case arrayKind:
		return s.items(of.elem, at, of.typ.Len())
	case sliceKind:
		v := valueAt(of, at)
		_, f = s.items(of.elem, v.UnsafePointer(), v.Len())
	case mapKind:
		f = s.entries(of, valueAt(of, at))
	case boxKind:
		_, f = s.value(of.elem, *(*unsafe.Pointer)(at), false)
	case optionalKind:
		return s.optional(of, at)
	default:
		f = faultOf(unsavableError(of.typ))
	}
	return zero, f
}

func valueAt(of *shape, at unsafe.Pointer) reflect.Value { return reflect.NewAt(of.typ, at).Elem() }

// marshal returns a value's text, and makes sure that it can be read: else the whole file would fail to load.
func marshal(of *shape, at unsafe.Pointer) (string, error) {
	data, err := reflect.NewAt(of.typ, at).Interface().(encoding.TextMarshaler).MarshalText()
	if err != nil {
		return "", err
	}
	text := string(data)
	if err := unmarshal(of, reflect.New(of.typ).UnsafePointer(), []byte(text)); err != nil {
		return "", fmt.Errorf("its text %.80q can't be restored, since UnmarshalText refuses it: %w", text, err)
	}
	return text, nil
}

const leaveOut = `tag the field kodiak:"-" and set it again in Awake`

func unsavableError(t reflect.Type) error {
	if t.Kind() == reflect.Pointer {
		return fmt.Errorf("a %v can't be restored, since others may share what it points to; "+
			"hold the data by value, or %s", t, leaveOut)
	}
	return fmt.Errorf("a %v can't be restored; %s", t, leaveOut)
}

func (s *saver) items(of *shape, first unsafe.Pointer, n int) (zero bool, f *fault) {
	s.out.List(n)
	zero = true
	for i := range n {
		empty, f := s.value(of, unsafe.Add(first, uintptr(i)*of.size), false)
		if f != nil {
			return false, f.inItem(i)
		}
		zero = zero && empty
	}
	return zero, nil
}

// optional writes null for an unset value. So one that is set, and may itself be null, goes into a list.
func (s *saver) optional(of *shape, at unsafe.Pointer) (zero bool, f *fault) {
	switch {
	case !*(*bool)(unsafe.Add(at, of.setOffset)):
		s.out.Null()
		return true, nil
	case of.elem.nullable():
		_, f = s.items(of.elem, at, 1)
	default:
		s.depth-- // it is the same value
		_, f = s.value(of.elem, at, false)
		s.depth++
	}
	return false, f
}
