package meshcache

import (
	"encoding/binary"
	"math"

	"github.com/kodiak3d/kodiak/opt"
)

// codec runs one description of a layout in either direction, so that writing and reading can't drift apart.
type codec struct {
	reading bool
	buf     []byte // what has been written, or what is left to read
	bad     bool   // what was read is cut short or out of range; from then on reading gives zeros
}

// take returns the next n bytes, or nil.
func (c *codec) take(n int) []byte {
	if c.bad = c.bad || n < 0 || n > len(c.buf); c.bad {
		return nil
	}
	taken := c.buf[:n]
	c.buf = c.buf[n:]
	return taken
}

func integer[T ~int | ~int64 | ~uint8 | ~uint32 | ~uint64](c *codec, v *T) {
	if !c.reading {
		c.buf = binary.AppendVarint(c.buf, int64(*v))
		return
	}
	value, n := binary.Varint(c.buf)
	if c.bad = c.bad || n <= 0 || int64(T(value)) != value; c.take(n) != nil {
		*v = T(value)
	}
}

// choice is an integer from 0 to last.
func choice[T ~uint8](c *codec, v *T, last T) {
	integer(c, v)
	c.bad = c.bad || *v > last
}

func (c *codec) flag(v *bool) {
	var n uint8
	if *v {
		n = 1
	}
	if choice(c, &n, 1); c.reading {
		*v = n == 1
	}
}

// floats are finite numbers.
func (c *codec) floats(values ...*float32) {
	for _, v := range values {
		bits := math.Float32bits(*v)
		if integer(c, &bits); c.reading {
			*v = math.Float32frombits(bits)
		}
		c.bad = c.bad || bits&exponentBits == exponentBits
	}
}

const exponentBits = 0xff << 23

func (c *codec) raw(b []byte) {
	if c.reading {
		copy(b, c.take(len(b)))
	} else {
		c.buf = append(c.buf, b...)
	}
}

func (c *codec) strings(values ...*string) {
	for _, v := range values {
		n := len(*v)
		if integer(c, &n); c.reading {
			*v = string(c.take(n))
		} else {
			c.buf = append(c.buf, *v...)
		}
	}
}

// list is a count and that many elements. Reading takes memory only for elements that are really there.
func list[T any](c *codec, s *[]T, element func(*codec, *T)) {
	n := len(*s)
	integer(c, &n)
	for i := 0; i < n && !c.bad; i++ {
		if c.reading {
			*s = append(*s, *new(T))
		}
		element(c, &(*s)[i])
	}
}

func optional[T any](c *codec, o *opt.Value[T], element func(*codec, *T)) {
	value, set := o.Get()
	if c.flag(&set); !set {
		return
	}
	if element(c, &value); c.reading {
		*o = opt.Of(value)
	}
}
