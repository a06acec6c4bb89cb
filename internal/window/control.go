package window

// Control is a key, a button, a trigger, or one direction of the wheel, the mouse or a stick. Zero is none, and the
// numbers from 1 to 255 are keys by position, as on the keyboard page of the USB HID usage tables.
type Control uint16

// The controls that are not keys. Directions come in fours: left, right, down, up.
const (
	MouseLeft Control = 256 + iota
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward
	WheelLeft
	WheelRight
	WheelDown
	WheelUp
	MouseMoveLeft
	MouseMoveRight
	MouseMoveDown
	MouseMoveUp
	PadSouth
	PadEast
	PadWest
	PadNorth
	PadBack
	PadGuide
	PadStart
	PadLeftStickClick
	PadRightStickClick
	PadLeftShoulder
	PadRightShoulder
	PadUp
	PadDown
	PadLeft
	PadRight
	PadShare
	PadPaddle1
	PadPaddle2
	PadPaddle3
	PadPaddle4
	PadTouchpad
	PadLeftTrigger
	PadRightTrigger
	PadLeftStickLeft
	PadLeftStickRight
	PadLeftStickDown
	PadLeftStickUp
	PadRightStickLeft
	PadRightStickRight
	PadRightStickDown
	PadRightStickUp

	// ControlCount is one more than the last control.
	ControlCount
)

// OnPad reports whether c is part of a gamepad.
func (c Control) OnPad() bool { return c >= PadSouth && c < ControlCount }

// Relative reports whether c is a direction of the wheel or the mouse, which has travel but no position.
func (c Control) Relative() bool { return c >= WheelLeft && c <= MouseMoveUp }
