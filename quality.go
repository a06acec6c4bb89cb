package kodiak

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
	"github.com/kodiak3d/kodiak/opt"
)

// Quality is how much a picture may cost. The zero Quality has everything off; start from a preset and change it.
// docs/rendering.md has the cost of each field.
type Quality struct {
	MSAA bool // smooths edges with 4 samples a pixel
	// HDR keeps the scene as linear light until it is whole, which bloom needs. Without it each surface is tone mapped
	// as it is drawn, which looks the same but for what is blended.
	HDR bool

	// ShadowSize is the most texels along a side of one of the sun's cascades, from 128 to 4096; lamps get half of it or
	// less. 0 turns all shadows off.
	ShadowSize  int
	Cascades    int  // for the sun, from 1 to 4; 0 means 4
	LampShadows int  // how many point and spot lights, the nearest, cast shadows at once: up to 32
	SoftShadows bool // filters their edges over 5x5 texels in place of 2x2, and blends between cascades

	Anisotropy int // keeps textures sharp at a slant: up to 16
	// MaxPixels, if it is not 0, makes a larger picture be drawn with this many and stretched.
	MaxPixels int
}

// LowQuality is for the weakest GPUs, and the default on a software device.
func LowQuality() Quality { return Quality{ShadowSize: 1024, Cascades: 2, LampShadows: 1} }

// MediumQuality is for integrated GPUs.
func MediumQuality() Quality {
	return Quality{HDR: true, ShadowSize: 1024, Cascades: 3, LampShadows: 4, SoftShadows: true, Anisotropy: 4}
}

// HighQuality is the default on a GPU.
func HighQuality() Quality {
	return Quality{MSAA: true, HDR: true, ShadowSize: 2048, Cascades: 4, LampShadows: 8, SoftShadows: true, Anisotropy: 16}
}

// QualityNamed returns the preset called "low", "medium" or "high".
func QualityNamed(name string) (Quality, error) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "low":
		return LowQuality(), nil
	case "medium":
		return MediumQuality(), nil
	case "high":
		return HighQuality(), nil
	}
	return Quality{}, fmt.Errorf("there is no quality %q; use low, medium or high", name)
}

func (q Quality) check() error {
	for _, f := range [...]struct {
		name               string
		value, least, most int
	}{
		{"ShadowSize", q.ShadowSize, 128, 4096}, {"Cascades", q.Cascades, 1, scenequeue.MaxCascades},
		{"LampShadows", q.LampShadows, 1, scenequeue.MaxLampShadows}, {"Anisotropy", q.Anisotropy, 1, 16},
		{"MaxPixels", q.MaxPixels, 1, math.MaxInt32},
	} {
		if f.value != 0 && (f.value < f.least || f.value > f.most) {
			return fmt.Errorf("the field Quality.%s is %d; it must be 0, or from %d to %d", f.name, f.value, f.least, f.most)
		}
	}
	return nil
}

func (q Quality) forFrame() scenequeue.Quality {
	q.Cascades = cmp.Or(q.Cascades, scenequeue.MaxCascades)
	return scenequeue.Quality(q)
}

// softwareWindowPixels keeps a game playable where the CPU draws it.
const softwareWindowPixels = 854 * 480

// qualityOn returns the quality that c asks for on a device.
func (c *Config) qualityOn(device gpu.Info) Quality {
	automatic := HighQuality()
	if device.Software {
		if automatic = LowQuality(); !c.Headless {
			automatic.MaxPixels = softwareWindowPixels
		}
	}
	return c.Quality.Or(automatic)
}

// Quality returns the quality at which the world is drawn.
func (w *World) Quality() Quality {
	if a := w.app(); a.graphics != nil {
		return a.config.qualityOn(a.graphics.Info)
	}
	return w.app().config.Quality.Or(Quality{})
}

// SetQuality changes the quality from the current frame on, unless a field is out of its range. A change of MSAA or
// HDR makes new pipelines, so it belongs in a menu and not in the middle of play.
func (w *World) SetQuality(q Quality) error {
	if err := q.check(); err != nil {
		return fmt.Errorf("kodiak: %w", err)
	}
	w.app().config.Quality = opt.Of(q)
	return nil
}

// frameQuality is World.Quality, except that the one frame which KODIAK_SCREENSHOT saves need not be quick.
func (a *App) frameQuality() scenequeue.Quality {
	if a.config.screenshot != "" && a.quit.Load() {
		return a.config.Quality.Or(HighQuality()).forFrame()
	}
	return a.World().Quality().forFrame()
}
