package input_test

import (
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/input"
	"github.com/kodiak3d/kodiak/internal/window"
)

func TestTheDeadZoneIsRound(t *testing.T) {
	g := newGame()
	for _, c := range []struct{ x, y, wantX, wantY float32 }{
		{0.14, -0.14, 0, 0},
		{0.6, 0, 0.5, 0},
		{-0.36, 0.48, -0.3, 0.4}, // the direction is kept
		{0.995, 0.0999, 0.995, 0.0999},
		{1, 1, 0.70711, 0.70711},
	} {
		g.Inject().RightStick(geom.V2(c.x, c.y))
		g.frame()
		near(t, g.RightStick(), c.wantX, c.wantY)
		near(t, g.Pad(0).RightStick(), c.wantX, c.wantY)
		near(t, g.LeftStick(), 0, 0)
	}
	g.Inject().LeftStick(geom.V2(0.1, 0))
	g.frame()
	g.SetDeadZone(0)
	near(t, g.LeftStick(), 0.1, 0)
}

func TestATremblingTriggerIsPressedOnce(t *testing.T) {
	g := newGame()
	for _, c := range []struct {
		depth float32
		want  string
	}{{0.5, ""}, {0.55, "down pressed"}, {0.5, "down"}, {0.55, "down"}, {0.4, "released"}, {0.5, ""}} {
		g.Inject().Trigger(input.PadRightTrigger, c.depth)
		g.frame()
		equal(t, g.control(input.PadRightTrigger), c.want)
	}
	for depth, want := range map[float32]float32{-1: 0, 0.04: 0, 0.525: 0.5, 1: 1, 7: 1} {
		g.Inject().Trigger(input.PadRightTrigger, depth)
		g.frame()
		near(t, geom.V2(g.Value(input.PadRightTrigger), g.Value(input.PadLeftTrigger)), want, 0)
	}
}

func TestPadsAreApartAndTogether(t *testing.T) {
	g := newGame()
	g.Bind("move", input.WASD(), input.LeftStick())
	one := g.Pad(1)
	g.Inject().Press(input.KeyA)
	g.Inject().Pad(1).Press(input.PadSouth)
	g.Inject().Pad(1).LeftStick(geom.V2(0, 1))
	g.frame(window.Event{Kind: window.PadConnect, Pad: 1, Text: "Blue"})
	equal(t, one.Connected() && one.Name() == "Blue" && !g.Pad(0).Connected(), true)
	equal(t, one.Down(input.PadSouth) && one.Pressed(input.PadSouth) && g.Pressed(input.PadSouth), true)
	equal(t, g.Pad(0).Down(input.PadSouth) || one.Down(input.KeyA), false)
	near(t, one.Action("move").Vector(), 0, 1)
	near(t, g.Pad(0).Action("move").Vector(), 0, 0)
	near(t, g.Action("move").Vector(), -0.70711, 0.70711)

	g.Inject().Pad(1).Unplug()
	g.frame()
	equal(t, one.Connected() || one.Name() != "", false)
	equal(t, one.Released(input.PadSouth) && one.Released(input.PadLeftStickUp), true)
	near(t, g.LeftStick(), 0, 0)
}
