package mipmap

import (
	"encoding/binary"
	"sync"

	"github.com/kodiak3d/kodiak/geom"
)

// white is the brightest light in the tables. At this scale the darkest two sRGB values are still 5 steps apart.
const white = 1<<14 - 1

type gammaTables struct {
	light [256]uint32      // from sRGB, in quarter steps
	srgb  [white + 1]uint8 // from light
}

var gamma = sync.OnceValue(func() *gammaTables {
	var g gammaTables
	for i := range g.light {
		g.light[i] = uint32(geom.SRGB(float32(i)/255, 0, 0).R*4*white + 0.5)
	}
	for i := range g.srgb {
		r, _, _ := geom.RGB(float32(i)/white, 0, 0).SRGB()
		g.srgb[i] = uint8(r*255 + 0.5)
	}
	return &g
})

// shrink returns the next level of a picture of 4 bytes a pixel.
func shrink(pix []byte, s size, linear bool) []byte {
	half := s.half()
	out := make([]byte, 4*half.width*half.height)
	if s.width%2 != 0 || s.height%2 != 0 {
		shrinkAny(out, pix, s, linear)
		return out
	}
	stride := 4 * s.width
	for y := range half.height {
		row, top, bottom := out[y*stride/2:][:stride/2], pix[2*y*stride:][:stride], pix[(2*y+1)*stride:][:stride]
		if linear {
			halveNumbers(row, top, bottom)
		} else {
			halveColors(row, top, bottom, gamma())
		}
	}
	return out
}

// halveNumbers averages squares of four pixels, with the four channels side by side in one word. Ties go to the
// even number: rounding them up would brighten each level a little more.
func halveNumbers(row, top, bottom []byte) {
	const low, ones = 0x00ff00ff00ff00ff, 0x0001000100010001
	for len(row) >= 4 && len(top) >= 8 && len(bottom) >= 8 {
		a, b := binary.LittleEndian.Uint64(top), binary.LittleEndian.Uint64(bottom)
		redBlue, greenAlpha := a&low+b&low, a>>8&low+b>>8&low
		sum := uint64(uint32(redBlue+redBlue>>32)) | (greenAlpha+greenAlpha>>32)<<32
		mean := (sum + ones + sum>>2&ones) >> 2 & low
		binary.LittleEndian.PutUint32(row, uint32(mean|mean>>24))
		row, top, bottom = row[4:], top[8:], bottom[8:]
	}
}

// halveColors averages squares of four sRGB pixels.
func halveColors(row, top, bottom []byte, g *gammaTables) {
	light, srgb := &g.light, &g.srgb
	for len(row) >= 4 && len(top) >= 8 && len(bottom) >= 8 {
		if top[3] == top[7] && top[7] == bottom[3] && bottom[3] == bottom[7] {
			row[0] = srgb[(light[top[0]]+light[top[4]]+light[bottom[0]]+light[bottom[4]]+8)>>4&white]
			row[1] = srgb[(light[top[1]]+light[top[5]]+light[bottom[1]]+light[bottom[5]]+8)>>4&white]
			row[2] = srgb[(light[top[2]]+light[top[6]]+light[bottom[2]]+light[bottom[6]]+8)>>4&white]
			row[3] = top[3]
		} else {
			a, b, c, d := uint32(top[3]), uint32(top[7]), uint32(bottom[3]), uint32(bottom[7])
			alpha := a + b + c + d
			for i := range 3 {
				sum := a*light[top[i]] + b*light[top[i+4]] + c*light[bottom[i]] + d*light[bottom[i+4]]
				row[i] = srgb[(sum+2*alpha)/(4*alpha)&white]
			}
			row[3] = uint8((alpha + 1 + alpha>>2&1) >> 2)
		}
		row, top, bottom = row[4:], top[8:], bottom[8:]
	}
}

// shrinkAny is shrink for any size.
func shrinkAny(out, pix []byte, s size, linear bool) {
	g := gamma()
	var value, opacity [256]float32
	for i := range value {
		value[i], opacity[i] = float32(i), 1
		if !linear {
			// The small addition keeps the colour of an area that is wholly invisible.
			value[i], opacity[i] = float32(g.light[i])/4, float32(i)+1e-9
		}
	}
	columns := taps(s.width)
	for _, rows := range taps(s.height) {
		for _, column := range columns {
			var red, green, blue, alpha, total float32
			for _, y := range rows {
				row := pix[4*y.at*s.width:]
				for _, x := range column {
					p, area := (*[4]byte)(row[4*x.at:]), x.weight*y.weight
					w := area * opacity[p[3]]
					red, green, blue = red+w*value[p[0]], green+w*value[p[1]], blue+w*value[p[2]]
					alpha, total = alpha+area*float32(p[3]), total+w
				}
			}
			for i, sum := range [...]float32{red, green, blue} {
				if mean := int(sum/total + 0.5); linear {
					out[i] = uint8(mean)
				} else {
					out[i] = g.srgb[mean&white]
				}
			}
			out[3] = uint8(alpha + 0.5)
			out = out[4:]
		}
	}
}
