package gltf

import (
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/kodiak3d/kodiak/geom"
)

type componentType int

const (
	typeByte   componentType = 5120
	typeUByte  componentType = 5121
	typeShort  componentType = 5122
	typeUShort componentType = 5123
	typeUInt   componentType = 5125
	typeFloat  componentType = 5126
)

var (
	componentSizes = map[componentType]int{
		typeByte: 1, typeUByte: 1, typeShort: 2, typeUShort: 2, typeUInt: 4, typeFloat: 4,
	}
	// shapes holds the rows and columns of each type of element.
	shapes = map[string][2]int{
		"SCALAR": {1, 1}, "VEC2": {2, 1}, "VEC3": {3, 1}, "VEC4": {4, 1}, "MAT2": {2, 2}, "MAT3": {3, 3}, "MAT4": {4, 4},
	}
)

func readComponentType(v value) componentType {
	t := componentType(v.required().int(0))
	if componentSizes[t] == 0 {
		v.want("5120, 5121, 5122, 5123, 5125 or 5126")
	}
	return t
}

func (t componentType) unsigned() bool { return t == typeUByte || t == typeUShort || t == typeUInt }

func (t componentType) uint(in []byte) uint32 {
	switch t {
	case typeUByte:
		return uint32(in[0])
	case typeUShort:
		return uint32(le.Uint16(in))
	}
	return le.Uint32(in)
}

// decode fills out from tightly packed components.
func (t componentType) decode(out []float32, in []byte, normalized bool) {
	for i := range out {
		var v, largest float32
		switch t {
		case typeFloat:
			out[i] = math.Float32frombits(le.Uint32(in[4*i:]))
			continue
		case typeByte:
			v, largest = float32(int8(in[i])), math.MaxInt8
		case typeUByte:
			v, largest = float32(in[i]), math.MaxUint8
		case typeShort:
			v, largest = float32(int16(le.Uint16(in[2*i:]))), math.MaxInt16
		case typeUShort:
			v, largest = float32(le.Uint16(in[2*i:])), math.MaxUint16
		case typeUInt:
			v, largest = float32(le.Uint32(in[4*i:])), math.MaxUint32
		}
		if normalized {
			v = max(v/largest, -1)
		}
		out[i] = v
	}
}

// accessor is a list of elements in a buffer, all of which are known to lie inside it.
type accessor struct {
	at            value
	shape         string
	component     componentType
	normalized    bool
	count         int
	rows, columns int
	size, stride  int    // of an element, and from one to the next, in bytes
	data          []byte // nil if the elements are zero

	sparseIndices []uint32
	sparseValues  []byte
}

func (r *reader) readAccessor(v value) *accessor {
	a := &accessor{
		at: v, shape: v.field("type").required().string(""), component: readComponentType(v.field("componentType")),
		normalized: v.field("normalized").bool(), count: v.field("count").required().int(0),
	}
	shape, ok := shapes[a.shape]
	if !ok {
		v.field("type").want("SCALAR, VEC2, VEC3, VEC4, MAT2, MAT3 or MAT4")
	}
	a.rows, a.columns = shape[0], shape[1]
	if a.size = a.rows * componentSizes[a.component]; a.columns > 1 {
		a.size = (a.size + 3) &^ 3 * a.columns // each column starts at a multiple of four
	}
	if ref := v.field("bufferView"); ref.exists() {
		if a.stride = r.views.get(ref).stride; a.stride == 0 {
			a.stride = a.size
		}
		if a.stride < a.size {
			v.fail("its elements have %d bytes, but the byteStride of its buffer view is %d", a.size, a.stride)
		}
		a.data = r.elements(v, a.count, a.size, a.stride)
	}
	if sparse := v.field("sparse"); sparse.exists() {
		r.readSparse(a, sparse)
	}
	return a
}

// elements returns the bytes from v's offset into its buffer view, which must hold count elements.
func (r *reader) elements(v value, count, size, stride int) []byte {
	data, offset := r.views.get(v.field("bufferView")).data, v.field("byteOffset").int(0)
	if count == 0 {
		return nil
	}
	if end := int64(offset) + int64(count-1)*int64(stride) + int64(size); end > int64(len(data)) {
		v.fail("its %d elements end at byte %d of a buffer view that has %d", count, end, len(data))
	}
	return data[offset:]
}

