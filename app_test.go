package kodiak_test

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/input"
	"github.com/kodiak3d/kodiak/internal/apptest"
)

func TestFixedStepsFollowScaleAndPause(t *testing.T) {
	a := apptest.New(t, kodiak.Config{NoGraphics: true, FixedStep: 0.02})
	steps, updates, clock := 0, 0, a.W.Time()
	p := addProbe(a.W.Spawn("o"), "p")
	p.On["fixed"], p.On["update"] = func(*probe) { steps++ }, func(*probe) { updates++ }
	second := func(wantSteps int, wantElapsed float64) {
		t.Helper()
		steps, updates = 0, 0
		a.Frames(60)
		if elapsed := clock.Elapsed(); steps != wantSteps || updates != 60 || elapsed < wantElapsed-1e-4 || elapsed > wantElapsed+1e-4 {
			t.Errorf("%d steps and %d updates, to %v; want %d and 60, to %v", steps, updates, elapsed, wantSteps, wantElapsed)
		}
	}
	second(50, 1)
	clock.SetScale(3)
	second(150, 4)
	clock.SetPaused(true)
	second(0, 4)
	clock.SetPaused(false)
	clock.SetScale(0.5)
	second(25, 4.5)
	if clock.Frame() != 240 || int(clock.UnscaledElapsed()+0.5) != 4 {
		t.Errorf("frame %d, after %v s", clock.Frame(), clock.UnscaledElapsed())
	}
	apptest.Panics(t, func() { clock.SetScale(-1) }, "from 0")
}

func TestEachPressReachesExactlyOneFixedStep(t *testing.T) {
	for _, step := range []float32{0.05, 0.004} {
		a := apptest.New(t, kodiak.Config{NoGraphics: true, FixedStep: step})
		jump, jumps := a.W.Input().Bind("jump", input.KeySpace), 0
		addProbe(a.W.Spawn("o"), "p").On["fixed"] = func(*probe) {
			if jump.Pressed() {
				jumps++
			}
		}
		for range 10 {
			a.W.Input().Inject().Tap(input.KeySpace)
			a.Frames(7)
		}
		if jumps != 10 {
			t.Errorf("with steps of %v s, 10 presses gave %d jumps", step, jumps)
		}
	}
}

func TestPostRunsInOrderAtTheStartOfAFrame(t *testing.T) {
	a := apptest.Logic(t)
	var got [4][]int
	var senders sync.WaitGroup
	for sender := range got {
		senders.Go(func() {
			for i := range 100 {
				a.W.Post(func() { got[sender] = append(got[sender], i) })
			}
		})
	}
	senders.Wait()
	living, dying := a.W.Spawn("living"), a.W.Spawn("dying")
	addProbe(living, "p")
	a.W.Post(dying.Destroy)
	dying.Post(func() { note(a.W, "dying") })
	living.Post(func() { note(a.W, "living"); a.W.Post(func() { note(a.W, "later") }) })
	a.Frames(1)
	expect(t, a.W, "p.awake p.enable living p.start p.fixed p.update p.late")
	for _, list := range got {
		if len(list) != 100 || !slices.IsSorted(list) {
			t.Errorf("a sender's calls came as %v", list)
		}
	}
}

type weather struct{ world *kodiak.World }
type climate struct{ world *kodiak.World }
type leaky struct{}

func (s *weather) Init(w *kodiak.World) { s.world = w; kodiak.Service[climate](w) }
func (s *weather) FixedUpdate(float32)  { note(s.world, "weather.fixed") }
func (s *weather) LateUpdate(float32)   { note(s.world, "weather.late") }
func (s *weather) EndFrame()            { note(s.world, "weather.end") }
func (s *weather) Close()               { note(s.world, "weather.close") }
func (s *climate) Init(w *kodiak.World) { s.world = w }
func (s *climate) Close()               { note(s.world, "climate.close") }
func (*leaky) Close() error             { return nil }

func TestServicesJoinTheFrameAndShutdownHasItsOrder(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	a := apptest.Headless(t)
	other := apptest.Logic(t)
	if kodiak.Service[weather](a.W).world != a.W || kodiak.Service[weather](other.W).world != other.W || other.Close() != nil {
		t.Error("a service is not one for each world")
	}
	apptest.Panics(t, func() { kodiak.Service[leaky](a.W) }, "leaky", "Close()")
	addProbe(a.W.Spawn("o"), "p").On["destroy"] = func(p *probe) {
		note(a.W, fmt.Sprint("closing ", a.W.Closing(), " posted ", a.W.Post(func() {})))
	}
	a.Frames(1)
	expect(t, a.W, "p.awake p.enable p.start p.fixed weather.fixed p.update p.late weather.late weather.end")
	if err := a.Close(); err != nil {
		t.Fatal(err)
	}
	expect(t, a.W, "p.disable p.destroy closing true posted false weather.close climate.close")
	if err := a.Step(); !errors.Is(err, kodiak.ErrClosed) {
		t.Errorf("a step after closing gave %v", err)
	}
}

