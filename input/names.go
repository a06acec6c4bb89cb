package input

import (
	"fmt"
	"strings"
	"sync"

	"github.com/kodiak3d/kodiak/internal/window"
)

// String returns the name of c's constant, without "Key" for a key: "W", "LeftShift", "MouseLeft", "PadSouth".
// A key with no constant is "Key#" and its USB usage number.
func (c Control) String() string {
	switch {
	case c >= Control(window.ControlCount):
		return fmt.Sprintf("Control(%d)", uint16(c))
	case names[c] == "":
		return numbered(c)
	}
	return names[c]
}

// MarshalText returns c's name, so that controls are saved by name.
func (c Control) MarshalText() ([]byte, error) {
	if c >= Control(window.ControlCount) {
		return nil, fmt.Errorf("%v is not a control", c)
	}
	return []byte(c.String()), nil
}

// UnmarshalText sets c from a name that [Control.String] gives, in any letter case.
func (c *Control) UnmarshalText(text []byte) error {
	known, ok := byName()[strings.ToLower(string(text))]
	if !ok {
		return fmt.Errorf(`no control is named %q; names are like "W", "LeftShift", "MouseLeft" and "PadSouth"`, text)
	}
	*c = known
	return nil
}

// byName has each key under its number too, so that a saved file still reads once that key has been given a name.
var byName = sync.OnceValue(func() map[string]Control {
	controls := map[string]Control{}
	for c := range Control(window.ControlCount) {
		controls[strings.ToLower(c.String())] = c
		if c > 0 && c < MouseLeft {
			controls[strings.ToLower(numbered(c))] = c
		}
	}
	return controls
})

func numbered(key Control) string { return fmt.Sprintf("Key#%d", uint16(key)) }

var names = [window.ControlCount]string{
	0: "None",

	KeyA: "A", KeyB: "B", KeyC: "C", KeyD: "D", KeyE: "E", KeyF: "F", KeyG: "G", KeyH: "H", KeyI: "I", KeyJ: "J",
	KeyK: "K", KeyL: "L", KeyM: "M", KeyN: "N", KeyO: "O", KeyP: "P", KeyQ: "Q", KeyR: "R", KeyS: "S", KeyT: "T",
	KeyU: "U", KeyV: "V", KeyW: "W", KeyX: "X", KeyY: "Y", KeyZ: "Z", Key1: "1", Key2: "2", Key3: "3", Key4: "4",
	Key5: "5", Key6: "6", Key7: "7", Key8: "8", Key9: "9", Key0: "0", KeyEnter: "Enter", KeyEscape: "Escape",
	KeyBackspace: "Backspace", KeyTab: "Tab", KeySpace: "Space", KeyMinus: "Minus", KeyEqual: "Equal",
	KeyLeftBracket: "LeftBracket", KeyRightBracket: "RightBracket", KeyBackslash: "Backslash",
	KeySemicolon: "Semicolon", KeyApostrophe: "Apostrophe", KeyGrave: "Grave", KeyComma: "Comma",
	KeyPeriod: "Period", KeySlash: "Slash", KeyCapsLock: "CapsLock", KeyF1: "F1", KeyF2: "F2", KeyF3: "F3",
	KeyF4: "F4", KeyF5: "F5", KeyF6: "F6", KeyF7: "F7", KeyF8: "F8", KeyF9: "F9", KeyF10: "F10", KeyF11: "F11",
	KeyF12: "F12", KeyPrintScreen: "PrintScreen", KeyScrollLock: "ScrollLock", KeyPause: "Pause",
	KeyInsert: "Insert", KeyHome: "Home", KeyPageUp: "PageUp", KeyDelete: "Delete", KeyEnd: "End",
	KeyPageDown: "PageDown", KeyRight: "Right", KeyLeft: "Left", KeyDown: "Down", KeyUp: "Up",
	KeyNumLock: "NumLock", KeyNumDivide: "NumDivide", KeyNumMultiply: "NumMultiply", KeyNumMinus: "NumMinus",
	KeyNumPlus: "NumPlus", KeyNumEnter: "NumEnter", KeyNum1: "Num1", KeyNum2: "Num2", KeyNum3: "Num3",
	KeyNum4: "Num4", KeyNum5: "Num5", KeyNum6: "Num6", KeyNum7: "Num7", KeyNum8: "Num8", KeyNum9: "Num9",
	KeyNum0: "Num0", KeyNumPeriod: "NumPeriod", KeyIntlBackslash: "IntlBackslash", KeyMenu: "Menu",
	KeyNumEqual: "NumEqual", KeyLeftControl: "LeftControl", KeyLeftShift: "LeftShift", KeyLeftAlt: "LeftAlt",
	KeyLeftSuper: "LeftSuper", KeyRightControl: "RightControl", KeyRightShift: "RightShift",
	KeyRightAlt: "RightAlt", KeyRightSuper: "RightSuper",

	MouseLeft: "MouseLeft", MouseRight: "MouseRight", MouseMiddle: "MouseMiddle", MouseBack: "MouseBack",
	MouseForward: "MouseForward", WheelLeft: "WheelLeft", WheelRight: "WheelRight", WheelDown: "WheelDown",
	WheelUp: "WheelUp", MouseMoveLeft: "MouseMoveLeft", MouseMoveRight: "MouseMoveRight",
	MouseMoveDown: "MouseMoveDown", MouseMoveUp: "MouseMoveUp",

	PadSouth: "PadSouth", PadEast: "PadEast", PadWest: "PadWest", PadNorth: "PadNorth", PadBack: "PadBack",
	PadGuide: "PadGuide", PadStart: "PadStart", PadLeftStickClick: "PadLeftStickClick",
	PadRightStickClick: "PadRightStickClick", PadLeftShoulder: "PadLeftShoulder",
	PadRightShoulder: "PadRightShoulder", PadUp: "PadUp", PadDown: "PadDown", PadLeft: "PadLeft",
	PadRight: "PadRight", PadShare: "PadShare", PadPaddle1: "PadPaddle1", PadPaddle2: "PadPaddle2",
	PadPaddle3: "PadPaddle3", PadPaddle4: "PadPaddle4", PadTouchpad: "PadTouchpad",
	PadLeftTrigger: "PadLeftTrigger", PadRightTrigger: "PadRightTrigger", PadLeftStickLeft: "PadLeftStickLeft",
	PadLeftStickRight: "PadLeftStickRight", PadLeftStickDown: "PadLeftStickDown", PadLeftStickUp: "PadLeftStickUp",
	PadRightStickLeft: "PadRightStickLeft", PadRightStickRight: "PadRightStickRight",
	PadRightStickDown: "PadRightStickDown", PadRightStickUp: "PadRightStickUp",
}
