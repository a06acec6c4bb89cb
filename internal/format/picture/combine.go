package picture

import (
	"bytes"

	"github.com/kodiak3d/kodiak/gfx"
)

// The channels of a pixel.
const (
	Green = 1
	Blue  = 2
	Alpha = 3
)

// White returns a picture of one white pixel.
func White() gfx.Texture {
	return gfx.Texture{Width: 1, Height: 1, Pix: bytes.Repeat([]byte{255}, 4)}
}

// Combine returns base with one channel taken from other, at the size of the larger. Alpha is taken from other's
// green if other is opaque, as a grey mask is. Both must have Pix, and base's may be changed.
func Combine(base, other gfx.Texture, index int) gfx.Texture {
	stretch := func(from, to channel) {
		from.stretch(to, float32(from.width)/float32(to.width), float32(from.height)/float32(to.height))
	}
	out := base
	if len(other.Pix) > len(base.Pix) {
		out = newTexture(other.Width, other.Height)
		for i := range 4 {
			if i != index {
				stretch(channelOf(&base, i), channelOf(&out, i))
			}
		}
	}
	from := index
	if index == Alpha && opaque(other.Pix) {
		from = Green
	}
	stretch(channelOf(&other, from), channelOf(&out, index))
	return out
}

func opaque(pix []byte) bool {
	for i := Alpha; i < len(pix); i += 4 {
		if pix[i] != 255 {
			return false
		}
	}
	return true
}
