package render

import (
	"image"

	"github.com/kodiak3d/kodiak/internal/gpu"
)

const (
	colorFormat = gpu.RGBA8SRGB
	hdrFormat   = gpu.RGBA16F
	depthFormat = gpu.Depth32
)

// target is a texture that one pass draws into and a later one reads whole.
type target struct {
	texture gpu.Texture
	source  gpu.Group // for a pass that covers the screen
	area    gpu.Rect  // all of it
}

// resize makes the texture anew unless it has the size. Its format never changes.
func (t *target) resize(c *catalog, name string, format gpu.Format, width, height int) error {
	area := gpu.Rect{Width: width, Height: height}
	if t.area == area {
		return nil
	}
	t.release(c.timeline)
	texture, err := c.newTarget(gpu.TextureDesc{Name: name, Format: format, Width: width, Height: height})
	if err != nil {
		return err
	}
	source, err := c.newSource(texture, c.clamped)
	if err != nil {
		texture.Destroy()
		return err
	}
	*t = target{texture, source, area}
	return nil
}

// read waits for the picture and returns it. No other list may be recording.
func (t *target) read(device gpu.Device, frames *timeline) (*image.NRGBA, error) {
	pitch := alignUp(t.area.Width*colorFormat.PixelSize(), gpu.RowAlignment)
	buffer, err := device.NewBuffer(gpu.BufferDesc{Name: "capture", Size: pitch * t.area.Height, Heap: gpu.Readback})
	if err != nil {
		return nil, err
	}
	defer frames.retire(buffer)
	list, err := device.NewCommands()
	if err != nil {
		return nil, err
	}
	defer frames.retire(list)
	if err := frames.begin(list); err != nil {
		return nil, err
	}
	list.CopyFromTexture(gpu.TextureCopy{Texture: t.texture, Area: t.area, Buffer: buffer, RowPitch: pitch})
	fence, err := frames.submit(list, nil)
	if err != nil {
		return nil, err
	}
	if err := frames.wait(fence); err != nil {
		return nil, err
	}

	img := image.NewNRGBA(image.Rect(0, 0, t.area.Width, t.area.Height))
	for y := range t.area.Height {
		copy(img.Pix[y*img.Stride:][:img.Stride], buffer.Bytes()[y*pitch:])
	}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	return img, nil
}

func (t *target) release(frames *timeline) {
	frames.retire(t.source, t.texture)
	*t = target{}
}
