package render

import (
	"fmt"
	"image"

	"github.com/kodiak3d/kodiak/internal/gpu"
)

const (
	colorFormat = gpu.RGBA8SRGB
	depthFormat = gpu.Depth32
)

// target is the picture that frames are drawn into. One serves them all, since the GPU draws them in turn.
type target struct {
	color, depth gpu.Texture
	area         gpu.Rect // all of it
}

func (t *target) resize(device gpu.Device, frames *timeline, width, height int) error {
	area := gpu.Rect{Width: width, Height: height}
	if t.area == area {
		return nil
	}
	t.release(frames)
	desc := gpu.TextureDesc{Name: "picture", Format: colorFormat, Width: width, Height: height, Target: true}
	color, err := device.NewTexture(desc)
	if err != nil {
		return fmt.Errorf("making a picture of %dx%d: %w", width, height, err)
	}
	desc.Name, desc.Format = "depth", depthFormat
	depth, err := device.NewTexture(desc)
	if err != nil {
		color.Destroy()
		return fmt.Errorf("making a depth buffer of %dx%d: %w", width, height, err)
	}
	*t = target{color, depth, area}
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
	list.CopyFromTexture(gpu.TextureCopy{Texture: t.color, Area: t.area, Buffer: buffer, RowPitch: pitch})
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
	frames.retire(t.color, t.depth)
	*t = target{}
}
