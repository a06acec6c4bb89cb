package obj

import (
	"encoding/binary"
	"math/bits"

	"github.com/kodiak3d/kodiak/gfx"
)

// This file is the fast path. It reads the plain forms of v, vt, vn and f, which are nearly all of any large file, and
// leaves every other line to parser.statement. Its text always ends in the padding, at which every loop stops.

// scan reads lines from b[i:], and returns the start of the first that it can't read.
func (p *parser) scan(b []byte, i int) int {
	for {
		at, ok := skipBlanks(b, i), false
		var n int
		switch first, second := b[at], b[at+1]; {
		case first == 'v' && isBlank(second):
			n, at = p.scanNumbers(b, at+2)
			ok = p.addPosition(n)
		case first == 'v' && second == 't' && isBlank(b[at+2]):
			n, at = p.scanNumbers(b, at+3)
			ok = p.addUV(n)
		case first == 'v' && second == 'n' && isBlank(b[at+2]):
			n, at = p.scanNumbers(b, at+3)
			ok = p.addNormal(n)
		case first == 'f' && isBlank(second):
			at, ok = p.scanFace(b, at+2)
		default:
			ok = isBreak(first)
		}
		if !ok {
			return i
		}
		p.lines++
		if i = at + 1; b[at] == '\r' {
			i = at + breakSize(b[at:])
		}
	}
}

func skipBlanks(b []byte, i int) int {
	for isBlank(b[i]) {
		i++
	}
	return i
}

// scanNumbers fills p.numbers, and returns their count and where the line ends. The count is 0 if anything is odd.
func (p *parser) scanNumbers(b []byte, i int) (n, end int) {
	for ; n < len(p.numbers); n++ {
		if i = skipBlanks(b, i); isBreak(b[i]) {
			return n, i
		}
		var sign uint32
		if b[i] == '-' {
			sign = 1 << 31
			i++
		}
		// Nearly every number has a point, up to eight digits before it and up to seven after.
		whole := load(b, i)
		point := i + digitCount(whole)
		fraction := load(b, point+1)
		var value float64
		if decimals := digitCount(fraction); b[point] == '.' && uint(decimals-1) < 7 {
			mantissa := digitValue(whole, point-i)*wholeTens[decimals] + digitValue(fraction, decimals)
			value, i = float64(int64(mantissa))/tens[decimals], point+1+decimals
		} else if value, i = scanDecimal(b, i); i < 0 {
			return 0, 0
		}
		if b[i]|0x20 == 'e' {
			if value, i = scanExponent(b, i+1, value); i < 0 {
				return 0, 0
			}
		}
		p.numbers[n] = withSign(value, sign)
		if isBreak(b[i]) {
			return n + 1, i
		}
		if !isBlank(b[i]) {
			return 0, 0
		}
		i++
	}
	if i = skipBlanks(b, i); isBreak(b[i]) {
		return n, i
	}
	return 0, 0
}

// scanFace reads a face's corners and returns where the line ends.
func (p *parser) scanFace(b []byte, i int) (end int, ok bool) {
	first := len(p.corners[position])
	for i = skipBlanks(b, i); !isBreak(b[i]); i = skipBlanks(b, i) {
		var v, t, n int32
		if v, i = scanIndex(b, i); v == 0 {
			v, i = p.scanBack(b, i, position)
		}
		if b[i] == '/' && b[i+1] == '/' {
			i++
		} else if b[i] == '/' {
			if t, i = scanIndex(b, i+1); t == 0 {
				t, i = p.scanBack(b, i, uv)
			}
		}
		if b[i] == '/' {
			if n, i = scanIndex(b, i+1); n == 0 {
				n, i = p.scanBack(b, i, normal)
			}
		}
		if !isBlank(b[i]) && !isBreak(b[i]) {
			p.dropCorners()
			return 0, false
		}
		p.corners[position] = append(p.corners[position], v)
		p.corners[uv] = append(p.corners[uv], t)
		p.corners[normal] = append(p.corners[normal], n)
	}
	size := len(p.corners[position]) - first
	if size < 3 {
		p.dropCorners()
		return 0, false
	}
	p.addElement(gfx.Triangles, size, p.lines+1)
	return i, true
}

func scanIndex(b []byte, i int) (index int32, end int) {
	word := load(b, i)
	count := digitCount(word)
	return int32(digitValue(word, count)), i + count
}

// scanBack reads a negative index. If there is none it skips to the padding, where the line is refused.
func (p *parser) scanBack(b []byte, i, kind int) (index int32, end int) {
	if b[i] == '-' && b[i-1] != '0' {
		if index, end = scanIndex(b, i+1); index != 0 {
			return p.back(kind, index), end
		}
	}
	return 0, len(b) - padding
}

// load returns the eight bytes at b[i], each with '0' taken out of it, so that a digit is its own value.
func load(b []byte, i int) uint64 {
	return binary.LittleEndian.Uint64(b[i:i+8:i+8]) ^ 0x3030303030303030
}

// digitCount returns how many of a loaded word's first bytes are digits. Adding 0x76 sets the top bit of a byte above
// 9; a carry can only spoil the bytes after the first such one.
func digitCount(word uint64) int {
	return bits.TrailingZeros64((word|(word+0x7676767676767676))&0x8080808080808080) / 8
}

// digitValue returns the number that a loaded word's first count digits spell, by joining neighbours three times.
func digitValue(word uint64, count int) uint64 {
	word = (word * firstJoin[count&15] >> 8) & 0x00ff00ff00ff00ff
	word = (word * (100<<16 + 1) >> 16) & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32
}

// firstJoin holds, by count of digits, a factor that also moves them to the word's end and drops all other bytes.
var firstJoin = func() (factors [16]uint64) {
	for count := 1; count <= 8; count++ {
		factors[count] = uint64(10<<8+1) << (64 - 8*count)
	}
	return factors
}()
