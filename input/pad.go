package input

import (
	"fmt"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/inputstate"
	"github.com/kodiak3d/kodiak/internal/window"
)

// MaxPads is how many gamepads can be in use at once.
const MaxPads = window.MaxPads

// Pad is one gamepad, for games with several players. While it is not plugged in, nothing on it is down.
type Pad struct {
	state  *State
	number int
}

// Pad returns the gamepad with a number from 0 to MaxPads-1, and panics for another. A gamepad takes the lowest free
// number when it is plugged in, and keeps it when others come and go.
func (s *State) Pad(number int) Pad {
	checkPad(number)
	return Pad{s, number}
}

func checkPad(number int) {
	if number < 0 || number >= MaxPads {
		panic(fmt.Sprintf("input: Pad(%d): gamepads are numbered from 0 to %d", number, MaxPads-1))
	}
}

func (p Pad) source() inputstate.Source { return inputstate.Pad(p.number) }

func (p Pad) read(c Control) inputstate.Reading {
	return p.state.inner().Control(p.source(), window.Control(c))
}

// Connected reports whether the gamepad is plugged in.
func (p Pad) Connected() bool {
	_, connected := p.state.inner().PadInfo(p.number)
	return connected
}

// Name returns the gamepad's product name, or "" if it has none or is not plugged in.
func (p Pad) Name() string {
	name, _ := p.state.inner().PadInfo(p.number)
	return name
}

// Down is [State.Down] for this gamepad alone.
func (p Pad) Down(c Control) bool { return p.read(c).Down }

// Pressed is [State.Pressed] for this gamepad alone.
func (p Pad) Pressed(c Control) bool { return p.read(c).Pressed }

// Released is [State.Released] for this gamepad alone.
func (p Pad) Released(c Control) bool { return p.read(c).Released }

// Value is [State.Value] for this gamepad alone.
func (p Pad) Value(c Control) float32 { return p.state.inner().Value(p.source(), window.Control(c)) }

// LeftStick is [State.LeftStick] for this gamepad alone.
func (p Pad) LeftStick() geom.Vec2 { return p.state.inner().Stick(p.source(), window.PadLeftStickLeft) }

// RightStick is [State.RightStick] for this gamepad alone.
func (p Pad) RightStick() geom.Vec2 {
	return p.state.inner().Stick(p.source(), window.PadRightStickLeft)
}

// Action returns the named action as only this gamepad drives it. Its bindings are shared by all gamepads.
func (p Pad) Action(name string) Action {
	a := p.state.Action(name)
	a.source = p.source()
	return a
}
