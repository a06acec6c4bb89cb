package window

// Kind says what happened, and with that which fields of an [Event] count.
type Kind uint8

// The kinds of event. Their numbers may be stored, so new ones go at the end.
const (
	Press         Kind = iota + 1 // Control went down; on gamepad Pad, if it is a gamepad's
	Release                       // Control came up, likewise
	Repeat                        // the system repeated the held key Control
	Text                          // Text was typed, in the player's layout
	MouseMove                     // the mouse moved by DX, DY to X, Y: points from the top left
	Wheel                         // the wheel turned by DX, DY notches, positive to the right and up
	Stick                         // the stick of Pad that starts at Control is at X, Y: -1 to 1, +Y up, no dead zone
	Trigger                       // the trigger Control of Pad is at X: 0 to 1
	PadConnect                    // Pad was plugged in; Text is its name
	PadDisconnect                 // Pad was unplugged
	FocusGain                     // the window gets the keyboard
	FocusLose                     // the window no longer gets the keyboard
	Resize                        // see Event.Size
	Minimize                      // the window can't be seen
	Restore                       // the window can be seen again
	Quit                          // the player asked to close the window
)

// MaxPads is how many gamepads can be in use at once. Each takes the lowest free number when it is plugged in.
const MaxPads = 8

// Event is one thing that the player or the system did. It is a plain value that names nothing of the back end, so
// it can be compared, stored and played again.
type Event struct {
	Kind    Kind
	Pad     uint8
	Control Control
	X, Y    float32
	DX, DY  float32
	Text    string
}

// ResizeEvent returns the event that announces a size.
func ResizeEvent(s Size) Event {
	return Event{
		Kind: Resize,
		X:    float32(s.Width), Y: float32(s.Height),
		DX: float32(s.PixelWidth), DY: float32(s.PixelHeight),
	}
}

// Size returns the size that a Resize event announces.
func (e Event) Size() Size { return Size{int(e.X), int(e.Y), int(e.DX), int(e.DY)} }
