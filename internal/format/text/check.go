// Package text holds what the readers of all formats share: it recognises files that are not what their name says,
// turns text into UTF-8, and finds the line of an offset.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// HeadSize is how many of a file's first bytes [Check] and [CheckText] look at.
const HeadSize = 1024

// These are the errors of [Check]. Each reads well after a file's name and a colon.
var (
	ErrEmpty = errors.New("the file is empty")
	ErrLFS   = errors.New(`the file is a Git LFS pointer, not the real file; fetch that with "git lfs pull"`)
	ErrHTML  = errors.New("the file is a web page (HTML), not the real file; download the raw file instead")
)

// Check reports whether a file of any format, text or binary, is empty or stands in for the real one.
// head is the whole file, or at least its first [HeadSize] bytes.
func Check(head []byte) error {
	whole := len(head) < HeadSize
	head = bytes.TrimSpace(decodeHead(head))
	switch {
	case len(head) == 0 && whole:
		return ErrEmpty
	case bytes.HasPrefix(head, []byte("version https://git-lfs.")),
		bytes.HasPrefix(head, []byte("version https://hawser.")):
		return ErrLFS
	case isHTML(head):
		return ErrHTML
	}
	return nil
}

// CheckText is [Check] for a format that is text: it also refuses a binary file, and says what that is if it can.
func CheckText(head []byte) error {
	if err := Check(head); err != nil {
		return err
	}
	for _, s := range signatures {
		if bytes.HasPrefix(head, []byte(s.magic)) {
			return fmt.Errorf("the file is not text but %s", s.kind)
		}
	}
	// Some programs end their text with a zero byte.
	if bytes.IndexByte(bytes.TrimSuffix(decodeHead(head), []byte{0}), 0) >= 0 {
		return errors.New("the file is not text but binary data")
	}
	return nil
}

var signatures = []struct{ magic, kind string }{
	{"\x1f\x8b", "a gzip archive; unpack it first"},
	{"PK\x03\x04", "a zip archive; unpack it first"},
	{"7z\xbc\xaf", "a 7-Zip archive; unpack it first"},
	{"Rar!\x1a", "a RAR archive; unpack it first"},
	{"\x89PNG", "a PNG picture"},
	{"\xff\xd8\xff", "a JPEG picture"},
	{"glTF", "a binary glTF model; name it .glb"},
	{"Kaydara FBX", "a binary FBX model; name it .fbx"},
	{"BLENDER", "a Blender project; export the model from Blender"},
	{"\x64\x86", "a compiler's object file"},
	{"\x4c\x01", "a compiler's object file"},
	{"\x7fELF", "a compiler's object file"},
	{"\x00\x05\x16\x07", "the macOS attributes of another file"},
}

func isHTML(head []byte) bool {
	if !bytes.HasPrefix(head, []byte("<")) {
		return false
	}
	head = bytes.ToLower(head)
	for _, tag := range []string{"<!doctype html", "<html", "<head>", "<body"} {
		if bytes.Contains(head, []byte(tag)) {
			return true
		}
	}
	return false
}

// decodeHead returns as much of a file's start as can be decoded, since it may end in the middle of a character.
func decodeHead(head []byte) []byte {
	head = head[:min(len(head), HeadSize)]
	order, mark, err := encodingOf(head)
	if err != nil || order == nil {
		return head[mark:]
	}
	decoded, _ := io.ReadAll(newUTF16Reader(bytes.NewReader(head[mark:]), order))
	return decoded
}
