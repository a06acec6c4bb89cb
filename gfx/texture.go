package gfx

import (
	"image"
	"image/draw"
)

// Texture is a picture, row by row from the top. Exactly one of Pix and HDR holds its pixels, unless it is a Target.
//
// The map of a [Material] that uses a texture decides how Pix is read: as sRGB by ColorMap and EmissiveMap,
// and as plain numbers by the others.
type Texture struct {
	Width, Height int
	Pix           []uint8   // red, green, blue and straight alpha: 4 bytes a pixel
	HDR           []float32 // linear red, green and blue: 3 numbers a pixel

	Linear    bool // Pix holds numbers such as normals, so mipmaps average them as they are and not as light
	NoMipmaps bool // saves a quarter of the memory, but shimmers when seen from afar
	// Target lets cameras draw into the texture, which then has no mipmaps. Until one does, it shows Pix, or black if
	// that is empty. What is drawn stays on the GPU.
	Target bool
}

// TextureFromImage returns a copy of img as a texture.
func TextureFromImage(img image.Image) Texture {
	size := img.Bounds().Size()
	out := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(out, out.Rect, img, img.Bounds().Min, draw.Src)
	return Texture{Width: size.X, Height: size.Y, Pix: out.Pix}
}