func (r *reader) readSparse(a *accessor, v value) {
	count, indices := v.field("count").required().int(0), v.field("indices").required()
	t := readComponentType(indices.field("componentType"))
	if !t.unsigned() {
		indices.field("componentType").want("5121, 5123 or 5125")
	}
	size := componentSizes[t]
	data := r.elements(indices, count, size, size)
	a.sparseValues = r.elements(v.field("values").required(), count, a.size, a.size)
	r.spend(v, count, 4)
	a.sparseIndices = make([]uint32, count)
	for i := range a.sparseIndices {
		if a.sparseIndices[i] = t.uint(data[i*size:]); a.sparseIndices[i] >= uint32(a.count) {
			indices.fail("entry %d is %d, but the accessor has %d elements", i, a.sparseIndices[i], a.count)
		}
	}
}

// accessor returns the accessor that ref refers to, which must be of one of the given types.
func (r *reader) accessor(ref value, shapes ...string) *accessor {
	a := r.accessors.get(ref)
	if !slices.Contains(shapes, a.shape) {
		ref.fail("expected an accessor of type %s, but %s is %s", strings.Join(shapes, " or "), a.at.path(), a.shape)
	}
	r.spend(ref, len(a.sparseIndices), 4) // each use goes through them all
	return a
}

// asFractions returns a as it is read where integers can only stand for fractions, whatever its flag says.
func (a accessor) asFractions() *accessor {
	a.normalized = true
	return &a
}

// selection is some of an accessor's elements: those in a rising list, or else a range.
type selection struct {
	first, count int
	list         []uint32
}

func (a *accessor) all() selection { return selection{count: a.count} }

// element returns the index in the accessor of the selection's element i.
func (s selection) element(i int) int {
	if s.list != nil {
		return int(s.list[i])
	}
	return s.first + i
}

func (s selection) find(element uint32) (int, bool) {
	if s.list != nil {
		return slices.BinarySearch(s.list, element)
	}
	i := int(element) - s.first
	return i, i >= 0 && i < s.count
}

// each calls decode with the bytes of the selected elements that are not zero. For one that is replaced by a
// sparse value, the later call counts.
func (a *accessor) each(s selection, decode func(i int, in []byte)) {
	for i := 0; i < s.count && a.data != nil; i++ {
		decode(i, a.data[s.element(i)*a.stride:])
	}
	for n, element := range a.sparseIndices {
		if i, ok := s.find(element); ok {
			decode(i, a.sparseValues[n*a.size:])
		}
	}
}

// packed reports whether a's numbers are all in its buffer, with nothing between them.
func (a *accessor) packed() bool {
	return a.data != nil && a.stride == a.size && a.columns == 1 && len(a.sparseIndices) == 0
}

// floats returns the selected elements, each padded with zeros to width numbers.
func (a *accessor) floats(s selection, width int) []float32 {
	out, columnSize := make([]float32, s.count*width), a.size/a.columns
	if a.packed() && s.list == nil && width == a.rows {
		a.component.decode(out, a.data[s.first*a.size:], a.normalized)
		return out
	}
	a.each(s, func(i int, in []byte) {
		for c := range a.columns {
			a.component.decode(out[i*width+c*a.rows:][:a.rows], in[c*columnSize:], a.normalized)
		}
	})
	return out
}

func isFinite(v float32) bool { return v-v == 0 }

// finiteFloats is floats for data that is of no use with NaN or infinity in it. It fails at ref.
func (a *accessor) finiteFloats(ref value, s selection, width int) []float32 {
	out := a.floats(s, width)
	for i, v := range out {
		if !isFinite(v) {
			ref.fail("element %d of %s holds %v", s.element(i/width), a.at.path(), v)
		}
	}
	return out
}

func (a *accessor) uints() []uint32 {
	out := make([]uint32, a.count)
	if a.packed() {
		for i := range out {
			out[i] = a.component.uint(a.data[i*a.size:])
		}
		return out
	}
	a.each(a.all(), func(i int, in []byte) { out[i] = a.component.uint(in) })
	return out
}

// as returns the memory of numbers as vectors. Each of these types is nothing but float32 fields.
func as[T geom.Vec2 | geom.Vec3 | geom.Vec4 | geom.Quat | geom.Color | geom.Mat4](numbers []float32) []T {
	var vector T
	count := len(numbers) * 4 / int(unsafe.Sizeof(vector))
	if count == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&numbers[0])), count)
}
