package picture

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

const (
	// relief is how far white stands above black, as a share of the picture's width.
	relief = 0.01
	// greySlack allows for the tint that JPEG gives a grey picture.
	greySlack = 8
)

// HeightsToNormals turns a grey picture, which older tools give as a bump map, into the normal map of that relief.
// It takes the picture to repeat. Any other picture is left alone: a normal map is never grey.
func HeightsToNormals(t *gfx.Texture) {
	for p := t.Pix; len(p) >= 4; p = p[4:] {
		if max(p[0], p[1], p[2])-min(p[0], p[1], p[2]) > greySlack {
			return
		}
	}
	if len(t.Pix) == 0 {
		return
	}
	w, h := t.Width, t.Height
	height := func(x, y int) float32 { return float32(t.Pix[4*((y+h)%h*w+(x+w)%w)+1]) }
	slope := relief * float32(w) / 255 / 2
	normals := make([]uint8, 0, len(t.Pix))
	for y := range h {
		for x := range w {
			n := geom.V3((height(x-1, y)-height(x+1, y))*slope, (height(x, y+1)-height(x, y-1))*slope, 1).Normalize()
			normals = append(normals, uint8(n.X*127.5+128), uint8(n.Y*127.5+128), uint8(n.Z*127.5+128), 255)
		}
	}
	t.Pix = normals
}
