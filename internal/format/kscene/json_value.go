package kscene

import (
	"encoding/base64"
	"math"
	"strconv"
	"strings"
)

// fill is the second pass, which encodes the fields.
func (p *parser) fill() {
	starts := make([][]int, len(p.objects))
	for i := range p.objects {
		starts[p.objects[i].index] = p.objects[i].starts
	}
	for i := range p.doc.Objects {
		for n, start := range starts[i] {
			c := &p.doc.Objects[i].Components[n]
			c.Fields = p.fields(start, &c.Class.Tables)
			p.records[c.Class.Name] = append(p.records[c.Class.Name], start)
		}
	}
	for i, start := range p.records[""] {
		p.doc.Assets[i].Fields = p.fields(start, &p.doc.AssetTables)
	}
}

func (p *parser) fields(start int, tables *Tables) []byte {
	p.at = start
	p.checkContext()
	p.writer.Begin(tables)
	p.members(func(key string, at int) {
		if reserved(key) {
			p.skip()
		} else {
			p.field(key, at, 1)
		}
	})
	return p.writer.Finish()
}

// reserved reports whether a key is the format's own. A field whose name starts with a dollar sign is given another.
func reserved(key string) bool { return strings.HasPrefix(key, "$") && !strings.HasPrefix(key, "$$") }

func (p *parser) fieldName(key string, at int) string {
	if reserved(key) {
		p.failf(at, "%q has no meaning here; for a field of that name, write %q", key, "$"+key)
	}
	return strings.TrimPrefix(key, "$")
}

func (p *parser) field(key string, at, depth int) {
	p.writer.Field(p.fieldName(key, at))
	p.value(depth)
}

func (p *parser) value(depth int) {
	w := &p.writer
	switch c := p.peek(); {
	case depth > MaxDepth:
		p.failAt(p.at, ErrTooDeep)
	case c == '{' && p.startsMarker():
		p.marked(p.marker())
	case c == '{':
		w.Record()
		p.members(func(key string, at int) { p.field(key, at, depth+1) })
		w.End()
	case c == '[':
		start, n := w.Len(), 0
		w.List(0)
		p.items(func() { n++; p.value(depth + 1) })
		w.recount(start, n)
	case c == '"':
		w.String(p.string())
	case c == 't' || c == 'f':
		w.Bool(p.bool())
	case p.takeWord("null"):
		w.Null()
	default:
		p.numberValue()
	}
}

func (p *parser) numberValue() {
	at := p.here()
	raw, integer := p.number()
	digits := string(raw)
	if integer && digits[0] != '-' {
		if v, err := strconv.ParseUint(digits, 10, 64); err == nil {
			p.writer.Uint(v)
			return
		}
	} else if integer && digits != "-0" {
		if v, err := strconv.ParseInt(digits, 10, 64); err == nil {
			p.writer.Int(v)
			return
		}
	}
	v, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		p.failf(at, "%s is too large for a float64", raw)
	}
	p.writer.Float64(v)
}

// marker is a JSON object that stands for a value that JSON lacks.
type marker struct {
	key, text string
	at        int // of the text
	class     string
	nth       int
}

func (p *parser) startsMarker() bool {
	ahead := p.scanner
	ahead.at++
	return ahead.peek() == '"' && reserved(ahead.string())
}

func (p *parser) marker() (m marker) {
	start := p.here()
	p.members(func(key string, at int) {
		switch key {
		case "$class":
			m.class = p.string()
		case "$index":
			m.nth = p.integer("the index", MaxRecords-1)
		case "$ref", "$asset", "$embedded", "$bytes", "$float":
			if m.key != "" {
				p.failf(at, "%q and %q can't go together", m.key, key)
			}
			m.key, m.at = key, p.here()
			m.text = p.string()
		default:
			p.failf(at, "%q has no meaning here; a value can be $ref, $asset, $embedded, $bytes or $float", key)
		}
	})
	if m.key != "$ref" && (m.key == "" || m.class != "") || m.nth != 0 && m.class == "" {
		p.failf(start, `a reference is written {"$ref": id}, with "$class" for a component, and then perhaps "$index"`)
	}
	return m
}

func (p *parser) marked(m marker) {
	w := &p.writer
	switch m.key {
	case "$ref":
		p.reference(m)
	case "$asset":
		w.Asset(m.text)
	case "$embedded":
		if !p.assetIDs[m.text] {
			p.failAt(m.at, missingAsset(m.text))
		}
		w.Embedded(m.text)
	case "$bytes":
		data, err := base64.StdEncoding.DecodeString(m.text)
		if err != nil {
			p.failAt(m.at, err)
		}
		w.Bytes(data)
	case "$float":
		w.Float64(p.special(m))
	}
}

func (p *parser) reference(m marker) {
	switch i := p.lookUp(m.text, m.at); {
	case p.err != nil:
	case m.class == "":
		p.writer.Object(p.objects[i].index)
	case p.has(i, m.class, m.nth):
		p.writer.Component(p.objects[i].index, m.class, m.nth)
	default:
		p.failAt(m.at, missingComponent(m.text, m.class, m.nth))
	}
}

func (p *parser) special(m marker) float64 {
	v, err := strconv.ParseFloat(m.text, 64)
	if err != nil || !math.IsNaN(v) && !math.IsInf(v, 0) {
		p.failf(m.at, `a $float is "NaN", "+Inf" or "-Inf"`)
	}
	return v
}
