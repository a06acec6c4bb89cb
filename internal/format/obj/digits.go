package obj

import (
	"encoding/binary"
	"math/bits"
)

// load returns the eight bytes at b[i], each with '0' taken out of it, so that a digit is its own value.
func load(b []byte, i int) uint64 {
	return binary.LittleEndian.Uint64(b[i:i+8:i+8]) ^ 0x3030303030303030
}

const topBits = 0x8080808080808080

// nonDigits sets the top bit of each byte above 9. A carry can spoil only the bytes after the first of those.
func nonDigits(word uint64) uint64 { return word | (word + 0x7676767676767676) }

// width reads loaded words that start with a certain count of digits, from 0 to 8. The zero width fits no word.
type width struct {
	count int
	mask  uint64 // the top bits of the digits and of the byte after them
	stop  uint64 // the complement of what nonDigits gives under that mask
	join  uint64 // moves the digits to the word's end, drops the other bytes and joins neighbours
}

var widths = func() (all [9]width) {
	for count := range all {
		shift := 8 * count
		all[count] = width{count, topBits & (1<<(shift+8) - 1), ^(0x80 << shift), (10<<8 + 1) << (64 - shift)}
	}
	return all
}()

func widthOf(word uint64) *width { return &widths[bits.TrailingZeros64(nonDigits(word)&topBits)/8] }

// fit makes w the width of word, and returns word. Numbers in a column are mostly of one width. Since that is tested
// with a branch, the processor goes on to the next number without waiting for this one's length.
func (w *width) fit(word uint64) uint64 {
	if ^(nonDigits(word) & w.mask) != w.stop {
		*w = *widthOf(word)
	}
	return word
}

// value returns the number that the digits spell, by joining neighbours three times.
func (w *width) value(word uint64) uint64 {
	word = (word * w.join >> 8) & 0x00ff00ff00ff00ff
	word = (word * (100<<16 + 1) >> 16) & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32
}
