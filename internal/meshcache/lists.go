package meshcache

import (
	"slices"
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/format/model"
)

// blockSize is how much of a list is read, summed and checked at once. It fits the processor's second-level cache.
const blockSize = 256 << 10

// rawList is a vertex or index list of a mesh, seen as the bytes that it has in memory and in the file.
type rawList struct {
	mesh        int
	indices     bool // otherwise it holds floats
	length      int
	elementSize int
	allocate    func(length int)
	bytes       func() []byte
}

// listsOf returns the lists of all meshes, in the order in which they are stored.
func listsOf(file *model.File) (lists []rawList) {
	for i := range file.Meshes {
		m := &file.Meshes[i].Mesh
		indices := rawListOf(i, &m.Indices)
		indices.indices = true
		lists = append(lists, indices, rawListOf(i, &m.Positions), rawListOf(i, &m.Normals), rawListOf(i, &m.Tangents),
			rawListOf(i, &m.UVs), rawListOf(i, &m.UVs2), rawListOf(i, &m.Colors))
	}
	return lists
}

// rawListOf needs a T that is made of 4-byte numbers only.
func rawListOf[T any](mesh int, s *[]T) rawList {
	size := int(unsafe.Sizeof(*new(T)))
	return rawList{
		mesh:        mesh,
		length:      len(*s),
		elementSize: size,
		allocate:    func(length int) { *s = make([]T, length) },
		bytes:       func() []byte { return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(*s))), len(*s)*size) },
	}
}

// block is a piece of a list.
type block struct {
	data    []byte
	mesh    int
	indices bool
	offset  int64 // from the first block
}

func blocksOf(lists []rawList) (blocks []block) {
	var offset int64
	for _, l := range lists {
		for data := range slices.Chunk(l.bytes(), blockSize) {
			blocks = append(blocks, block{data, l.mesh, l.indices, offset})
			offset += int64(len(data))
		}
	}
	return blocks
}

func (b *block) words() []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(b.data))), len(b.data)/4)
}
