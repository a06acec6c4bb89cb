package xvfbtest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
)

// Screenshot returns the whole screen, with the mouse pointer if it is shown. The server does not stop for it, so
// call it in WaitFor until it shows what is expected.
func (s *Server) Screenshot() *image.RGBA {
	s.t.Helper()
	data, err := os.ReadFile(filepath.Join(s.folder, "Xvfb_screen0"))
	if err != nil {
		s.t.Fatal(err)
	}
	picture, err := decodeXWD(data)
	if err != nil {
		s.t.Fatalf("Xvfb's screen: %v", err)
	}
	return picture
}

// Mouse returns the position of the pointer on the screen.
func (s *Server) Mouse() image.Point {
	s.t.Helper()
	var at image.Point
	s.scan(s.Xdotool("getmouselocation"), "x:%d y:%d", &at.X, &at.Y)
	return at
}

// Bounds returns the part of the screen that a window draws in, whose top left corner must be on the screen. It moves
// the mouse there and back, since under a window manager the position that xdotool reports counts the frame twice.
func (s *Server) Bounds(id string) image.Rectangle {
	s.t.Helper()
	before := s.Mouse()
	s.Xdotool("mousemove", "--window", id, "0", "0")
	corner := s.Mouse()
	s.Xdotool("mousemove", fmt.Sprint(before.X), fmt.Sprint(before.Y))
	var size image.Point
	s.scan(s.Xdotool("getwindowgeometry", "--shell", id), "WINDOW=%d\nX=%d\nY=%d\nWIDTH=%d\nHEIGHT=%d",
		new(int), new(int), new(int), &size.X, &size.Y)
	return image.Rectangle{corner, corner.Add(size)}
}

func (s *Server) scan(output, format string, numbers ...any) {
	s.t.Helper()
	if _, err := fmt.Sscanf(output, format, numbers...); err != nil {
		s.t.Fatalf("xdotool printed %q: %v", output, err)
	}
}

// xwdHeader starts an X window dump. The window's name, a colour table and the pixels follow.
type xwdHeader struct {
	Size, Version, Format, Depth, Width, Height, XOffset, ByteOrder uint32
	_                                                               [3]uint32
	BitsPerPixel, BytesPerLine, Visual, Red, Green, Blue            uint32
	_                                                               [2]uint32
	Colors                                                          uint32
}

// decodeXWD reads the one kind of dump that Xvfb keeps for a 24-bit screen.
func decodeXWD(data []byte) (*image.RGBA, error) {
	var h xwdHeader
	if _, err := binary.Decode(data, binary.BigEndian, &h); err != nil {
		return nil, err
	}
	if h.Version != 7 || h.BitsPerPixel != 32 || h.ByteOrder != 0 || h.Red != 0xff0000 || h.Blue != 0xff {
		return nil, fmt.Errorf("not a dump with 32-bit little-endian pixels: %+v", h)
	}
	const colorSize = 12
	start, stride := int(h.Size)+int(h.Colors)*colorSize, int(h.BytesPerLine)
	width, height := int(h.Width), int(h.Height)
	if stride < 4*width || len(data) < start+stride*height {
		return nil, errors.New("the dump is cut short")
	}
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		from, to := data[start+y*stride:], picture.Pix[y*picture.Stride:]
		for i := 0; i < 4*width; i += 4 {
			to[i], to[i+1], to[i+2], to[i+3] = from[i+2], from[i+1], from[i], 0xff
		}
	}
	return picture, nil
}
