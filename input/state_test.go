package input_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/input"
	"github.com/kodiak3d/kodiak/internal/inputstate"
	"github.com/kodiak3d/kodiak/internal/race"
	"github.com/kodiak3d/kodiak/internal/window"
)

// game drives a State as the engine does.
type game struct {
	*input.State
	engine *inputstate.State
}

func newGame() game {
	engine := inputstate.New()
	return game{(*input.State)(engine), engine}
}

func (g game) frame(events ...window.Event) { g.engine.BeginFrame(events) }

func (g game) step(update func()) {
	g.engine.BeginFixed()
	update()
	g.engine.EndFixed()
}

func press(c input.Control) window.Event {
	return window.Event{Kind: window.Press, Control: window.Control(c)}
}

func release(c input.Control) window.Event {
	return window.Event{Kind: window.Release, Control: window.Control(c)}
}

// flags writes a button's state as some of "down pressed released".
func flags(down, pressed, released bool) string {
	var words []string
	for i, on := range []bool{down, pressed, released} {
		if on {
			words = append(words, []string{"down", "pressed", "released"}[i])
		}
	}
	return strings.Join(words, " ")
}

func (g game) control(c input.Control) string { return flags(g.Down(c), g.Pressed(c), g.Released(c)) }

func action(a input.Action) string { return flags(a.Down(), a.Pressed(), a.Released()) }

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func near(t *testing.T, got geom.Vec2, x, y float32) {
	t.Helper()
	if !(got.Sub(geom.V2(x, y)).Len() < 1e-4) {
		t.Errorf("got %v, want {%v %v}", got, x, y)
	}
}

func TestAKeyThroughItsFrames(t *testing.T) {
	g := newGame()
	w := input.KeyW
	repeat := window.Event{Kind: window.Repeat, Control: window.Control(w)}
	for i, c := range []struct {
		events   []window.Event
		want     string
		repeated bool
	}{
		{nil, "", false},
		{[]window.Event{press(w)}, "down pressed", true},
		{nil, "down", false},
		{[]window.Event{repeat}, "down", true},
		{[]window.Event{press(w)}, "down", false},
		{[]window.Event{release(w), press(w)}, "down pressed released", true},
		{[]window.Event{release(w)}, "released", false},
		{[]window.Event{release(w), repeat}, "", false},
		{[]window.Event{press(w), release(w)}, "pressed released", true},
		{nil, "", false},
	} {
		g.frame(c.events...)
		if got := g.control(w); got != c.want || g.Repeated(w) != c.repeated {
			t.Errorf("frame %d: %q, repeated %v; want %q, %v", i, got, g.Repeated(w), c.want, c.repeated)
		}
	}
}

func TestAPressReachesExactlyOneFixedStep(t *testing.T) {
	g := newGame()
	g.Inject().Tap(input.KeySpace)
	g.Inject().MoveMouseBy(geom.V2(1, 2))
	g.Inject().Type("a")
	g.frame() // no step is due
	g.Inject().MoveMouseBy(geom.V2(10, 20))
	g.Inject().Type("b")
	g.frame()
	seen := func() string { return fmt.Sprintf("%s|%v|%s", g.control(input.KeySpace), g.MouseDelta(), g.Text()) }
	g.step(func() { equal(t, seen(), "pressed released|{11 22}|ab") })
	g.step(func() { equal(t, seen(), "|{0 0}|") })
	equal(t, seen(), "|{10 20}|b")
}

func TestPausedPressesAreDroppedButAHeldKeyIsReleased(t *testing.T) {
	g := newGame()
	g.frame(press(input.KeyW))
	g.step(func() {})
	for _, e := range []window.Event{
		press(input.KeySpace), release(input.KeySpace), release(input.KeyW), press(input.KeyA),
	} {
		g.frame(e)
		g.engine.DropFixed()
		equal(t, g.Pressed(input.Control(e.Control)), e.Kind == window.Press) // a pause menu sees it
	}
	g.frame()
	seen := func() string {
		return g.control(input.KeySpace) + "|" + g.control(input.KeyW) + "|" + g.control(input.KeyA)
	}
	g.step(func() { equal(t, seen(), "|released|down") })
	g.step(func() { equal(t, seen(), "||down") })
}

// model is one button, followed in the plainest way.
type model struct {
	down, downAtStep bool
	frame, step      struct{ pressed, released bool }
}

