package kscene

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"github.com/kodiak3d/kodiak/gfx"
)

// magic shows damage by programs that take the file for text, as PNG's does.
const magic = "\x89KSCN\r\n\x1a"

// The places of the header's fields.
const (
	versionAt  = len(magic)
	tableLenAt = versionAt + 4
	checksumAt = tableLenAt + 4
	headerSize = checksumAt + 4
)

// listKind says what a list holds. Every file has the first four, in this order, and then one for each class.
type listKind uint8

const (
	objectList listKind = iota
	transformList
	idList
	assetList
	classList
)

// The flags of an object.
const (
	isInactive = 1 << iota
	hasTag
	hasLayer
	objectFlags = 1<<iota - 1
)

// The flags of a transform.
const (
	hasPosition = 1 << iota
	hasRotation
	hasScale
	transformFlags = 1<<iota - 1
)

func checksum(sum uint32, data []byte) uint32 {
	return crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), data)
}

// draft is a list that is being written.
type draft struct {
	kind          listKind
	class         string
	count         int
	head, records []byte
	owner         int // of the last record
}

// Binary returns the binary form of d.
func (d *Document) Binary() ([]byte, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	lists := append([]*draft{d.objectList(), d.transformList(), d.idList(), d.assetList()}, d.classLists()...)
	var table []byte
	size := headerSize
	for _, l := range lists {
		if l.count > MaxRecords {
			return nil, fmt.Errorf("a scene may have %d objects, assets, or components of one class", MaxRecords)
		}
		n := len(l.head) + len(l.records)
		table = appendText(append(table, byte(l.kind)), l.class)
		table = binary.AppendUvarint(binary.AppendUvarint(table, uint64(l.count)), uint64(n))
		table = binary.LittleEndian.AppendUint32(table, checksum(checksum(0, l.head), l.records))
		size += n
	}
	if size += len(table); size > MaxFileSize {
		return nil, errTooBig
	}
	data := append(make([]byte, 0, size), magic...)
	data = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(data, Version), uint32(len(table)))
	data = append(binary.LittleEndian.AppendUint32(data, checksum(checksum(0, data), table)), table...)
	for _, l := range lists {
		data = append(append(data, l.head...), l.records...)
	}
	return data, nil
}

// check finds what neither form could express.
func (d *Document) check() error {
	if len(d.classes) > MaxClasses {
		return fmt.Errorf("a scene may have %d classes", MaxClasses)
	}
	for i := range d.Objects {
		if o := &d.Objects[i]; o.Parent < NoParent || o.Parent >= i {
			return fmt.Errorf("the object %q does not come after its parent", o.Name)
		}
	}
	return nil
}

func (d *Document) objectList() *draft {
	l := &draft{kind: objectList, count: len(d.Objects)}
	var names, tags Table
	for i := range d.Objects {
		o := &d.Objects[i]
		at, back := len(l.records), 0
		if o.Parent != NoParent {
			back = i - o.Parent
		}
		l.records = binary.AppendUvarint(binary.AppendUvarint(append(l.records, 0), uint64(back)), names.number(o.Name))
		if o.Inactive {
			l.records[at] |= isInactive
		}
		if o.Tag != "" {
			l.records[at] |= hasTag
			l.records = binary.AppendUvarint(l.records, tags.number(o.Tag))
		}
		if o.Layer != 0 {
			l.records[at] |= hasLayer
			l.records = append(l.records, o.Layer)
		}
	}
	l.head = appendTexts(appendTexts(nil, names.Texts), tags.Texts)
	return l
}

// posePart is a position, a rotation or a scale.
type posePart struct {
	name    string
	numbers [4]float32
	n       int
}

func partsOf(p *gfx.Pose) [3]posePart {
	return [3]posePart{
		{"position", [4]float32{p.Position.X, p.Position.Y, p.Position.Z}, 3},
		{"rotation", [4]float32{p.Rotation.X, p.Rotation.Y, p.Rotation.Z, p.Rotation.W}, 4},
		{"scale", [4]float32{p.Scale.X, p.Scale.Y, p.Scale.Z}, 3},
	}
}

// same compares bits, so that -0 is kept.
func (p *posePart) same(o *posePart) bool {
	return slices.EqualFunc(p.numbers[:], o.numbers[:], func(a, b float32) bool {
		return math.Float32bits(a) == math.Float32bits(b)
	})
}

var restParts = partsOf(new(Rest()))

func (d *Document) transformList() *draft {
	l := &draft{kind: transformList, count: len(d.Objects)}
	for i := range d.Objects {
		at := len(l.records)
		l.records = append(l.records, 0)
		for bit, part := range partsOf(&d.Objects[i].Pose) {
			if !part.same(&restParts[bit]) {
				l.records[at] |= 1 << bit
				for _, v := range part.numbers[:part.n] {
					l.records = appendFloat32(l.records, v)
				}
			}
		}
	}
	return l
}

// own starts a record that belongs to an object.
func (l *draft) own(object int) {
	l.records = binary.AppendUvarint(l.records, uint64(object-l.owner))
	l.owner = object
	l.count++
}

func (l *draft) addFields(fields []byte) {
	l.records = append(binary.AppendUvarint(l.records, uint64(len(fields))), fields...)
}

func (d *Document) idList() *draft {
	l := &draft{kind: idList}
	for i := range d.Objects {
		if id := d.Objects[i].ID; id != "" {
			l.own(i)
			l.records = appendText(l.records, id)
		}
	}
	return l
}

func (t *Tables) append(data []byte) []byte {
	return appendTexts(appendTexts(data, t.Names.Texts), t.Paths.Texts)
}

func (d *Document) assetList() *draft {
	l := &draft{kind: assetList, count: len(d.Assets), head: d.AssetTables.append(nil)}
	for _, a := range d.Assets {
		l.records = appendText(appendText(l.records, a.ID), a.Kind)
		l.addFields(a.Fields)
	}
	return l
}

func (d *Document) classLists() (lists []*draft) {
	of := map[*Class]*draft{}
	for _, c := range d.Classes() {
		of[c] = &draft{kind: classList, class: c.Name, head: c.append(appendTexts(nil, c.Fields))}
		lists = append(lists, of[c])
	}
	for i := range d.Objects {
		for place, c := range d.Objects[i].Components {
			l, marked := of[c.Class], uint64(place)<<1
			if c.Disabled {
				marked |= 1
			}
			l.own(i)
			l.records = binary.AppendUvarint(l.records, marked)
			l.addFields(c.Fields)
		}
	}
	return lists
}
