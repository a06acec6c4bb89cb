package picture

import "github.com/kodiak3d/kodiak/gfx"

// channel is one byte of each of a picture's pixels.
type channel struct {
	pix           []byte
	width, height int
	step, stride  int // bytes to the next pixel, and to the next row
}

func channelOf(t *gfx.Texture, index int) channel {
	return channel{t.Pix[index:], t.Width, t.Height, 4, 4 * t.Width}
}

// stretch fills to from c by interpolation. A pixel of to is across by down pixels of c.
func (c channel) stretch(to channel, across, down float32) {
	for y := range to.height {
		top, bottom, lower := between(y, down, c.height)
		above, below, out := c.pix[top*c.stride:], c.pix[bottom*c.stride:], to.pix[y*to.stride:]
		for x := range to.width {
			left, right, share := between(x, across, c.width)
			left, right = left*c.step, right*c.step
			a := float32(above[left])*(1-share) + float32(above[right])*share
			b := float32(below[left])*(1-share) + float32(below[right])*share
			out[x*to.step] = byte(a + (b-a)*lower + 0.5)
		}
	}
}

// between returns the two of count samples around the middle of pixel i, and the share of the second.
func between(i int, scale float32, count int) (first, second int, share float32) {
	at := max((float32(i)+0.5)*scale-0.5, 0)
	first = min(int(at), count-1)
	return first, min(first+1, count-1), at - float32(int(at))
}
