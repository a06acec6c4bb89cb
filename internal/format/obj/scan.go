package obj

import "github.com/kodiak3d/kodiak/gfx"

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
		before, after := &p.wholeWidths[n], &p.decimals
		whole := before.fit(load(b, i))
		point := i + before.count
		fraction := after.fit(load(b, point+1))
		var value float64
		if b[point] == '.' && uint(after.count-1) < 7 {
			mantissa := before.value(whole)*wholeTens[after.count] + after.value(fraction)
			value, i = float64(int64(mantissa))/tens[after.count], point+1+after.count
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
		var corner [3]int32
		for kind := range corner {
			w := &p.indexWidths[kind]
			index := int32(w.value(w.fit(load(b, i))))
			if i += w.count; index == 0 && (kind != uv || b[i] != '/') {
				index, i = p.scanBack(b, i, kind)
			}
			if corner[kind] = index; b[i] != '/' || kind == normal {
				break
			}
			i++
		}
		if !isBlank(b[i]) && !isBreak(b[i]) {
			p.dropCorners()
			return 0, false
		}
		p.corners[position] = append(p.corners[position], corner[position])
		p.corners[uv] = append(p.corners[uv], corner[uv])
		p.corners[normal] = append(p.corners[normal], corner[normal])
	}
	size := len(p.corners[position]) - first
	if size < 3 {
		p.dropCorners()
		return 0, false
	}
	p.addElement(gfx.Triangles, size, p.lines+1)
	return i, true
}

// scanBack reads a negative index. If there is none it skips to the padding, where the line is refused.
func (p *parser) scanBack(b []byte, i, kind int) (index int32, end int) {
	if b[i] == '-' && b[i-1] != '0' {
		word := load(b, i+1)
		if w := widthOf(word); w.value(word) != 0 {
			return p.back(kind, int32(w.value(word))), i + 1 + w.count
		}
	}
	return 0, len(b) - padding
}
