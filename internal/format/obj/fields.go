package obj

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/kodiak3d/kodiak/internal/format/text"
)

// spaceSize returns the length of the space at the start of b, or 0. Besides ASCII's, it knows the no-break space of
// text that was pasted from a web page, and the byte-order mark that is left where files were joined.
func spaceSize(b []byte) int {
	switch c := b[0]; {
	case isBlank(c), c == '\v', c == '\f', c == 0xa0:
		return 1
	case c < 0x80:
		return 0
	case bytes.HasPrefix(b, []byte("\u00a0")):
		return 2
	case bytes.HasPrefix(b, []byte("\ufeff")):
		return 3
	}
	return 0
}

// cutField returns b's first field and what follows it. The field is empty at a comment or at b's end.
func cutField(b []byte) (field, rest []byte) {
	for len(b) > 0 && spaceSize(b) > 0 {
		b = b[spaceSize(b):]
	}
	i := 0
	for i < len(b) && spaceSize(b[i:]) == 0 && (b[i] != '#' || isOldNotFinite(b, i)) {
		i++
	}
	return b[:i], b[i:]
}

// isOldNotFinite reports whether the hash at b[i] belongs to a number such as Microsoft's "-1.#IND", not to a comment.
func isOldNotFinite(b []byte, i int) bool {
	return (i == 2 || i == 3) && b[i-2] == '1' && (b[i-1] == '.' || b[i-1] == ',') &&
		i+1 < len(b) && strings.IndexByte("IQS", b[i+1]) >= 0
}

func appendFields(fields [][]byte, b []byte) [][]byte {
	for field, rest := cutField(b); len(field) > 0; field, rest = cutField(rest) {
		fields = append(fields, field)
	}
	return fields
}

// cutKeyword returns a line's keyword in lower case, and the rest with no space around it.
func cutKeyword(line []byte) (keyword string, args []byte) {
	field, rest := cutField(line)
	return strings.ToLower(text.Name(field)), bytes.TrimSpace(rest)
}

// quote returns the start of some text from the file, fit for a message.
func quote[T string | []byte](s T) string {
	const most = 60
	name := text.Name([]byte(s))
	if len(name) > most {
		name = strings.ToValidUTF8(name[:most], "") + "..."
	}
	return strconv.Quote(name)
}
