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
		var value float64
		// Most numbers have one digit, a point and up to seven more.
		if word := load(b, i+2); b[i+1] == '.' && b[i]-'0' < 10 && digitCount(word) < 8 {
			count := digitCount(word)
			value = float64(int64(uint64(b[i]-'0')*wholeTens[count]+digitValue(word, count))) / tens[count]
			i += 2 + count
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
	vs, ts, ns := p.corners[position], p.corners[uv], p.corners[normal]
	for i = skipBlanks(b, i); !isBreak(b[i]); i = skipBlanks(b, i) {
		var corner [3]int32
		for kind := position; ; kind++ {
			negative := b[i] == '-'
			if negative {
				i++
			}
			word := load(b, i)
			count := digitCount(word)
			index := int32(digitValue(word, count))
			i += count
			switch {
			case index == 0 && (kind != uv || count > 0 || negative || b[i] != '/'):
				return 0, false
			case negative:
				index = p.back(kind, index)
			}
			if corner[kind] = index; b[i] != '/' || kind == normal {
				break
			}
			i++
		}
		if !isBlank(b[i]) && !isBreak(b[i]) {
			return 0, false
		}
		vs, ts, ns = append(vs, corner[position]), append(ts, corner[uv]), append(ns, corner[normal])
	}
	size := len(vs) - len(p.corners[position])
	if size < 3 {
		return 0, false
	}
	p.corners[position], p.corners[uv], p.corners[normal] = vs, ts, ns
	p.addElement(gfx.Triangles, size, p.lines+1)
	return i, true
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
	word <<= uint(64 - 8*count)
	word = (word * (10<<8 + 1) >> 8) & 0x00ff00ff00ff00ff
	word = (word * (100<<16 + 1) >> 16) & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32
}
