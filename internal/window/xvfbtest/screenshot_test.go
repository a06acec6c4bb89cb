package xvfbtest

import (
	"encoding/binary"
	"image"
	"image/color"
	"testing"
)

func TestDecodeXWD(t *testing.T) {
	header := xwdHeader{
		Size: 104, Version: 7, Width: 1, Height: 2, BitsPerPixel: 32, BytesPerLine: 8,
		Red: 0xff0000, Green: 0xff00, Blue: 0xff, Colors: 1,
	}
	data, err := binary.Append(nil, binary.BigEndian, header)
	if err != nil {
		t.Fatal(err)
	}
	data = append(data, make([]byte, 104-len(data)+12)...)
	data = append(data, 1, 2, 3, 0, 9, 9, 9, 9, 4, 5, 6, 0, 9, 9, 9, 9)
	picture, err := decodeXWD(data)
	if err != nil {
		t.Fatal(err)
	}
	if picture.RGBAAt(0, 0) != (color.RGBA{3, 2, 1, 255}) || picture.RGBAAt(0, 1) != (color.RGBA{6, 5, 4, 255}) {
		t.Errorf("got %v", picture.Pix)
	}
	for n := range data {
		if _, err := decodeXWD(data[:n]); err == nil {
			t.Errorf("read a dump cut to %d bytes", n)
		}
	}
}

func TestScreenAndMouse(t *testing.T) {
	s := Start(t, Options{Width: 200, Height: 120})
	if size := s.Screenshot().Bounds().Size(); size != image.Pt(200, 120) {
		t.Errorf("the screen is %v", size)
	}
	s.Xdotool("mousemove", "30", "40")
	if at := s.Mouse(); at != image.Pt(30, 40) {
		t.Errorf("the mouse is at %v", at)
	}
}
