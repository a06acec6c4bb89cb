package kodiak_test

import (
	"errors"
	"image"
	"log/slog"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/input"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/internal/window/xvfbtest"
	"github.com/kodiak3d/kodiak/opt"
)

// player moves right by 2 m for each press of D, and turns green while G is held.
type player struct {
	kodiak.Component
	frames    *atomic.Int64
	minimized *atomic.Bool
}

func (p *player) FixedUpdate(float32) {
	if p.World().Input().Pressed(input.KeyD) {
		p.Transform().Translate(geom.V3(2, 0, 0))
	}
}

func (p *player) Update(float32) {
	tint := red
	if p.World().Input().Down(input.KeyG) {
		tint = green
	}
	kodiak.Get[kodiak.MeshRenderer](p.Object()).Tint = opt.Of(tint)
	p.frames.Add(1)
	p.minimized.Store(p.World().Window().Minimized())
}

func TestRealWindowTakesKeysAndResizes(t *testing.T) {
	x := xvfbtest.Start(t, xvfbtest.Options{WindowManager: true})
	for _, single := range []bool{false, true} {
		var frames atomic.Int64
		var minimized atomic.Bool
		var log apptest.Log
		config := kodiak.Config{
			Title: "play", Width: 160, Height: 90, SingleThread: single, MaxFPS: 60,
			Validate: true, IgnoreEnv: true, Log: slog.New(slog.NewTextHandler(&log, nil)),
		}
		ended, gone := make(chan error, 1), make(chan struct{})
		go func() {
			ended <- kodiak.Run(config, func(w *kodiak.World) error {
				t.Cleanup(func() { w.Quit(); <-gone }) // the window must go before the server, also on a failure
				addCamera(w, flat)
				kodiak.Add(cubeAt(w, geom.Vec3{}, geom.White()), player{frames: &frames, minimized: &minimized})
				return nil
			})
			close(gone)
		}()
		id := x.Window("play")
		shows := func(what, hue string, want image.Rectangle) {
			x.WaitFor(what, func() bool {
				bounds := x.Bounds(id)
				return apptest.Extent(x.Screenshot().SubImage(bounds), hue) == want.Add(bounds.Min)
			})
		}
		x.Xdotool("mousemove", "799", "599", "windowactivate", "--sync", id)
		shows("the cube in the middle", "r", image.Rect(75, 40, 85, 50))
		x.Xdotool("key", "d")
		shows("the cube to move", "r", image.Rect(95, 40, 105, 50))
		x.Xdotool("keydown", "g", "windowsize", id, "200", "180")
		shows("a green cube in the larger window", "g", image.Rect(130, 80, 150, 100))

		x.Xdotool("keyup", "g", "windowminimize", id)
		x.WaitFor("the game to learn that it is minimised", minimized.Load)
		before := frames.Load()
		x.WaitFor("the game to run on", func() bool { return frames.Load() > before+3 })
		x.Xdotool("windowactivate", "--sync", id)
		shows("the picture to come back", "r", image.Rect(130, 80, 150, 100))

		x.Xdotool("key", "alt+F4")
		x.WaitFor("Run to return", func() bool { return len(ended) > 0 })
		if err := <-ended; err != nil {
			t.Errorf("%v\n%s", err, &log)
		}
	}
}

func TestNoDisplaySaysWhatToSet(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can be without a display")
	}
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	err := kodiak.Run(kodiak.Config{IgnoreEnv: true, Validate: true}, nil)
	if !errors.Is(err, kodiak.ErrNoDisplay) || !strings.Contains(err.Error(), "KODIAK_HEADLESS=1") {
		t.Errorf("got %v", err)
	}
}
