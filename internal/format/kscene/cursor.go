package kscene

import (
	"encoding/binary"
	"math"
)

// cursor reads the binary form. After a fault it gives zeros, and stays where the fault was.
type cursor struct {
	data   []byte
	at     int
	broken bool
}

func (c *cursor) fail() { c.data, c.broken = c.data[:c.at], true }

func (c *cursor) left() int { return len(c.data) - c.at }

func (c *cursor) byte() byte {
	if c.at >= len(c.data) {
		c.broken = true
		return 0
	}
	c.at++
	return c.data[c.at-1]
}

func (c *cursor) uvarint() uint64 {
	if c.at < len(c.data) && c.data[c.at] < 0x80 {
		c.at++
		return uint64(c.data[c.at-1])
	}
	v, n := binary.Uvarint(c.data[c.at:])
	if n <= 0 {
		c.fail()
		return 0
	}
	c.at += n
	return v
}

// below reads a number that must be less than limit.
func (c *cursor) below(limit int) int {
	if at := c.at; at < len(c.data) { // most are one byte
		if v := int(c.data[at]); v < min(limit, 0x80) {
			c.at++
			return v
		}
	}
	v := c.uvarint()
	if v >= uint64(limit) {
		c.fail()
		return 0
	}
	return int(v)
}

// three returns the next three numbers if each is one byte, as in most records, and leaves them to be passed over.
func (c *cursor) three() (first, second, third int, ok bool) {
	if c.at+3 > len(c.data) {
		return 0, 0, 0, false
	}
	d := c.data[c.at:][:3]
	return int(d[0]), int(d[1]), int(d[2]), d[0]|d[1]|d[2] < 0x80
}

// count reads the number of things that follow, each of at least a byte.
func (c *cursor) count() int {
	n := c.uvarint()
	if n > uint64(c.left()) {
		c.fail()
		return 0
	}
	return int(n)
}

// bytes reads a length and as many bytes.
func (c *cursor) bytes() []byte {
	n := c.count()
	c.at += n
	return c.data[c.at-n : c.at : c.at]
}

func (c *cursor) uint32() uint32 {
	if c.left() < 4 {
		c.fail()
		return 0
	}
	c.at += 4
	return binary.LittleEndian.Uint32(c.data[c.at-4:])
}

func (c *cursor) float32() float32 { return math.Float32frombits(c.uint32()) }

// texts reads a table. Its texts share one allocation.
func (c *cursor) texts() []string {
	n := c.count()
	again := *c
	for range n {
		c.bytes()
	}
	if c.broken || n == 0 {
		return nil
	}
	start := again.at
	all, texts := string(c.data[start:c.at]), make([]string, n)
	for i := range texts {
		size := len(again.bytes())
		texts[i] = all[again.at-start-size : again.at-start]
	}
	return texts
}

func appendText(data []byte, text string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(text))), text...)
}

func appendTexts(data []byte, texts []string) []byte {
	data = binary.AppendUvarint(data, uint64(len(texts)))
	for _, text := range texts {
		data = appendText(data, text)
	}
	return data
}
