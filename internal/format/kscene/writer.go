package kscene

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
)

// Kind is the type of a value, and its first byte in the binary form.
type Kind uint8

// The kinds. Their numbers are part of the format.
const (
	Null Kind = iota
	False
	True
	Whole    // an integer from 0
	Negative // an integer below 0
	Short    // the shortest decimal that names a float32
	Double
	String
	Bytes
	List
	Record
	ObjectRef
	ComponentRef
	AssetPath
	EmbeddedAsset
	Invalid // what a Reader returns after a fault
)

func (k Kind) String() string {
	return [...]string{
		"null", "false", "true", "a number", "a number", "a number", "a number", "a string", "bytes", "a list",
		"a record", "a reference to an object", "a reference to a component", "an asset", "an asset", "invalid",
	}[k]
}

// Writer encodes the fields of one component or asset after another. Each is a run of [Writer.Field] and a value,
// from [Writer.Begin] to [Writer.Finish]. A value has one encoding only, whichever methods wrote it.
type Writer struct {
	tables *Tables
	data   []byte
}

// Begin starts on fields that go with the given tables.
func (w *Writer) Begin(tables *Tables) { w.tables, w.data = tables, w.data[:0] }

// Finish returns the fields.
func (w *Writer) Finish() []byte { return bytes.Clone(append(w.data, 0)) }

// Len returns the number of bytes written since Begin.
func (w *Writer) Len() int { return len(w.data) }

func (w *Writer) head(kind Kind, n uint64) {
	w.data = binary.AppendUvarint(append(w.data, byte(kind)), n)
}

// Field names the value that follows.
func (w *Writer) Field(name string) {
	w.data = binary.AppendUvarint(w.data, w.tables.Names.number(name)+1)
}

// Null writes nothing in particular: no reference, no slice, an unset value.
func (w *Writer) Null() { w.data = append(w.data, byte(Null)) }

// Bool writes true or false.
func (w *Writer) Bool(v bool) {
	kind := False
	if v {
		kind = True
	}
	w.data = append(w.data, byte(kind))
}

// Uint writes an integer.
func (w *Writer) Uint(v uint64) { w.head(Whole, v) }

// Int writes an integer.
func (w *Writer) Int(v int64) {
	if v < 0 {
		w.head(Negative, uint64(^v))
	} else {
		w.head(Whole, uint64(v))
	}
}

const (
	exactBelow = 1 << 24 // every integer below this is a float32
	quietNaN   = 0x7fc00000
)

func smallInteger(v float64) bool {
	return v == math.Trunc(v) && math.Abs(v) < exactBelow && (v != 0 || !math.Signbit(v))
}

// Float32 writes a number. All NaNs are alike.
func (w *Writer) Float32(v float32) {
	if smallInteger(float64(v)) {
		w.Int(int64(v))
	} else {
		w.data = appendFloat32(append(w.data, byte(Short)), v)
	}
}

func appendFloat32(data []byte, v float32) []byte {
	if math.IsNaN(float64(v)) {
		return binary.LittleEndian.AppendUint32(data, quietNaN)
	}
	return binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
}

// Float64 writes a number.
func (w *Writer) Float64(v float64) {
	if short, same := shorten(v); same {
		w.Float32(short)
	} else {
		w.data = binary.LittleEndian.AppendUint64(append(w.data, byte(Double)), math.Float64bits(v))
	}
}

// shorten returns the float32 that is written with the same digits as v, if there is one. JSON can't tell the two
// apart, so the binary form must not either.
func shorten(v float64) (short float32, same bool) {
	if smallInteger(v) || v == 0 || math.IsNaN(v) || math.IsInf(v, 0) {
		return float32(v), true
	}
	var a, b [32]byte
	digits := strconv.AppendFloat(a[:0], v, 'e', -1, 64)
	near, err := strconv.ParseFloat(string(digits), 32)
	return float32(near), err == nil && bytes.Equal(digits, strconv.AppendFloat(b[:0], near, 'e', -1, 32))
}

// widen undoes shorten.
func widen(short float32) float64 {
	var a [32]byte
	v, _ := strconv.ParseFloat(string(strconv.AppendFloat(a[:0], float64(short), 'e', -1, 32)), 64) // it is a number
	return v
}

// String writes a text, which need not be UTF-8.
func (w *Writer) String(v string) {
	w.head(String, uint64(len(v)))
	w.data = append(w.data, v...)
}

// Bytes writes data that is not meant to be read by people.
func (w *Writer) Bytes(v []byte) {
	w.head(Bytes, uint64(len(v)))
	w.data = append(w.data, v...)
}

// List starts a list of the next n values.
func (w *Writer) List(n int) { w.head(List, uint64(n)) }

// recount gives the list that was started as List(0), when Len was start, its true length.
func (w *Writer) recount(start, n int) {
	var count [binary.MaxVarintLen64]byte
	w.data = slices.Replace(w.data, start+1, start+2, binary.AppendUvarint(count[:0], uint64(n))...)
}

// Record starts a run of fields, up to [Writer.End].
func (w *Writer) Record() { w.data = append(w.data, byte(Record)) }

// End ends a record.
func (w *Writer) End() { w.data = append(w.data, 0) }

// Object writes a reference to the object with an index in the document.
func (w *Writer) Object(index int) { w.head(ObjectRef, uint64(index)) }

// Component writes a reference to an object's component, after nth others of its class.
func (w *Writer) Component(object int, class string, nth int) {
	w.head(ComponentRef, uint64(object))
	w.data = binary.AppendUvarint(binary.AppendUvarint(w.data, w.tables.Names.number(class)), uint64(nth))
}

// Asset writes the path of an asset: see [Resolve].
func (w *Writer) Asset(path string) { w.head(AssetPath, w.tables.Paths.number(path)) }

// Embedded writes a reference to one of the document's Assets.
func (w *Writer) Embedded(id string) { w.head(EmbeddedAsset, w.tables.Names.number(id)) }

// Mark is a point to which a Writer can go back.
type Mark struct{ data, names, paths int }

// Mark returns the present point.
func (w *Writer) Mark() Mark {
	return Mark{len(w.data), len(w.tables.Names.Texts), len(w.tables.Paths.Texts)}
}

// Undo takes back all that was written since m.
func (w *Writer) Undo(m Mark) {
	w.data = w.data[:m.data]
	w.tables.Names.truncate(m.names)
	w.tables.Paths.truncate(m.paths)
}
