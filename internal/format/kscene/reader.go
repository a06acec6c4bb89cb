package kscene

import "math"

// ErrValue is the fault of a value that a [Reader] gives as Invalid.
var ErrValue = damaged("a value can't be read")

// Reader decodes the fields of a component or an asset, value by value. Its exported fields describe the value that
// [Reader.Next] has just read.
type Reader struct {
	Kind Kind
	// N is the length of a List, the object of an ObjectRef or ComponentRef, or the place of an AssetPath in the
	// table of paths.
	N    int
	Data []byte // of a String or Bytes; a part of the file
	Text string // the class of a ComponentRef, an AssetPath, or the id of an EmbeddedAsset
	Nth  int    // of a ComponentRef

	bits   uint64 // of a number
	tables *Tables
	cursor
}

// Begin starts on fields that were written with the given tables.
func (r *Reader) Begin(tables *Tables, fields []byte) {
	r.tables, r.data, r.at, r.broken = tables, fields, 0, false
}

// Field reads the place in the table of names of a record's next field, whose value follows. At the end of the
// record, and after a fault, it returns false.
func (r *Reader) Field() (name int, ok bool) {
	n := r.below(len(r.tables.Names.Texts) + 1)
	return n - 1, n > 0
}

// Name returns a text from the table of names.
func (r *Reader) Name(name int) string { return r.tables.Names.Texts[name] }

// Done reports whether all has been read, with no fault.
func (r *Reader) Done() bool { return !r.broken && r.left() == 0 }

// Next reads a value. The items of a List and the fields of a Record are left to be read.
func (r *Reader) Next() Kind {
	switch r.Kind = Kind(r.byte()); r.Kind {
	case Null, False, True, Record:
	case Whole:
		r.bits = r.uvarint()
	case Negative:
		if r.bits = r.uvarint(); r.bits > math.MaxInt64 {
			r.fail()
		}
	case Short:
		r.bits = uint64(r.uint32())
	case Double:
		r.bits = uint64(r.uint32())
		r.bits |= uint64(r.uint32()) << 32
	case String, Bytes:
		r.Data = r.bytes()
	case List:
		r.N = r.count()
	case ObjectRef:
		r.N = r.below(MaxRecords)
	case ComponentRef:
		r.N = r.below(MaxRecords)
		r.text(&r.tables.Names)
		r.Nth = r.below(MaxRecords)
	case AssetPath:
		r.N = r.text(&r.tables.Paths)
	case EmbeddedAsset:
		r.text(&r.tables.Names)
	default:
		r.fail()
	}
	if r.broken {
		r.Kind = Invalid
	}
	return r.Kind
}

func (r *Reader) text(t *Table) int {
	n := r.below(len(t.Texts))
	if !r.broken {
		r.Text = t.Texts[n]
	}
	return n
}

// IsNumber reports whether the value is a number.
func (r *Reader) IsNumber() bool { return r.Kind >= Whole && r.Kind <= Double }

// Float64 returns a number.
func (r *Reader) Float64() float64 {
	switch r.Kind {
	case Whole:
		return float64(r.bits)
	case Negative:
		return float64(^int64(r.bits))
	case Short:
		return widen(math.Float32frombits(uint32(r.bits)))
	}
	return math.Float64frombits(r.bits)
}

// Float32 returns a number, and whether it is in range.
func (r *Reader) Float32() (v float32, fits bool) {
	if r.Kind == Short {
		return math.Float32frombits(uint32(r.bits)), true
	}
	v = float32(r.Float64())
	return v, !math.IsInf(float64(v), 0)
}

// exactFloat is the size up to which a number with a point or an exponent surely means one integer.
const exactFloat = 1 << 53

// Int returns a number, and whether it is an int64.
func (r *Reader) Int() (v int64, fits bool) {
	switch r.Kind {
	case Whole:
		return int64(r.bits), r.bits <= math.MaxInt64
	case Negative:
		return ^int64(r.bits), true
	}
	f := r.Float64()
	return int64(f), f == math.Trunc(f) && math.Abs(f) <= exactFloat
}

// Uint returns a number, and whether it is a uint64.
func (r *Reader) Uint() (v uint64, fits bool) {
	if r.Kind == Whole {
		return r.bits, true
	}
	signed, fits := r.Int()
	return uint64(signed), fits && signed >= 0
}

// Number returns a number as it is written in JSON.
func (r *Reader) Number() string { return string(appendNumber(nil, r)) }