type tally struct{ frames int }
type misranked struct{}

func (s tally) Update(float32)  { _ = s.frames }
func (*misranked) Order() uint8 { return 1 }

func TestFaultyServicesPanicAtFirstUse(t *testing.T) {
	w := apptest.Logic(t).W
	apptest.Panics(t, func() { kodiak.Service[tally](w) }, "tally.Update", "value receiver")
	apptest.Panics(t, func() { kodiak.Service[misranked](w) }, "misranked", "Order() int")
	apptest.Panics(t, func() { kodiak.Service[duck](w) }, "walker and swimmer")
	apptest.Panics(t, func() { kodiak.Service[*weather](w) }, "Service[kodiak_test.weather]")
}

func TestPostingNilPanicsAtTheCall(t *testing.T) {
	w := apptest.Logic(t).W
	apptest.Panics(t, func() { w.Post(nil) }, "Post(nil)")
	apptest.Panics(t, func() { w.Spawn("o").Post(nil) }, "Post(nil)")
}

type phoenix struct{ kodiak.Component }

func (p *phoenix) OnDestroy() { kodiak.Add(p.World().Spawn("again"), phoenix{}) }

func TestClosingEndsThoughOnDestroySpawns(t *testing.T) {
	a := apptest.Logic(t)
	kodiak.Add(a.W.Spawn("o"), phoenix{})
	if err := a.Close(); err != nil {
		t.Error(err)
	}
}

func crash(*probe) { panic("boom") }

func TestPanicInAHookTearsDownWithNoMoreHooks(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	for name, fail := range map[string]func(*probe){"panic": crash, "Goexit": func(*probe) { runtime.Goexit() }} {
		a := apptest.Headless(t)
		kodiak.Service[climate](a.W)
		addProbe(a.W.Spawn("o"), "p").On["update"] = fail
		var stack string
		var stepping sync.WaitGroup
		stepping.Go(func() {
			defer func() { stack = fmt.Sprint(recover(), string(debug.Stack())) }()
			_ = a.Step()
		})
		stepping.Wait()
		if name == "panic" && (!strings.HasPrefix(stack, "boom") || !strings.Contains(stack, "kodiak_test.crash")) {
			t.Errorf("the original panic is not in %s", stack)
		}
		if err := a.Close(); err != nil || a.W.Post(func() {}) {
			t.Errorf("after %s the app is not down: %v", name, err)
		}
		expect(t, a.W, "p.awake p.enable p.start p.fixed p.update")
	}
}

func TestSteppingFromAHookIsRefused(t *testing.T) {
	a := apptest.Logic(t)
	a.W.Post(func() { _ = a.Close() })
	apptest.Panics(t, func() { _ = a.Step() }, "App.Close", "World.Quit")
}

func TestSetupsErrorEndsRun(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	_, err := kodiak.NewApp(kodiak.Config{NoGraphics: true}, func(*kodiak.World) error { return io.EOF })
	if !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}

func TestServerKeepsRealTimeUntilItIsCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := apptest.New(t, kodiak.Config{NoGraphics: true, MaxFPS: 20})
		ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second-time.Millisecond)
		defer cancel()
		if err := a.Run(ctx); !errors.Is(err, context.DeadlineExceeded) || a.W.Time().Frame() != 60 {
			t.Errorf("%d frames in 3 s, and then %v", a.W.Time().Frame(), err)
		}
	})
}

func TestEnvironmentRunsAnyGameHeadless(t *testing.T) {
	file := filepath.Join(t.TempDir(), "last.png")
	for name, value := range map[string]string{"HEADLESS": "1", "FRAMES": "3", "VALIDATE": "true", "SCREENSHOT": file} {
		t.Setenv("KODIAK_"+name, value)
	}
	var clock *kodiak.Time
	err := kodiak.Run(kodiak.Config{Width: 64, Height: 48}, func(w *kodiak.World) error { clock = w.Time(); return nil })
	if err != nil || clock.Frame() != 3 || clock.Delta() != 1.0/60 {
		t.Fatalf("%v, with the clock at %+v", err, clock)
	}
	saved, err := os.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer saved.Close()
	if size, err := png.DecodeConfig(saved); err != nil || size.Width != 64 || size.Height != 48 {
		t.Errorf("the screenshot is %+v: %v", size, err)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for _, c := range []struct {
		config          kodiak.Config
		variable, value string
		want            string
	}{
		{kodiak.Config{Width: 100}, "KODIAK_FRAMES", "", "100x0"},
		{kodiak.Config{FixedStep: 60}, "KODIAK_FRAMES", "", "FixedStep"},
		{kodiak.Config{}, "KODIAK_FRAMES", "many", `KODIAK_FRAMES is "many"`},
		{kodiak.Config{}, "KODIAK_HEADLESS", "perhaps", "KODIAK_HEADLESS"},
		{kodiak.Config{}, "KODIAK_BACKEND", "glide", "vulkan"},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Setenv(c.variable, c.value)
			if _, err := kodiak.NewApp(c.config, nil); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v", err)
			}
		})
	}
}