func (m *model) set(down bool) {
	if down && !m.down {
		m.frame.pressed, m.step.pressed = true, true
	} else if !down && m.down {
		m.frame.released, m.step.released = true, true
	}
	m.down = down
}

func TestRandomPlayAgreesWithAModel(t *testing.T) {
	type switchOn struct {
		control input.Control
		pad     int
	}
	switches := []switchOn{{input.KeySpace, 0}, {input.PadSouth, 0}, {input.PadSouth, 7}, {input.PadLeftTrigger, 7}}
	rapid.Check(t, func(t *rapid.T) {
		g := newGame()
		fire := g.Bind("fire", input.KeySpace, input.PadSouth, input.PadLeftTrigger)
		views := []struct {
			model
			of  uint // the switches that it is the union of
			got func() string
		}{
			{of: 0b0001, got: func() string { return g.control(input.KeySpace) }},
			{of: 0b0110, got: func() string { return g.control(input.PadSouth) }},
			{of: 0b1111, got: func() string { return action(fire) }},
			{of: 0b1100, got: func() string { return action(g.Pad(7).Action("fire")) }},
		}
		var held uint
		for frame := range 30 {
			for i := range views {
				views[i].frame = model{}.frame
			}
			for _, n := range rapid.SliceOfN(rapid.IntRange(0, 3), 0, 4).Draw(t, "flips") {
				if held ^= 1 << n; held&(1<<n) != 0 {
					g.Inject().Pad(switches[n].pad).Press(switches[n].control)
				} else {
					g.Inject().Pad(switches[n].pad).Release(switches[n].control)
				}
				for i := range views {
					views[i].set(held&views[i].of != 0)
				}
			}
			g.frame()
			steps := rapid.IntRange(-1, 2).Draw(t, "steps, or -1 for paused")
			if steps < 0 {
				g.engine.DropFixed()
				for i := range views {
					views[i].step.pressed, views[i].step.released = false, views[i].downAtStep && !views[i].down
				}
			}
			for range steps {
				g.step(func() {
					for i := range views {
						v := &views[i]
						if want := flags(v.down, v.step.pressed, v.step.released); v.got() != want {
							t.Fatalf("a step of frame %d, view %d: got %q, want %q", frame, i, v.got(), want)
						}
						v.step, v.downAtStep = model{}.step, v.down
					}
				})
			}
			for i, v := range views {
				if want := flags(v.down, v.frame.pressed, v.frame.released); v.got() != want {
					t.Fatalf("frame %d, view %d: got %q, want %q", frame, i, v.got(), want)
				}
			}
		}
	})
}

func TestInjectionWaitsForTheNextFrameAndFollowsRealEvents(t *testing.T) {
	g := newGame()
	g.Inject().Press(input.KeyA)
	g.Inject().Type("b\xff")
	g.Inject().MoveMouse(geom.V2(10, 10))
	g.Inject().MoveMouseBy(geom.V2(5, 0))
	g.Inject().Press(input.MouseMoveUp)
	equal(t, g.control(input.KeyA), "")
	g.frame(window.Event{Kind: window.Text, Text: "a"})
	equal(t, g.control(input.KeyA), "down pressed")
	equal(t, g.Text(), "ab\uFFFD")
	equal(t, g.Mouse(), geom.V2(15, 9))
	g.Inject().MoveMouse(geom.V2(0, 10))
	g.frame()
	equal(t, g.MouseDelta(), geom.V2(-15, 1))
	equal(t, g.Value(input.MouseMoveLeft), 15)
	equal(t, g.Value(input.MouseMoveDown), 1)
	equal(t, g.Pad(0).Value(input.MouseMoveLeft), 0)
}

func TestAFramesEventsReplayIt(t *testing.T) {
	g, again := newGame(), newGame()
	g.Inject().Pad(2).LeftStick(geom.V2(0, 1))
	g.frame(press(input.KeyE))
	again.frame(g.engine.Events()...)
	equal(t, again.control(input.KeyE), "down pressed")
	near(t, again.Pad(2).LeftStick(), 0, 1)
}

