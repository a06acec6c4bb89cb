package kscene

import (
	"errors"
	"math/bits"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/prefault"
)

// RunLength is the number of objects that can be read without reading those before them.
const RunLength = 1024

// Scan checks a section, reads its tables and finds its records. The values of fields are checked when they are read.
func (f *File) Scan(s *Section) error {
	if checksum(0, f.data[s.start:s.end]) != s.checksum {
		return f.fault(s.start, damaged("the checksum of the list of %s is wrong", s.label()))
	}
	c := &cursor{data: f.data[:s.end], at: s.start}
	var err error
	switch s.kind {
	case objectList:
		err = s.scanObjects(c)
	case transformList:
		s.scanTransforms(c)
	case assetList:
		err = s.scanAssets(c)
	default:
		err = s.scanOwned(c, f.Objects())
	}
	if err == nil && (c.broken || c.left() > 0) {
		err = damaged("the list of %s can't be read", s.label())
	}
	if err != nil {
		return f.fault(c.at, err)
	}
	return nil
}

// Head is an object without its pose and its components.
type Head struct {
	Name     string
	Parent   int // or NoParent
	Tag      int // 0 for none, else its place in File.Tags from 1
	Layer    uint8
	Inactive bool
}

var errParent = errors.New("an object's parent does not come before it, so it is missing or part of a cycle")

// head reads object i, and reports whether its parent is possible.
func (s *Section) head(c *cursor, i int, h *Head) bool {
	flags, back, name := c.byte(), c.uvarint(), c.below(len(s.Names.Texts))
	*h = Head{Parent: NoParent, Inactive: flags&isInactive != 0}
	if back != 0 {
		h.Parent = i - int(back)
	}
	if flags&hasTag != 0 {
		h.Tag = 1 + c.below(len(s.tags))
	}
	if flags&hasLayer != 0 {
		h.Layer = uint8(c.below(MaxLayer + 1))
	}
	if flags&^objectFlags != 0 {
		c.fail()
	}
	if !c.broken {
		h.Name = s.Names.Texts[name]
	}
	return back <= uint64(i)
}

func (s *Section) scanObjects(c *cursor) error {
	s.Names.Texts, s.tags = c.texts(), c.texts()
	var h Head
	for i := 0; i < s.Count && !c.broken; i++ {
		if i%RunLength == 0 {
			s.runs = append(s.runs, c.at)
		}
		if flags, back, name, ok := c.three(); ok && flags == 0 && back <= i && name < len(s.Names.Texts) {
			c.at += 3
		} else if !s.head(c, i, &h) {
			return errParent
		}
	}
	return nil
}

func (s *Section) scanTransforms(c *cursor) {
	for i := 0; i < s.Count && !c.broken; i++ {
		if i%RunLength == 0 {
			s.runs = append(s.runs, c.at)
		}
		flags := c.byte()
		size := 12*bits.OnesCount8(flags) + 4*bits.OnesCount8(flags&hasRotation)
		if flags&^transformFlags != 0 || size > c.left() {
			c.fail()
			return
		}
		c.at += size
	}
}

func (c *cursor) pose(p *gfx.Pose) {
	*p = Rest()
	flags := c.byte()
	if flags&hasPosition != 0 {
		p.Position = geom.V3(c.float32(), c.float32(), c.float32())
	}
	if flags&hasRotation != 0 {
		p.Rotation = geom.Quat{X: c.float32(), Y: c.float32(), Z: c.float32(), W: c.float32()}
	}
	if flags&hasScale != 0 {
		p.Scale = geom.V3(c.float32(), c.float32(), c.float32())
	}
}

// Runs returns the number of runs that the objects make up.
func (f *File) Runs() int { return len(f.objects.runs) }

// ReadRun calls each for the objects of one run. Its arguments are good for that call only.
func (f *File) ReadRun(run int, each func(i int, head *Head, pose *gfx.Pose)) {
	heads := cursor{data: f.data, at: f.objects.runs[run]}
	poses := cursor{data: f.data, at: f.transforms.runs[run]}
	var head Head
	var pose gfx.Pose
	for i := run * RunLength; i < min((run+1)*RunLength, f.Objects()); i++ {
		if flags, back, name, ok := heads.three(); ok && flags == 0 && back != 0 {
			head, heads.at = Head{Name: f.objects.Names.Texts[name], Parent: i - back}, heads.at+3
		} else {
			f.objects.head(&heads, i, &head)
		}
		poses.pose(&pose)
		each(i, &head, &pose)
	}
}

func (s *Section) scanTables(c *cursor) { s.Names.Texts, s.Paths.Texts = c.texts(), c.texts() }

func (s *Section) scanAssets(c *cursor) error {
	s.scanTables(c)
	s.assetIDs = map[string]int{}
	for i := 0; i < s.Count && !c.broken; i++ {
		a := Asset{ID: string(c.bytes()), Kind: string(c.bytes())}
		if _, twice := s.assetIDs[a.ID]; twice && !c.broken {
			return damaged("two assets have the id %q", a.ID)
		}
		s.assets, s.bodies, s.assetIDs[a.ID] = append(s.assets, a), append(s.bodies, uint32(c.at)), i
		c.bytes()
	}
	return nil
}

// scanOwned scans a list of ids or of components.
func (s *Section) scanOwned(c *cursor, objects int) error {
	if s.kind == classList {
		s.Fields = c.texts()
		s.scanTables(c)
	}
	columns := prefault.Slice(make([]uint32, 3*s.Count))
	s.owners, s.places, s.bodies = columns[:s.Count], columns[s.Count:2*s.Count], columns[2*s.Count:]
	owner := 0
	for i := 0; i < s.Count && !c.broken; i++ {
		if step, place, size, ok := c.three(); ok && s.kind == classList && step > 0 && owner+step < objects &&
			3+size <= c.left() {
			owner += step
			s.owners[i], s.places[i], s.bodies[i] = uint32(owner), uint32(place), uint32(c.at+2)
			c.at += 3 + size
			continue
		}
		step := c.below(MaxRecords)
		if owner += step; owner >= objects {
			return damaged("one of the %s belongs to an object that is not there", s.label())
		}
		if s.kind == classList {
			s.places[i] = uint32(c.below(MaxFileSize))
		}
		if i > 0 && step == 0 && (s.kind == idList || s.places[i]>>1 <= s.places[i-1]>>1) {
			c.fail()
		}
		s.owners[i], s.bodies[i] = uint32(owner), uint32(c.at)
		c.bytes()
	}
	return nil
}
