package inputstate

// Source is a set of points of view, one bit each: every device taken together, and each gamepad alone.
type Source uint16

// Everything is the keyboard, the mouse and all gamepads as one device.
const Everything Source = 1

// Pad returns the source that is only the gamepad with this number.
func Pad(number int) Source { return 2 << number }

// Reading is a control or an action seen as a button.
type Reading struct{ Down, Pressed, Released, Repeated bool }

// button follows a control or an action for all sources at once.
type button struct {
	down                        Source
	downAtStep                  Source // what the last fixed step saw
	pressed, released, repeated [spanCount]Source
}

func (b *button) set(down Source) {
	for sp := range spanCount {
		b.pressed[sp] |= down &^ b.down
		b.released[sp] |= b.down &^ down
	}
	b.down = down
}

func (b *button) read(from Source, sp span) Reading {
	return Reading{
		Down:     b.down&from != 0,
		Pressed:  b.pressed[sp]&from != 0,
		Released: b.released[sp]&from != 0,
		Repeated: (b.pressed[sp]|b.repeated[sp])&from != 0,
	}
}

func (b *button) clear(sp span) { b.pressed[sp], b.released[sp], b.repeated[sp] = 0, 0, 0 }

func (b *button) endFrame() { b.clear(frameSpan) }

func (b *button) endStep() {
	b.clear(stepSpan)
	b.downAtStep = b.down
}

func (b *button) skipStep() {
	b.clear(stepSpan)
	b.released[stepSpan] = b.downAtStep &^ b.down
}
