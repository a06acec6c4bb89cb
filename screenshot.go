package kodiak

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"

	"github.com/kodiak3d/kodiak/internal/atomicfile"
)

// Screenshot waits for the last frame to be drawn, and returns its picture in sRGB.
// Called from a hook, it gives the frame before the current one.
func (w *World) Screenshot() (*image.NRGBA, error) {
	switch a := w.app(); {
	case a.closed:
		return nil, ErrClosed
	case a.graphics == nil:
		return nil, errors.New("kodiak: an app with NoGraphics has no picture; use Headless")
	default:
		return a.graphics.Capture()
	}
}

// SaveScreenshot writes [World.Screenshot] to a PNG file.
func (w *World) SaveScreenshot(path string) error {
	picture, err := w.Screenshot()
	if err != nil {
		return err
	}
	if err := atomicfile.Write(path, func(out io.Writer) error { return png.Encode(out, picture) }); err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return nil
}

func (a *App) saveScreenshot() error {
	if a.config.screenshot == "" {
		return nil
	}
	if err := a.World().SaveScreenshot(a.config.screenshot); err != nil {
		return fmt.Errorf("KODIAK_SCREENSHOT: %w", err)
	}
	return nil
}
