package text

import (
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
)

func encode(s string, order binary.AppendByteOrder) string {
	var b []byte
	for _, u := range utf16.Encode([]rune(s)) {
		b = order.AppendUint16(b, u)
	}
	return string(b)
}

func TestCheck(t *testing.T) {
	const pointer = "version https://git-lfs.github.com/spec/v1\n"
	for head, want := range map[string]error{
		"":                                   ErrEmpty,
		"\ufeff \r\n":                        ErrEmpty,
		"\xff\xfe":                           ErrEmpty,
		strings.Repeat(" ", HeadSize):        nil,
		pointer:                              ErrLFS,
		encode(pointer, binary.LittleEndian): ErrLFS,
		"\n\n<!DOCTYPE html>":                ErrHTML,
		"<?xml version='1.0'?>\n<HTML>":      ErrHTML,
		"<?xml version='1.0'?>\n<COLLADA>":   nil,
		"# from <html>\nv 0 0 0":             nil,
		"\x89PNG\r\n\x1a\n\x00\x00":          nil,
		"\x00\x00\x02\x00\x00\x00":           nil,
	} {
		if got := Check([]byte(head)); !errors.Is(got, want) {
			t.Errorf("%.40q: got %v, want %v", head, got, want)
		}
	}
}

func TestDecode(t *testing.T) {
	// Surrogate pairs fall on every side of the reader's buffer's edges.
	want := strings.Repeat("grün 🐻\n ", 3000)
	for name, data := range map[string]string{
		"plain":           want,
		"marked":          "\ufeff" + want,
		"little":          encode("\ufeff"+want, binary.LittleEndian),
		"big":             encode("\ufeff"+want, binary.BigEndian),
		"little unmarked": encode(want, binary.LittleEndian),
		"big unmarked":    encode(want, binary.BigEndian),
	} {
		if got, err := Decode([]byte(data)); err != nil || string(got) != want {
			t.Errorf("%s: Decode gave %.20q, %v", name, got, err)
		}
		r, err := NewReader(iotest.HalfReader(strings.NewReader(data)))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got, err := io.ReadAll(r); err != nil || string(got) != want {
			t.Errorf("%s: the reader gave %.20q, %v", name, got, err)
		}
	}
	if got, err := Decode([]byte("\xff\xfe\x3d\xd8a\x00\x3d\xd8")); err != nil || string(got) != "\ufffda\ufffd" {
		t.Errorf("lone surrogates gave %q, %v", got, err)
	}
	plain := []byte("abc")
	if got, _ := Decode(plain); &got[0] != &plain[0] {
		t.Error("plain text was copied")
	}
}

func TestRefusals(t *testing.T) {
	for data, want := range map[string]string{
		"\xff\xfe\x00\x00a\x00\x00\x00": "UTF-32",
		"\xff\xfea\x00b":                "cut short",
		"PK\x03\x04":                    "zip archive",
		"abc\x00\x01\x02":               "binary data",
	} {
		r, err := NewReader(strings.NewReader(data))
		if err == nil {
			_, err = io.ReadAll(r)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

func TestName(t *testing.T) {
	for _, name := range []string{"café €", "caf\xe9 \x80"} {
		if got := Name([]byte(name)); got != "café €" {
			t.Errorf("%q gave %q", name, got)
		}
	}
}

func TestPosition(t *testing.T) {
	data := []byte("a\r\néb\rc\n")
	for offset, want := range map[int][2]int{-1: {1, 1}, 1: {1, 2}, 3: {2, 1}, 5: {2, 2}, 7: {3, 1}, 99: {4, 1}} {
		if line, column := Position(data, offset); [2]int{line, column} != want {
			t.Errorf("offset %d is at %d:%d, want %v", offset, line, column, want)
		}
	}
}
