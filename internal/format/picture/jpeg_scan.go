package picture

import (
	"fmt"
	"slices"
)

// huffmanCode is a canonical code: the symbols in order, and how many have each length from 1 to 16 bits.
type huffmanCode struct {
	counts  [16]byte
	symbols []byte
}

// jpegBits reads the coded data of a scan. After a fault it gives zeros.
type jpegBits struct {
	data    []byte
	current byte
	left    int // bits of current
	bad     bool
}

func (b *jpegBits) bit() int {
	if b.left == 0 {
		switch {
		case len(b.data) >= 1 && b.data[0] != 0xff:
			b.current, b.data = b.data[0], b.data[1:]
		case len(b.data) >= 2 && b.data[1] == 0:
			b.current, b.data = 0xff, b.data[2:]
		default:
			b.current, b.bad = 0, true
		}
		b.left = 8
	}
	b.left--
	return int(b.current >> b.left & 1)
}

func (b *jpegBits) bits(n int) (v int) {
	for range n {
		v = v<<1 | b.bit()
	}
	return v
}

// signed reads a number whose magnitude has n bits.
func (b *jpegBits) signed(n int) int {
	if n > 16 {
		b.bad = true
		return 0
	}
	v := b.bits(n)
	if v < 1<<n>>1 {
		v -= 1<<n - 1
	}
	return v
}

func (b *jpegBits) symbol(code *huffmanCode) int {
	first, offset := 0, 0 // the first symbol of a length, and how far the bits lie past its code
	for _, count := range &code.counts {
		if offset = offset<<1 | b.bit(); offset < int(count) {
			return int(code.symbols[first+offset])
		}
		first, offset = first+int(count), offset-int(count)
	}
	b.bad = true
	return 0
}

// jpegScan is one pass over some planes. It gives the coefficients from first to last, down to the bit at shift.
type jpegScan struct {
	jpegBits
	planes             []scannedPlane
	first, last, shift int
	refining           bool // it adds one bit to what earlier scans gave
	emptyBlocks        int  // that follow with no new coefficient
}

type scannedPlane struct {
	*jpegPlane
	dc, ac   *huffmanCode
	previous int // the last block's first coefficient
}

// readScan returns what follows the scan's data.
func (f *jpegFile) readScan(header, data []byte) ([]byte, error) {
	if f.scans++; f.scans > maxJPEGScans {
		return nil, fmt.Errorf("the file has more than the limit of %d scans", maxJPEGScans)
	}
	s, ok := f.newScan(header)
	if !ok {
		return nil, damagedJPEG("the header of a scan")
	}
	columns, rows := f.units()
	if p := s.planes[0]; len(s.planes) == 1 { // then a unit is one block, and those outside the picture are left out
		columns, rows = divideUp(p.width, 8), divideUp(p.height, 8)
	}
	s.data = data
	for unit := 0; unit < columns*rows && !s.bad; unit++ {
		if f.restart > 0 && unit > 0 && unit%f.restart == 0 {
			s.restart(unit/f.restart - 1)
		}
		s.readUnit(unit%columns, unit/columns)
	}
	if _, _, found := nextMarker(s.data); !found {
		return nil, errCutShort
	}
	if s.bad {
		return nil, damagedJPEG(fmt.Sprintf("scan %d", f.scans))
	}
	return s.data, nil
}

func (f *jpegFile) newScan(header []byte) (*jpegScan, bool) {
	if len(header) < 6 || len(header) != 4+2*int(header[0]) {
		return nil, false
	}
	s := &jpegScan{last: 63}
	for header = header[1:]; len(header) > 3; header = header[2:] {
		i := slices.IndexFunc(f.planes, func(p jpegPlane) bool { return p.id == header[0] })
		dc, ac := header[1]>>4, header[1]&15
		if i < 0 || max(dc, ac) > 3 || len(s.planes) == len(f.planes) {
			return nil, false
		}
		p := &f.planes[i]
		if p.blocks == nil {
			_, rows := f.units()
			p.blocks, p.steps = make([][64]int16, p.stride*rows*p.down), f.quantizers[p.quantizer]
		}
		s.planes = append(s.planes, scannedPlane{jpegPlane: p, dc: &f.codes[0][dc], ac: &f.codes[1][ac]})
	}
	if f.progressive {
		s.first, s.last, s.refining, s.shift = int(header[0]), int(header[1]), header[2]>>4 != 0, int(header[2]&15)
	}
	return s, s.first <= s.last && s.last < 64
}

func (s *jpegScan) restart(number int) {
	marker, rest, _ := nextMarker(s.data)
	if marker != 0xd0+byte(number%8) {
		s.bad = true
		return
	}
	s.data, s.left, s.emptyBlocks = rest, 0, 0
	for i := range s.planes {
		s.planes[i].previous = 0
	}
}

func (s *jpegScan) readUnit(column, row int) {
	for i := range s.planes {
		p := &s.planes[i]
		across, down := p.across, p.down
		if len(s.planes) == 1 {
			across, down = 1, 1
		}
		for y := range down {
			for x := range across {
				if block := &p.blocks[(row*down+y)*p.stride+column*across+x]; s.refining {
					s.refineBlock(p, block)
				} else {
					s.readBlock(p, block)
				}
			}
		}
	}
}

// nextRun reads how many zeros come before the next coefficient, and how many bits that has; or else that this
// block, and perhaps some after it, have no more.
func (s *jpegScan) nextRun(code *huffmanCode) (zeros, size int, more bool) {
	symbol := s.symbol(code)
	if zeros, size = symbol>>4, symbol&15; size == 0 && zeros < 15 {
		s.emptyBlocks = 1<<zeros + s.bits(zeros) - 1
		return 0, 0, false
	}
	return zeros, size, true
}

func (s *jpegScan) readBlock(p *scannedPlane, block *[64]int16) {
	if s.first == 0 {
		p.previous += s.signed(s.symbol(p.dc))
		block[0] = int16(p.previous << s.shift)
	}
	if s.emptyBlocks > 0 {
		s.emptyBlocks--
		return
	}
	for i := max(s.first, 1); i <= s.last; i++ {
		zeros, size, more := s.nextRun(p.ac)
		if i += zeros; !more || i > s.last {
			s.bad = s.bad || size > 0
			return
		}
		block[i] = int16(s.signed(size) << s.shift)
	}
}

func (s *jpegScan) refineBlock(p *scannedPlane, block *[64]int16) {
	if s.first == 0 {
		block[0] |= int16(s.bit() << s.shift)
		return
	}
	if s.emptyBlocks > 0 {
		s.emptyBlocks--
		s.refinePast(block, s.first, len(block))
		return
	}
	for i := s.first; i <= s.last; i++ {
		zeros, size, more := s.nextRun(p.ac)
		if !more {
			s.refinePast(block, i, len(block))
			return
		}
		value := s.signed(size)
		if i = s.refinePast(block, i, zeros); i > s.last || size > 1 {
			s.bad = s.bad || size > 0
			return
		}
		block[i] = int16(value << s.shift)
	}
}

// refinePast goes from i past some zeros, adding a bit to each other coefficient on the way, and returns the place of
// the next zero.
func (s *jpegScan) refinePast(block *[64]int16, i, zeros int) int {
	for ; i <= s.last; i++ {
		switch {
		case block[i] > 0:
			block[i] += int16(s.bit() << s.shift)
		case block[i] < 0:
			block[i] -= int16(s.bit() << s.shift)
		case zeros == 0:
			return i
		default:
			zeros--
		}
	}
	return i
}
