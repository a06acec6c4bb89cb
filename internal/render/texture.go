package render

import (
	"fmt"
	"math/bits"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// newTexture makes room for src. Bytes are stored as sRGB, and a material that wants numbers binds them raw.
func newTexture(device gpu.Device, name string, src *scenequeue.Texture) (gpu.Texture, filler, error) {
	desc := gpu.TextureDesc{Name: name, Format: gpu.RGBA8SRGB, Width: src.Width, Height: src.Height, Mips: len(src.Mips)}
	desc.Target = src.Target && !src.HDR
	if src.HDR {
		desc.Format = gpu.RGBA16F
	}
	if err := checkSize(src.Width, src.Height, device.Info().MaxTextureSize); err != nil {
		return nil, nil, err
	}
	if most := bits.Len(uint(max(src.Width, src.Height))); desc.Mips < 1 || desc.Mips > most {
		return nil, nil, fmt.Errorf("it has %d mips, and needs from 1 to %d", desc.Mips, most)
	}
	f := &textureFiller{src: src}
	for i, pixels := range src.Mips {
		if want := mipSize(src.Width, i) * mipSize(src.Height, i) * desc.Format.PixelSize(); len(pixels) != want {
			return nil, nil, fmt.Errorf("mip %d has %d bytes, and needs %d", i, len(pixels), want)
		}
		f.total += len(pixels)
	}
	texture, err := device.NewTexture(desc)
	if err != nil {
		return nil, nil, err
	}
	f.dst = texture
	return texture, f, nil
}

func checkSize(width, height, limit int) error {
	if min(width, height) < 1 || max(width, height) > limit {
		return fmt.Errorf("it is %dx%d pixels, and this GPU takes from 1 to %d a side", width, height, limit)
	}
	return nil
}

func mipSize(size, mip int) int { return max(size>>mip, 1) }
