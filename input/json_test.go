package input_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/kodiak3d/kodiak/input"
	"github.com/kodiak3d/kodiak/internal/window"
)

const saved = `{
  "jump": ["Space","PadSouth"],
  "move": [{"left":"A","right":"D","down":"S","up":"W"}],
  "none": [],
  "zoöm": [{"negative":"None","positive":"WheelUp"}]
}
`

// withActions returns a game with the actions of saved, all bound to X.
func withActions() game {
	g := newGame()
	for _, name := range []string{"zoöm", "jump", "none", "move"} {
		g.Bind(name, input.KeyX)
	}
	return g
}

func TestEveryNameRoundTrips(t *testing.T) {
	for c := range input.Control(window.ControlCount) {
		name, err := c.MarshalText()
		var back input.Control
		if err != nil || back.UnmarshalText([]byte(strings.ToUpper(string(name)))) != nil || back != c {
			t.Errorf("control %d is named %q and comes back as %d", c, name, back)
		}
		unnamed := c >= input.MouseLeft && strings.HasPrefix(c.String(), "Key")
		if unnamed || c.OnPad() != strings.HasPrefix(c.String(), "Pad") {
			t.Errorf("control %d is named %q", c, name)
		}
	}
	// Numbers from the keyboard page of the USB HID usage tables.
	for usage, want := range map[input.Control]string{
		0x04: "A", 0x1d: "Z", 0x1e: "1", 0x27: "0", 0x28: "Enter", 0x33: "Semicolon", 0x45: "F12", 0x52: "Up",
		0x62: "Num0", 0x67: "NumEqual", 0x87: "Key#135", 0xe1: "LeftShift", 0xe7: "RightSuper",
	} {
		equal(t, usage.String(), want)
	}
	if _, err := input.Control(window.ControlCount).MarshalText(); err == nil {
		t.Error("a number past the last control has a name")
	}
}

func TestBindingsReadHoweverTheFileWasSaved(t *testing.T) {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(saved)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, data := range []string{
		saved, "\uFEFF" + saved, string(wide), strings.ReplaceAll(saved, "\n", "\r\n"), strings.ToLower(saved),
		strings.Replace(saved, `"negative":"None",`, "", 1), strings.Replace(saved, "ö", "\xf6", 1),
	} {
		g := withActions()
		if unknown, err := g.LoadBindings([]byte(data)); err != nil || unknown != nil {
			t.Errorf("%q: unknown %q, error %v", data, unknown, err)
		}
		equal(t, string(g.SaveBindings()), saved)
	}
}

func TestAFileFromAnotherVersionOfTheGame(t *testing.T) {
	g := withActions()
	unknown, err := g.LoadBindings([]byte(`{"crouch": ["C"], "jump": ["J"]}`))
	if err != nil || !slices.Equal(unknown, []string{"crouch"}) || slices.Contains(g.Actions(), "crouch") {
		t.Errorf("unknown %q, error %v, actions %q", unknown, err, g.Actions())
	}
	g.frame(press(input.KeyJ))
	equal(t, g.Action("jump").Pressed(), true)
	equal(t, g.Action("move").Bindings()[0], input.Binding(input.KeyX))
}

var broken = map[string]string{
	"":                                      "empty",
	saved[:40]:                              "line 3, column 6: unexpected end",
	`{"jump": ["J",]}`:                      "line 1, column 15: invalid character ']'",
	`{"jump": ["J"]} {}`:                    "column 17: invalid character '{'",
	`null`:                                  "column 1: expected an object",
	`{"jump": "J"}`:                         `column 10: action "jump": expected a list`,
	`{"jump": [1e999]}`:                     "column 11: action \"jump\": expected the name of a control",
	`{"jump": [null]}`:                      "expected the name of a control",
	`{"jump": ["J"], "jump": []}`:           `column 17: "jump" is given twice`,
	`{"move": [{"up": "W", "up": "S"}]}`:    `"up" is given twice`,
	`{"move": [{"forward": "W"}]}`:          `column 12: action "move": "forward" does not belong`,
	`{"move": [{"up":"W","negative":"S"}]}`: `"negative" does not belong`,

	"{\"jump\": [\"J\"],\n \"move\": [\"Spcae\"]}": `line 2, column 11: action "move": no control is named "Spcae"`,
}

func TestBrokenBindingsSayWhereAndChangeNothing(t *testing.T) {
	check := func(data, want string) {
		g := withActions()
		if _, err := g.LoadBindings([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q: got %v, want %q", data, err, want)
		}
		equal(t, string(g.SaveBindings()), string(withActions().SaveBindings()))
	}
	for data, want := range broken {
		check(data, want)
	}
	check(saved+strings.Repeat(" ", 1<<20), "over the limit")
}

func FuzzLoadBindings(f *testing.F) {
	f.Add([]byte(saved))
	for data := range broken {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		g, again := withActions(), withActions()
		_, _ = g.LoadBindings(data) // right or wrong, what it leaves must save and load
		if _, err := again.LoadBindings(g.SaveBindings()); err != nil {
			t.Fatal(err)
		}
		equal(t, string(again.SaveBindings()), string(g.SaveBindings()))
	})
}
