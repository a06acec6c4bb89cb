package text

import "unicode/utf8"

// Position returns the line and column, both from 1, of the byte at offset in UTF-8 text. A line ends with LF, CRLF
// or CR, and columns count characters. An offset outside the text stands for its nearer end.
func Position(data []byte, offset int) (line, column int) {
	offset = max(0, min(offset, len(data)))
	line, start := 1, 0
	for i, c := range data[:offset] {
		if c == '\n' || c == '\r' && (i+1 == len(data) || data[i+1] != '\n') {
			line, start = line+1, i+1
		}
	}
	return line, 1 + utf8.RuneCount(data[start:offset])
}
