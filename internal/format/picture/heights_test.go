package picture

import (
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak/gfx"
)

func TestHeightsBecomeNormalsThatLeanDownhill(t *testing.T) {
	// 5.1 levels a pixel would be 45 degrees at this width; the ground rises to the right and toward the bottom.
	ramp := gfx.Texture{Width: 5000, Height: 3}
	for i := range ramp.Width * ramp.Height {
		v := uint8(i%ramp.Width%20*5 + i/ramp.Width*5)
		ramp.Pix = append(ramp.Pix, v, v, v, 255)
	}
	HeightsToNormals(&ramp)
	// (-0.98, 0.98, 1) at length 1 is (-0.574, 0.574, 0.585).
	if got, want := ramp.Pix[4*(ramp.Width+10):][:4], []uint8{54, 201, 202, 255}; !slices.Equal(got, want) {
		t.Errorf("the slope's normal is %v, want %v", got, want)
	}

	normals := slices.Clone(ramp.Pix)
	if HeightsToNormals(&ramp); !slices.Equal(ramp.Pix, normals) {
		t.Error("a normal map was changed")
	}
}