func TestTheWheelIsPressedOnceANotch(t *testing.T) {
	g := newGame()
	for i, c := range []struct {
		by       float32
		up, down bool
	}{{1, true, false}, {0.5, false, false}, {0.75, true, false}, {-0.75, false, false}, {-0.25, false, true}} {
		g.Inject().Scroll(geom.V2(0, c.by))
		g.frame()
		if g.Pressed(input.WheelUp) != c.up || g.Pressed(input.WheelDown) != c.down || g.Down(input.WheelUp) {
			t.Errorf("turn %d: up is %q and down is %q", i, g.control(input.WheelUp), g.control(input.WheelDown))
		}
		equal(t, g.Wheel(), geom.V2(0, c.by))
		equal(t, g.Value(input.WheelDown), max(-c.by, 0))
	}
	g.Inject().Tap(input.WheelLeft)
	g.frame()
	equal(t, g.control(input.WheelLeft), "pressed released")
}

func TestLosingTheFocusReleasesEverything(t *testing.T) {
	g := newGame()
	held := []input.Control{input.KeyLeftAlt, input.MouseLeft, input.PadSouth, input.PadLeftStickUp, input.PadLeftTrigger}
	move := g.Bind("move", input.LeftStick())
	for _, c := range held {
		g.Inject().Press(c)
	}
	g.frame()
	g.frame(window.Event{Kind: window.FocusLose})
	for _, c := range held {
		equal(t, g.control(c), "released")
		equal(t, g.Value(c), 0)
	}
	equal(t, action(move), "released")
	equal(t, g.Pad(0).Connected(), true)
}

func TestNonsenseIsIgnored(t *testing.T) {
	g := newGame()
	nan := float32(math.NaN())
	g.Inject().MoveMouseBy(geom.V2(nan, 0))
	g.Inject().MoveMouseBy(geom.V2(1, 2))
	g.Inject().LeftStick(geom.V2(0, nan))
	g.frame(window.Event{}, window.Event{Kind: 200}, press(0), press(60000), press(input.MouseMoveUp),
		window.Event{Kind: window.Press, Control: window.PadSouth, Pad: input.MaxPads},
		window.Event{Kind: window.Stick, Control: window.PadRightStickUp, X: 1},
		window.Event{Kind: window.Trigger, Control: 4, X: 1},
		window.Event{Kind: window.Wheel, DY: float32(math.Inf(1))},
		window.ResizeEvent(window.Size{Width: 1}), window.Event{Kind: window.Quit})
	_, pressed := g.AnyPressed()
	equal(t, pressed || g.Down(60000) || g.Value(60000) != 0 || g.Pad(0).Connected(), false)
	equal(t, g.Mouse(), geom.V2(1, 2))
	equal(t, g.Wheel(), geom.Vec2{})
}

func TestMisuseNamesTheCure(t *testing.T) {
	g := newGame()
	g.Bind("jump")
	g.Bind("fire")
	for want, misuse := range map[string]func(){
		`"jmup"; Bind it first, or use one of ["fire" "jump"]`: func() { g.Action("jmup") },
		"zero Action":           func() { input.Action{}.Down() },
		"binding 0 is nil":      func() { g.Bind("jump", nil) },
		"Control(999) is not a": func() { g.Bind("jump", input.Axis{Negative: 999}) },
		"from 0 to 7":           func() { g.Pad(8) },
		"Pad(-1)":               func() { g.Inject().Pad(-1) },
		"below 1":               func() { g.SetDeadZone(1) },
		"give PadLeftTrigger":   func() { g.Inject().Trigger(input.KeyA, 1) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got the panic %q, want one with %q", got, want)
				}
			}()
			misuse()
		}()
	}
}

// busyFrame returns a frame with events from every device, a fixed step, and twenty actions read by name.
func busyFrame() func() {
	g := newGame()
	for i := range 20 {
		g.Bind(fmt.Sprint("action ", i), input.WASD(), input.LeftStick(), input.MouseMove())
	}
	names := g.Actions()
	events := []window.Event{
		press(input.KeyW), release(input.KeyW), {Kind: window.MouseMove, DX: 1}, {Kind: window.Wheel, DY: 1},
		{Kind: window.Stick, Control: window.PadLeftStickLeft, X: 1}, {Kind: window.Text, Text: "w"},
	}
	return func() {
		g.Inject().Tap(input.MouseLeft)
		g.frame(events...)
		g.step(func() { g.Pressed(input.KeyW) })
		for _, name := range names {
			g.Action(name).Vector()
		}
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	equal(t, testing.AllocsPerRun(20, busyFrame()), 0)
}

func BenchmarkBusyFrame(b *testing.B) {
	frame := busyFrame()
	for b.Loop() {
		frame()
	}
}

func BenchmarkQuietFrame(b *testing.B) {
	g := newGame()
	for b.Loop() {
		g.frame()
		g.step(func() {})
	}
}
