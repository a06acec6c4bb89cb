package picture

import "image"

// lumaRange holds the BT.601 factors from YCbCr to RGB, times 65536, for one range of values.
type lumaRange struct {
	black, luma                     int32
	redCr, greenCb, greenCr, blueCb int32
}

var (
	fullRange  = lumaRange{0, 65536, 91881, 22553, 46802, 116130}   // JPEG: luma from 0 to 255
	videoRange = lumaRange{16, 76309, 104597, 25675, 53279, 132201} // lossy WebP: luma from 16 to 235
)

// ycbcrConverter returns a function that converts one row. Chroma at half size is interpolated, as libjpeg and
// libwebp do, since repeating it makes coloured edges blocky.
func ycbcrConverter(img *image.YCbCr, r lumaRange) func(out []byte, y int) {
	across, down := chromaSteps(img.SubsampleRatio)
	width, height := (img.Rect.Dx()+across-1)/across, (img.Rect.Dy()+down-1)/down
	mixed, cb, cr := make([]int32, width), make([]int32, width*across), make([]int32, width*across)
	return func(out []byte, y int) {
		near, far := y/down, y/down
		if down == 2 {
			far = min(max(near-1+2*(y%2), 0), height-1)
		}
		stretch(cb, mixed, img.Cb[near*img.CStride:], img.Cb[far*img.CStride:])
		stretch(cr, mixed, img.Cr[near*img.CStride:], img.Cr[far*img.CStride:])
		for x, v := range img.Y[y*img.YStride:][:len(out)/4] {
			luma, blue, red := ((int32(v)-r.black)*r.luma+1<<15)<<4, cb[x]-128<<4, cr[x]-128<<4
			p := (*[4]byte)(out[4*x:])
			p[0], p[1] = saturate(luma+r.redCr*red), saturate(luma-r.greenCb*blue-r.greenCr*red)
			p[2], p[3] = saturate(luma+r.blueCb*blue), 255
		}
	}
}

// chromaSteps returns how many pixels share one chroma sample.
func chromaSteps(ratio image.YCbCrSubsampleRatio) (across, down int) {
	switch ratio {
	case image.YCbCrSubsampleRatio422:
		return 2, 1
	case image.YCbCrSubsampleRatio420:
		return 2, 2
	case image.YCbCrSubsampleRatio440:
		return 1, 2
	case image.YCbCrSubsampleRatio411:
		return 4, 1
	case image.YCbCrSubsampleRatio410:
		return 4, 2
	}
	return 1, 1
}

// stretch fills out with 16 times the chroma of a row of pixels that lies between two rows of samples.
// mixed is scratch space as long as such a row.
func stretch(out, mixed []int32, near, far []byte) {
	near, far = near[:len(mixed)], far[:len(mixed)]
	for x := range mixed {
		mixed[x] = 3*int32(near[x]) + int32(far[x])
	}
	across := len(out) / len(mixed)
	for x, v := range mixed {
		if across == 2 {
			out[2*x], out[2*x+1] = 3*v+mixed[max(x-1, 0)], 3*v+mixed[min(x+1, len(mixed)-1)]
			continue
		}
		for i := range across {
			out[across*x+i] = 4 * v
		}
	}
}

func saturate(v int32) byte { return byte(min(max(v>>20, 0), 255)) }
