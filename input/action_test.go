package input_test

import (
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/input"
)

func TestVectors(t *testing.T) {
	type held = []input.Control
	for _, c := range []struct {
		held held
		x, y float32
	}{
		{held{input.KeyW}, 0, 1},
		{held{input.KeyA, input.KeyS}, -0.70711, -0.70711},
		{held{input.KeyA, input.KeyD}, 0, 0},
		{held{input.KeyW, input.KeyUp, input.KeyRight}, 0.70711, 0.70711}, // two keys one way count once
		{held{input.KeyDown, input.PadLeft}, -0.70711, -0.70711},
		{held{input.PadRightStickRight, input.KeyD}, 1, 0},
	} {
		g := newGame()
		move := g.Bind("move", input.WASD(), input.Arrows(), input.DPad(), input.RightStick())
		for _, control := range c.held {
			g.Inject().Press(control)
		}
		g.frame()
		near(t, move.Vector(), c.x, c.y)
	}
}

func TestAxes(t *testing.T) {
	g := newGame()
	drive := g.Bind("drive", input.Axis{Negative: input.KeyS, Positive: input.PadRightTrigger})
	zoom := g.Bind("zoom", input.Axis{Negative: input.WheelDown, Positive: input.WheelUp})
	brake := g.Bind("brake", input.KeyS)
	g.Inject().Press(input.KeyS)
	g.Inject().Trigger(input.PadRightTrigger, 0.525)
	g.Inject().Scroll(geom.V2(0, -3))
	g.frame()
	near(t, geom.V2(drive.Axis(), zoom.Axis()), -0.5, -3)
	equal(t, brake.Axis(), 1)
}

func TestTravelScalesTheStickAndNotTheMouse(t *testing.T) {
	g := newGame()
	look := g.Bind("look", input.MouseMove(), input.RightStick())
	g.Inject().MoveMouseBy(geom.V2(0, -40))
	g.frame()
	equal(t, action(look), "")
	g.Inject().MoveMouseBy(geom.V2(0, -30))
	g.Inject().RightStick(geom.V2(0.6, 0))
	g.frame()
	near(t, look.Travel(10), 5, 30)
	g.step(func() { near(t, look.Travel(10), 5, 70) })
}

func TestANewActionSeesThisFramesPress(t *testing.T) {
	g := newGame()
	g.frame(press(input.KeyE), release(input.KeyE))
	use := g.Bind("use", input.KeyE)
	equal(t, action(use), "pressed released")
	g.frame()
	equal(t, action(use), "")
}

func TestRebindingDoesNotFireTheAction(t *testing.T) {
	g := newGame()
	jump := g.Bind("jump", input.KeySpace, input.PadSouth)
	g.frame(press(input.KeyJ), press(input.KeyK))
	chosen, _ := g.AnyPressed()
	equal(t, jump.Rebind(input.KeySpace, chosen), true)
	equal(t, action(jump), "down")
	g.step(func() { equal(t, action(jump), "down") })
	g.frame(release(input.KeyJ), press(input.KeySpace))
	equal(t, action(jump), "released")
	g.frame(press(input.KeyJ))
	equal(t, action(jump), "down pressed")

	g.frame()
	g.Bind("jump")
	equal(t, action(jump), "released")
	g.frame()
	equal(t, action(jump), "")
}

func TestRebindSwapsWithinAnAction(t *testing.T) {
	move := newGame().Bind("move", input.WASD(), input.Axis{Positive: input.KeyW})
	equal(t, move.Rebind(input.KeyQ, input.KeyW) || move.Rebind(0, input.KeyW), false)
	equal(t, move.Rebind(input.KeyW, input.KeyS) && move.Rebind(input.KeyA, 0), true)
	want := []input.Binding{
		input.Vector{Right: input.KeyD, Down: input.KeyW, Up: input.KeyS}, input.Axis{Positive: input.KeyS},
	}
	if got := move.Bindings(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
