package kscene

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// lineWidth is the column beyond which a list or a record is spread over several lines.
const lineWidth = 120

// printer turns values into JSON.
type printer struct {
	Reader
	ids  []string
	out  []byte
	line int // where in out the last line starts
	head []byte
	err  error
}

func (p *printer) put(text string) { p.out = append(p.out, text...) }

func (p *printer) newline(indent int) {
	p.put("\n")
	p.line = len(p.out)
	for range indent {
		p.put("  ")
	}
}

func (p *printer) overflows(more int) bool { return len(p.out)+more-p.line > lineWidth }

// comma parts two items that share a line if the second, of the given width, fits.
func (p *printer) comma(width, indent int) {
	if p.put(","); p.overflows(width) {
		p.newline(indent)
	} else {
		p.put(" ")
	}
}

// fit writes a value flat, on the present line, and again in full if that does not fit. Flat writing gives up as
// soon as it overflows, so trying costs little.
func (p *printer) fit(write func(flat bool)) {
	reader, start := p.Reader, len(p.out)
	if write(true); p.overflows(0) {
		p.Reader, p.out = reader, p.out[:start]
		write(false)
	}
}

// value writes the value that has just been read.
func (p *printer) value(indent int, flat bool) {
	switch {
	case p.Kind != List && p.Kind != Record:
		p.scalar()
	case !flat:
		p.fit(func(flat bool) { p.container(indent, flat) })
	default:
		p.container(indent, true)
	}
}

func (p *printer) container(indent int, flat bool) {
	if p.Kind == Record {
		p.record(nil, indent, flat)
	} else {
		p.list(indent, flat)
	}
}

func (p *printer) list(indent int, flat bool) {
	p.put("[")
	n, packed := p.N, false
	for i := 0; i < n && (!flat || !p.overflows(0)); i++ {
		p.Next()
		switch {
		case flat && i > 0:
			p.put(", ")
		case flat:
		case i == 0:
			p.newline(indent + 1)
		case packed && p.IsNumber():
			p.comma(len("-1.2345678e-10,"), indent+1)
		default:
			p.put(",")
			p.newline(indent + 1)
		}
		packed = p.IsNumber()
		p.value(indent+1, flat)
	}
	if !flat && n > 0 {
		p.newline(indent)
	}
	p.put("]")
}

func (p *printer) record(head []byte, indent int, flat bool) {
	p.out = append(append(p.out, '{'), head...)
	empty := len(head) == 0
	for ; !flat || !p.overflows(0); empty = false {
		name, ok := p.Field()
		if !ok {
			break
		}
		if !empty {
			p.put(",")
		}
		if !flat {
			p.newline(indent + 1)
		} else if !empty {
			p.put(" ")
		}
		key := p.Name(name)
		if strings.HasPrefix(key, "$") {
			key = "$" + key
		}
		p.out = append(appendString(p.out, key), ": "...)
		p.Next()
		p.value(indent+1, flat)
	}
	if !flat && !empty {
		p.newline(indent)
	}
	p.put("}")
}

func (p *printer) scalar() {
	switch p.Kind {
	case Null, False, True:
		p.put(p.Kind.String())
	case Whole, Negative, Short, Double:
		p.out = appendNumber(p.out, &p.Reader)
	case String:
		p.out = appendString(p.out, string(p.Data))
	case Bytes:
		p.out = append(base64.StdEncoding.AppendEncode(append(p.out, `{"$bytes": "`...), p.Data), `"}`...)
	case ObjectRef, ComponentRef:
		p.reference()
	case AssetPath:
		p.out = append(appendString(append(p.out, `{"$asset": `...), p.Text), '}')
	case EmbeddedAsset:
		p.out = append(appendString(append(p.out, `{"$embedded": `...), p.Text), '}')
	}
}

func (p *printer) reference() {
	if p.N >= len(p.ids) {
		p.err = fmt.Errorf("a field refers to object number %d, and the scene has %d", p.N, len(p.ids))
		return
	}
	p.out = appendString(append(p.out, `{"$ref": `...), p.ids[p.N])
	if p.Kind == ComponentRef {
		p.out = appendString(append(p.out, `, "$class": `...), p.Text)
		if p.Nth > 0 {
			p.put(`, "$index": ` + strconv.Itoa(p.Nth))
		}
	}
	p.put("}")
}

func appendNumber(out []byte, r *Reader) []byte {
	switch r.Kind {
	case Whole:
		return strconv.AppendUint(out, r.bits, 10)
	case Negative:
		return strconv.AppendInt(out, ^int64(r.bits), 10)
	case Short:
		return appendFloat(out, float64(math.Float32frombits(uint32(r.bits))), 32)
	}
	return appendFloat(out, r.Float64(), 64)
}

// appendFloat writes the fewest digits that name v. Only a small integer looks like an integer.
func appendFloat(out []byte, v float64, bits int) []byte {
	switch size := math.Abs(v); {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return append(strconv.AppendFloat(append(out, `{"$float": "`...), v, 'g', -1, 64), `"}`...)
	case size != 0 && (size < 1e-6 || size >= 1e15):
		return strconv.AppendFloat(out, v, 'e', -1, bits)
	case v == math.Trunc(v) && !smallInteger(v):
		return append(strconv.AppendFloat(out, v, 'f', -1, bits), ".0"...)
	}
	return strconv.AppendFloat(out, v, 'f', -1, bits)
}

// rawByte plus a byte that is no part of any UTF-8 character is the lone surrogate that stands for it.
const rawByte = 0xdc00

func appendString(out []byte, text string) []byte {
	out = append(out, '"')
	for len(text) > 0 {
		c, size := utf8.DecodeRuneInString(text)
		switch {
		case c == utf8.RuneError && size == 1:
			out = fmt.Appendf(out, `\u%04x`, rawByte+int(text[0]))
		case c == '"' || c == '\\':
			out = append(out, '\\', byte(c))
		case c == '\n':
			out = append(out, `\n`...)
		case c == '\t':
			out = append(out, `\t`...)
		case c < ' ' || c == 0x7f:
			out = fmt.Appendf(out, `\u%04x`, c)
		default:
			out = append(out, text[:size]...)
		}
		text = text[size:]
	}
	return append(out, '"')
}
