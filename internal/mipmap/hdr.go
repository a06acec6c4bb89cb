package mipmap

import (
	"encoding/binary"
	"math"
)

const maxHalf = 65504

// limit returns v as light that a half float can hold.
func limit(v float32) float32 {
	if v > maxHalf {
		return maxHalf
	}
	if v > 0 {
		return v
	}
	return 0
}

// counted returns the light that v adds to smaller levels. A sun is often beyond a half float and is most of a
// panorama's light, which those levels have room for.
func counted(v float32) float32 {
	const brightestSun = 1e7
	if v > maxHalf && v <= math.MaxFloat32 {
		return min(v, brightestSun)
	}
	return limit(v)
}

// half returns the half float that is nearest to limit(v).
func half(v float32) uint64 {
	v = limit(v)
	if v < 0x1p-14 {
		// Beside 0.5 a float's last bit is worth the smallest half float, so the addition does the rounding.
		return uint64(math.Float32bits(v+0.5) - math.Float32bits(0.5))
	}
	bits := math.Float32bits(v) - (127-15)<<23
	return uint64((bits + 0xfff + bits>>13&1) >> 13)
}

// halfPixels turns pixels of three floats into opaque ones of four half floats.
func halfPixels(light []float32) []byte {
	const opaque = 0x3c00
	pix := make([]byte, len(light)/3*8)
	for out := pix; len(light) >= 3; out, light = out[8:], light[3:] {
		binary.LittleEndian.PutUint64(out, half(light[0])|half(light[1])<<16|half(light[2])<<32|opaque<<48)
	}
	return pix
}

// shrinkHDR returns the next level of a picture of 3 floats a pixel.
func shrinkHDR(light []float32, s size) []float32 {
	columns, allRows := taps(s.width), taps(s.height)
	out := make([]float32, 3*len(columns)*len(allRows))
	for i, rows := range allRows {
		for _, y := range rows {
			from, to := light[3*y.at*s.width:], out[3*i*len(columns):]
			for _, column := range columns {
				var red, green, blue float32
				for _, x := range column {
					p := (*[3]float32)(from[3*x.at:])
					red, green, blue = red+x.weight*counted(p[0]), green+x.weight*counted(p[1]), blue+x.weight*counted(p[2])
				}
				to[0], to[1], to[2] = to[0]+y.weight*red, to[1]+y.weight*green, to[2]+y.weight*blue
				to = to[3:]
			}
		}
	}
	return out
}
