package input

import (
	"github.com/kodiak3d/kodiak/internal/inputstate"
	"github.com/kodiak3d/kodiak/internal/window"
)

// Binding is one way to drive an action: a [Control], an [Axis] or a [Vector].
type Binding interface {
	flatten() inputstate.Binding
}

// Axis is a binding that pushes an action between -1 and 1. A zero field is unbound.
type Axis struct {
	Negative Control `json:"negative"`
	Positive Control `json:"positive"`
}

// Vector is a binding that pushes an action in a plane, +X to the right and +Y up. A zero field is unbound.
type Vector struct {
	Left  Control `json:"left"`
	Right Control `json:"right"`
	Down  Control `json:"down"`
	Up    Control `json:"up"`
}

// WASD returns the usual four movement keys.
func WASD() Vector { return Vector{KeyA, KeyD, KeyS, KeyW} }

// Arrows returns the arrow keys.
func Arrows() Vector { return Vector{KeyLeft, KeyRight, KeyDown, KeyUp} }

// DPad returns a gamepad's directional pad.
func DPad() Vector { return Vector{PadLeft, PadRight, PadDown, PadUp} }

// LeftStick returns a gamepad's left stick.
func LeftStick() Vector {
	return Vector{PadLeftStickLeft, PadLeftStickRight, PadLeftStickDown, PadLeftStickUp}
}

// RightStick returns a gamepad's right stick.
func RightStick() Vector {
	return Vector{PadRightStickLeft, PadRightStickRight, PadRightStickDown, PadRightStickUp}
}

// MouseMove returns the motion of the mouse, with +Y up as for a stick.
func MouseMove() Vector { return Vector{MouseMoveLeft, MouseMoveRight, MouseMoveDown, MouseMoveUp} }

func (c Control) flatten() inputstate.Binding { return Vector{Right: c}.shaped(inputstate.ButtonShape) }

func (a Axis) flatten() inputstate.Binding {
	return Vector{Left: a.Negative, Right: a.Positive}.shaped(inputstate.AxisShape)
}

func (v Vector) flatten() inputstate.Binding { return v.shaped(inputstate.VectorShape) }

func (v Vector) shaped(shape inputstate.Shape) inputstate.Binding {
	b := inputstate.Binding{Shape: shape}
	for i, c := range [4]Control{v.Left, v.Right, v.Down, v.Up} {
		b.Controls[i] = window.Control(c)
	}
	return b
}

func unflatten(b inputstate.Binding) Binding {
	v := Vector{Control(b.Controls[0]), Control(b.Controls[1]), Control(b.Controls[2]), Control(b.Controls[3])}
	switch b.Shape {
	case inputstate.ButtonShape:
		return v.Right
	case inputstate.AxisShape:
		return Axis{v.Left, v.Right}
	}
	return v
}
