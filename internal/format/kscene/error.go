package kscene

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Error is a fault in a scene file, with its place.
type Error struct {
	File         string
	Line, Column int // in a text file, from 1
	Offset       int // in a binary file; 0 if the fault has no one place
	Err          error
}

func (e *Error) Error() string {
	switch {
	case e.Line > 0:
		return fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Err)
	case e.Offset > 0:
		return fmt.Sprintf("%s: byte %d: %v", e.File, e.Offset, e.Err)
	}
	return fmt.Sprintf("%s: %v", e.File, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

var (
	errDamaged = errors.New("the file is damaged")
	errTooBig  = fmt.Errorf("a scene file may have %d bytes; split the scene", MaxFileSize)
	// ErrTooDeep is the fault of a value that is nested beyond MaxDepth.
	ErrTooDeep = fmt.Errorf("values may be nested %d deep", MaxDepth)
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", errDamaged, fmt.Sprintf(format, args...))
}

func checkVersion(version uint64) error {
	switch {
	case version > Version:
		return fmt.Errorf("the file has format version %d, and this program reads up to version %d; "+
			"it needs a newer Kodiak", version, Version)
	case version == 0:
		return errors.New("there is no format version 0")
	}
	return nil
}

// Path leads from a record to a value inside it.
type Path []Step

// Step is a field of a record, or an item of a list.
type Step struct {
	Field string
	Item  int // from 1; 0 for a field
}

// String returns the path as Go would write it, without the middle of a long one.
func (p Path) String() string {
	const shown = 6
	if len(p) > 2*shown {
		p = slices.Concat(p[:shown], Path{{Field: "."}}, p[len(p)-shown:])
	}
	var text strings.Builder
	for _, step := range p {
		if step.Item > 0 {
			text.WriteString("[" + strconv.Itoa(step.Item-1) + "]")
		} else {
			text.WriteString("." + step.Field)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}
