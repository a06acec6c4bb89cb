package picture

import (
	"slices"
	"testing"
)

var (
	red, green, blue = []byte{255, 0, 0, 255}, []byte{0, 255, 0, 255}, []byte{0, 0, 255, 255}
	black, white     = []byte{0, 0, 0, 255}, []byte{255, 255, 255, 255}
)

// bmpFile returns a file whose header of the given size goes on, or is followed, by extra.
func bmpFile(size, width, height, depth int, compression uint32, extra, pixels []byte) []byte {
	data := append(make([]byte, bmpFileHeaderSize+40), extra...)
	copy(data, "BM")
	le.PutUint32(data[10:], uint32(len(data)))
	le.PutUint32(data[14:], uint32(size))
	le.PutUint32(data[18:], uint32(width))
	le.PutUint32(data[22:], uint32(height))
	le.PutUint16(data[28:], uint16(depth))
	le.PutUint32(data[30:], compression)
	return append(data, pixels...)
}

func masks(values ...uint32) (data []byte) {
	for _, v := range values {
		data = le.AppendUint32(data, v)
	}
	return data
}

func TestBMPKinds(t *testing.T) {
	colors, rows := masks(0xff0000, 0xff00, 0xff), []byte{0, 0, 255, 9, 255, 0, 0}
	wantPix(t, "24 bits", bmpFile(40, 1, 2, 24, bmpPlain, nil, rows), 1, blue, red)
	wantPix(t, "from the top", bmpFile(40, 1, -2, 24, bmpPlain, nil, rows), 1, red, blue)
	wantPix(t, "unused alpha", bmpFile(40, 1, 1, 32, bmpPlain, nil, masks(0xff00)), 1, green)
	wantPix(t, "alpha", bmpFile(40, 1, 1, 32, bmpPlain, nil, masks(0x04010203)), 1, []byte{1, 2, 3, 4})
	wantPix(t, "555", bmpFile(40, 2, 1, 16, bmpPlain, nil, masks(0x001f7c00)), 2, red, blue)
	wantPix(t, "565", bmpFile(40, 2, 1, 16, bmpMasks, masks(0xf800, 0x7e0, 0x1f), masks(0xffff07e0)), 2, green, white)
	wantPix(t, "masks with alpha", bmpFile(56, 1, 1, 32, bmpMasks, masks(0xff000000, 0xff0000, 0xff00, 0xff),
		masks(0x01020300)), 1, []byte{1, 2, 3, 0})
	wantPix(t, "1 bit", bmpFile(40, 3, 1, 1, bmpPlain, colors, []byte{0xa0}), 3, green, red, green)
	wantPix(t, "4 bits", bmpFile(40, 3, 1, 4, bmpPlain, colors, []byte{0x21, 0}), 3, blue, green, red)
	wantPix(t, "runs of 8 bits", bmpFile(40, 4, 2, 8, bmpRuns8, colors,
		[]byte{0, 3, 2, 1, 2, 0, 5, 1, 0, 0, 0, 2, 2, 0, 1, 2, 0, 1}), 4, red, red, blue, red, blue, green, blue, green)
	wantPix(t, "runs of 4 bits", bmpFile(40, 6, 1, 4, bmpRuns4, colors,
		[]byte{3, 0x12, 0, 3, 0x02, 0x10, 0, 1}), 6, green, blue, green, red, blue, green)
	wantPix(t, "OS/2", slices.Concat([]byte("BM"), masks(0, 0, 32, 12, 0x00010001, 0x00080001),
		[]byte{0, 0, 255, 255, 0, 0, 1}), 1, blue)
}
