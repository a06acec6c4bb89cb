package input

import "github.com/kodiak3d/kodiak/internal/window"

// Control is one thing that a player can push: a key, a button, a trigger, or one direction of the wheel, the mouse
// or a stick. The zero Control is none, and is never down.
type Control uint16

// The mouse's buttons.
const (
	MouseLeft    = Control(window.MouseLeft)
	MouseRight   = Control(window.MouseRight)
	MouseMiddle  = Control(window.MouseMiddle)
	MouseBack    = Control(window.MouseBack)
	MouseForward = Control(window.MouseForward)
)

// The directions of the wheel. Each notch is a press and a release, and the value is the number of notches.
const (
	WheelLeft  = Control(window.WheelLeft)
	WheelRight = Control(window.WheelRight)
	WheelDown  = Control(window.WheelDown)
	WheelUp    = Control(window.WheelUp)
)

// The directions of the mouse. They are never pressed, and the value is the distance moved in points.
const (
	MouseMoveLeft  = Control(window.MouseMoveLeft)
	MouseMoveRight = Control(window.MouseMoveRight)
	MouseMoveDown  = Control(window.MouseMoveDown)
	MouseMoveUp    = Control(window.MouseMoveUp)
)

// The buttons of a gamepad, by position.
const (
	PadSouth           = Control(window.PadSouth) // A on an Xbox pad, cross on a PlayStation pad
	PadEast            = Control(window.PadEast)  // B, circle
	PadWest            = Control(window.PadWest)  // X, square
	PadNorth           = Control(window.PadNorth) // Y, triangle
	PadBack            = Control(window.PadBack)
	PadGuide           = Control(window.PadGuide)
	PadStart           = Control(window.PadStart)
	PadLeftStickClick  = Control(window.PadLeftStickClick)
	PadRightStickClick = Control(window.PadRightStickClick)
	PadLeftShoulder    = Control(window.PadLeftShoulder)
	PadRightShoulder   = Control(window.PadRightShoulder)
	PadUp              = Control(window.PadUp) // the directional pad
	PadDown            = Control(window.PadDown)
	PadLeft            = Control(window.PadLeft)
	PadRight           = Control(window.PadRight)
	PadShare           = Control(window.PadShare)
	PadPaddle1         = Control(window.PadPaddle1)
	PadPaddle2         = Control(window.PadPaddle2)
	PadPaddle3         = Control(window.PadPaddle3)
	PadPaddle4         = Control(window.PadPaddle4)
	PadTouchpad        = Control(window.PadTouchpad)
)

// The triggers, and the directions of the sticks. Each has a value from 0 to 1 and is down from half way.
const (
	PadLeftTrigger     = Control(window.PadLeftTrigger)
	PadRightTrigger    = Control(window.PadRightTrigger)
	PadLeftStickLeft   = Control(window.PadLeftStickLeft)
	PadLeftStickRight  = Control(window.PadLeftStickRight)
	PadLeftStickDown   = Control(window.PadLeftStickDown)
	PadLeftStickUp     = Control(window.PadLeftStickUp)
	PadRightStickLeft  = Control(window.PadRightStickLeft)
	PadRightStickRight = Control(window.PadRightStickRight)
	PadRightStickDown  = Control(window.PadRightStickDown)
	PadRightStickUp    = Control(window.PadRightStickUp)
)

// OnPad reports whether c is part of a gamepad, and so not of the keyboard or the mouse.
func (c Control) OnPad() bool { return window.Control(c).OnPad() }
