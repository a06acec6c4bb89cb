package kscene

import (
	"fmt"
	"slices"

	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/prefault"
)

// Owner returns the object that has a component, and whether that is switched off.
func (s *Section) Owner(record int) (object int, disabled bool) {
	return int(s.owners[record]), s.places[record]&1 != 0
}

// Asset returns the id and the kind of an embedded asset.
func (f *File) Asset(record int) (id, kind string) {
	return f.Assets.assets[record].ID, f.Assets.assets[record].Kind
}

// Body returns the fields of a component or an asset as they are stored, or an id.
func (f *File) Body(s *Section, record int) []byte {
	c := cursor{data: f.data, at: int(s.bodies[record])}
	if size := int(c.data[c.at]); size < 0x80 {
		return c.data[c.at+1:][:size:size]
	}
	return c.bytes()
}

// Begin points r at the fields of a component or an asset.
func (f *File) Begin(r *Reader, s *Section, record int) { r.Begin(&s.Tables, f.Body(s, record)) }

// Address names a component by its class's place in File.Classes, and its own in that.
type Address struct{ Class, Record uint32 }

// Order returns every component: object by object, and in their order on each.
func (f *File) Order() ([]Address, error) {
	starts := prefault.Slice(make([]uint32, f.Objects()+1))
	for _, s := range f.Classes {
		for _, owner := range s.owners {
			starts[owner+1]++
		}
	}
	for i := range f.Objects() {
		starts[i+1] += starts[i]
	}
	order := prefault.Slice(make([]Address, starts[f.Objects()]))
	taken := make([]bool, len(order))
	for class, s := range f.Classes {
		for record, owner := range s.owners {
			at := starts[owner] + s.places[record]>>1
			if at >= starts[owner+1] || taken[at] {
				return nil, f.Fault(s, record, nil, damaged("its place among the object's components is not possible"))
			}
			order[at], taken[at] = Address{uint32(class), uint32(record)}, true
		}
	}
	return order, nil
}

// CheckObject returns an error unless there is an object with the index.
func (f *File) CheckObject(object int) error {
	if object >= f.Objects() {
		return fmt.Errorf("it refers to object number %d, and the scene has %d", object, f.Objects())
	}
	return nil
}

// Component returns the component of an object that comes after nth others of its class, if there is one.
func (f *File) Component(object int, class string, nth int) (Address, bool) {
	if n, known := f.byClass[class]; known {
		owners := f.Classes[n].owners
		first, _ := slices.BinarySearch(owners, uint32(object))
		if record := first + nth; record < len(owners) && int(owners[record]) == object {
			return Address{uint32(n), uint32(record)}, true
		}
	}
	return Address{}, false
}

// Find is Component for a reference, which must not dangle.
func (f *File) Find(object int, class string, nth int) (Address, error) {
	if address, found := f.Component(object, class, nth); found {
		return address, nil
	}
	if err := f.CheckObject(object); err != nil {
		return Address{}, err
	}
	return Address{}, missingComponent(f.objectName(object), class, nth)
}

func missingComponent(object, class string, nth int) error {
	if nth > 0 {
		return fmt.Errorf("it refers to the %s with index %d on %q, which has not that many", class, nth, object)
	}
	return fmt.Errorf("it refers to the %s on %q, which has none", class, object)
}

// FindAsset returns the record of an embedded asset.
func (f *File) FindAsset(id string) (int, error) {
	record, known := f.Assets.assetIDs[id]
	if !known {
		return 0, missingAsset(id)
	}
	return record, nil
}

func missingAsset(id string) error {
	return fmt.Errorf("it refers to the embedded asset %q, and there is none with that id", id)
}

// Skip passes over what is left of the value that r has just read, and checks it. depth is that of the value.
func (f *File) Skip(r *Reader, depth int) (err error) {
	if depth > MaxDepth {
		return ErrTooDeep
	}
	switch r.Kind {
	case Invalid:
		return ErrValue
	case ObjectRef:
		err = f.CheckObject(r.N)
	case ComponentRef:
		_, err = f.Find(r.N, r.Text, r.Nth)
	case EmbeddedAsset:
		_, err = f.FindAsset(r.Text)
	case List:
		for n := r.N; n > 0 && err == nil; n-- {
			r.Next()
			err = f.Skip(r, depth+1)
		}
	case Record:
		for err == nil {
			if _, ok := r.Field(); !ok {
				break
			}
			r.Next()
			err = f.Skip(r, depth+1)
		}
	}
	return err
}

// CheckRecord checks the fields of a record without using them.
func (f *File) CheckRecord(s *Section, record int) error {
	r := Reader{Kind: Record}
	f.Begin(&r, s, record)
	err := f.Skip(&r, 0)
	if err == nil && !r.Done() {
		err = ErrValue
	}
	if err != nil {
		return f.Fault(s, record, nil, err)
	}
	return nil
}

func (f *File) objectName(object int) (name string) {
	f.ReadRun(object/RunLength, func(i int, head *Head, _ *gfx.Pose) {
		if i == object {
			name = head.Name
		}
	})
	return name
}

// Fault returns err with the place of the value at path in a record, and with the names of object, class and field.
func (f *File) Fault(s *Section, record int, path Path, err error) error {
	var subject string
	if s.kind == assetList {
		subject = fmt.Sprintf("the %s %q", s.assets[record].Kind, s.assets[record].ID)
	} else {
		subject = fmt.Sprintf("%s on %q", s.Class, f.objectName(int(s.owners[record])))
	}
	if len(path) > 0 {
		subject += ", field " + path.String()
	}
	e := &Error{File: f.Name, Err: fmt.Errorf("%s: %w", subject, err)}
	if f.Locate != nil {
		e.Line, e.Column = f.Locate(s.Class, record, path)
	} else {
		e.Offset = int(s.bodies[record])
	}
	return e
}
