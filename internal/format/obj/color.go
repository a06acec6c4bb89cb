package obj

import (
	"sync"

	"github.com/kodiak3d/kodiak/geom"
)

// noColor stands for a colour, or an opacity, that a vertex lacks.
var noColor = geom.Color{R: -1, G: -1, B: -1, A: -1}

// colorScale reports whether any vertex has a colour, and returns what white is divided by: colours run from 0 to 1,
// but some scanners write them from 0 to 255.
func (r *reader) colorScale() (scale float32, colored bool) {
	for _, c := range r.chunks {
		for _, color := range c.colors {
			if isByteColor(color) {
				return 255, true
			}
		}
		colored = colored || len(c.colors) > 0
	}
	return 1, colored
}

// isByteColor leaves room for a white that rounding or tone mapping has pushed a little above 1.
func isByteColor(c geom.Color) bool { return c.R >= 2 || c.G >= 2 || c.B >= 2 }

// linearColors fills out from sRGB colours as they were written, and with white where there is none.
func linearColors(out, written []geom.Color, scale float32) {
	table := srgbTable()
	linear := func(v float32) float32 {
		at := min(v/scale, 1) * srgbSteps
		i := int(at)
		return table[i] + (table[i+1]-table[i])*(at-float32(i))
	}
	for i := range out {
		if out[i] = geom.White(); i < len(written) && written[i].R >= 0 {
			c := written[i]
			out[i] = geom.RGB(linear(c.R), linear(c.G), linear(c.B))
			if c.A >= 0 {
				out[i].A = min(c.A/scale, 1)
			}
		}
	}
}

const srgbSteps = 4096

// srgbTable saves three calls of math.Pow for each vertex of a scan. Between its steps a straight line is as exact as
// a float32.
var srgbTable = sync.OnceValue(func() *[srgbSteps + 2]float32 {
	var table [srgbSteps + 2]float32
	for i := range table {
		table[i] = geom.SRGB(float32(i)/srgbSteps, 0, 0).R
	}
	return &table
})
