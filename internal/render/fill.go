package render

import (
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// filler copies a resource's data to the GPU, some at a time.
type filler interface {
	// fill copies what is missing of the first share of the data, where 1 is all of it.
	fill(s *staging, share float32) error
}

func shareOf(total int, share float32) int {
	if share >= 1 {
		return total
	}
	return int(float64(total) * float64(max(share, 0)))
}

// bufferFiller fills a buffer with pieces that lie end to end.
type bufferFiller struct {
	dst         gpu.Buffer
	pieces      [][]byte // what is left
	done, total int
}

// add appends a piece and returns its offset.
func (f *bufferFiller) add(piece []byte) int {
	f.pieces = append(f.pieces, piece)
	f.total += len(piece)
	return f.total - len(piece)
}

func (f *bufferFiller) fill(s *staging, share float32) error {
	for goal := shareOf(f.total, share); f.done < goal; {
		piece := f.pieces[0]
		n := min(len(piece), goal-f.done)
		if err := s.toBuffer(f.dst, f.done, piece[:n]); err != nil {
			return err
		}
		f.done += n
		if f.pieces[0] = piece[n:]; n == len(piece) {
			f.pieces = f.pieces[1:]
		}
	}
	return nil
}

// textureFiller fills a texture by whole rows, from the largest mip down.
type textureFiller struct {
	dst         gpu.Texture
	src         *scenequeue.Texture
	mip, row    int // the next to copy
	done, total int
}

func (f *textureFiller) fill(s *staging, share float32) error {
	for goal := shareOf(f.total, share); f.done < goal; {
		pixels, height := f.src.Mips[f.mip], mipSize(f.src.Height, f.mip)
		rowSize := len(pixels) / height
		n := min(height-f.row, alignUp(goal-f.done, rowSize)/rowSize)
		if err := s.toTexture(f.dst, f.mip, f.row, pixels[f.row*rowSize:][:n*rowSize]); err != nil {
			return err
		}
		f.done += n * rowSize
		if f.row += n; f.row == height {
			f.mip, f.row = f.mip+1, 0
		}
	}
	return nil
}
