package kscene

import (
	"cmp"
	"fmt"
	"strconv"
)

// JSON returns the JSON form of d.
func (d *Document) JSON() ([]byte, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	ids, err := d.allIDs()
	if err != nil {
		return nil, err
	}
	p := &printer{ids: ids}
	p.put("{\n  \"kscene\": " + strconv.Itoa(Version))
	classes := d.Classes()
	p.section("classes", "{}", len(classes), func(i int) { p.class(classes[i]) })
	p.section("objects", "[]", len(d.Objects), func(i int) { p.object(&d.Objects[i], ids[i]) })
	p.section("assets", "[]", len(d.Assets), func(i int) {
		a := &d.Assets[i]
		head := appendString(append(appendString([]byte(`"$id": `), a.ID), `, "$kind": `...), a.Kind)
		p.fields(head, &d.AssetTables, a.Fields, 2)
	})
	p.put("\n}\n")
	if len(p.out) > MaxFileSize {
		return nil, errTooBig
	}
	return p.out, p.err
}

func (d *Document) allIDs() ([]string, error) {
	ids, given := derivedIDs(d.Objects), map[string]int{}
	for i := range d.Objects {
		if id := d.Objects[i].ID; id != "" {
			ids[i], given[id] = id, i
		}
	}
	for i, id := range ids {
		if other, taken := given[id]; taken && other != i {
			return nil, fmt.Errorf("two objects have the id %q", id)
		}
	}
	return ids, nil
}

// section writes one of the document's members, with a line for each of its n items.
func (p *printer) section(name, brackets string, n int, item func(i int)) {
	if n == 0 && name != "objects" {
		return
	}
	p.put(",\n  \"" + name + "\": " + brackets[:1])
	for i := 0; i < n && len(p.out) <= MaxFileSize; i++ {
		if i > 0 {
			p.put(",")
		}
		p.newline(2)
		item(i)
	}
	p.put("\n  " + brackets[1:])
}

func (p *printer) class(c *Class) {
	p.out = append(appendString(p.out, c.Name), ": ["...)
	for i, field := range c.Fields {
		if i > 0 {
			p.comma(len(field)+len(`""],`), 3)
		}
		p.out = appendString(p.out, field)
	}
	p.put("]")
}

func (p *printer) object(o *Object, id string) {
	p.out = appendString(append(p.out, `{"name": `...), o.Name)
	if id != o.Name {
		p.out = appendString(append(p.out, `, "id": `...), id)
	}
	if o.Parent != NoParent {
		p.out = appendString(append(p.out, `, "parent": `...), p.ids[o.Parent])
	}
	if o.Tag != "" {
		p.out = appendString(append(p.out, `, "tag": `...), o.Tag)
	}
	if o.Layer != 0 {
		p.put(`, "layer": ` + strconv.Itoa(int(o.Layer)))
	}
	if o.Inactive {
		p.put(`, "active": false`)
	}
	for i, part := range partsOf(&o.Pose) {
		if !part.same(&restParts[i]) {
			p.posePart(&part)
		}
	}
	p.components(o.Components)
	p.put("}")
}

func (p *printer) posePart(part *posePart) {
	p.put(`, "` + part.name + `": [`)
	for i, v := range part.numbers[:part.n] {
		if i > 0 {
			p.put(", ")
		}
		p.out = appendFloat(p.out, float64(v), 32)
	}
	p.put("]")
}

func (p *printer) components(list []Component) {
	if len(list) == 0 {
		return
	}
	p.put(`, "components": [`)
	for i, c := range list {
		if i > 0 {
			p.put(",")
		}
		p.newline(3)
		p.head = appendString(append(p.head[:0], `"$class": `...), c.Class.Name)
		if c.Disabled {
			p.head = append(p.head, `, "$enabled": false`...)
		}
		p.fields(p.head, &c.Class.Tables, c.Fields, 3)
	}
	p.newline(2)
	p.put("]")
}

// fields writes a component or an asset, whose first members are in head.
func (p *printer) fields(head []byte, tables *Tables, fields []byte, indent int) {
	p.Begin(tables, fields)
	p.fit(func(flat bool) { p.record(head, indent, flat) })
	if !p.Done() {
		p.err = cmp.Or(p.err, ErrValue)
	}
}
