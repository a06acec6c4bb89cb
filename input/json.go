package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/kodiak3d/kodiak/internal/format/text"
)

// maxBindingsSize is the largest file of bindings, with room for some ten thousand actions.
const maxBindingsSize = 1 << 20

// SaveBindings returns the bindings of all actions as JSON, one action to a line:
//
//	{
//	  "jump": ["Space","PadSouth"],
//	  "move": [{"left":"A","right":"D","down":"S","up":"W"}],
//	  "zoom": [{"negative":"WheelDown","positive":"WheelUp"}]
//	}
func (s *State) SaveBindings() []byte {
	data := []byte("{")
	for i, name := range s.Actions() {
		if i > 0 {
			data = append(data, ',')
		}
		// Neither can fail, since Bind takes only controls that have names.
		quoted, _ := json.Marshal(name)
		bindings, _ := json.Marshal(s.Action(name).Bindings())
		data = fmt.Appendf(data, "\n  %s: %s", quoted, bindings)
	}
	return append(data, "\n}\n"...)
}

// LoadBindings rebinds actions from what [State.SaveBindings] wrote. Call it after binding the defaults: an action that
// the data lacks keeps them, and one that the game lacks is skipped and returned in unknown, so a player's file outlives
// changes to the game. An error gives the line, the column and the cause, and then nothing has changed.
func (s *State) LoadBindings(data []byte) (unknown []string, err error) {
	actions, err := parseBindings(data)
	if err != nil {
		return nil, fmt.Errorf("input bindings: %w", err)
	}
	for _, a := range actions {
		if s.inner().Action(a.name) == nil {
			unknown = append(unknown, a.name)
		} else {
			s.Bind(a.name, a.bindings...)
		}
	}
	return unknown, nil
}

type savedAction struct {
	name     string
	bindings []Binding
}

func parseBindings(data []byte) ([]savedAction, error) {
	if len(data) > maxBindingsSize {
		return nil, fmt.Errorf("%d bytes is over the limit of %d", len(data), maxBindingsSize)
	}
	if err := text.CheckText(data); err != nil {
		return nil, err
	}
	data, err := text.Decode(data)
	if err != nil {
		return nil, err
	}
	data = []byte(text.Name(data)) // as UTF-8, if an editor saved it as Latin-1
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(data, new(json.RawMessage)), &syntax) {
		return nil, errorAt(data, int(syntax.Offset)-1, syntax)
	}
	p := bindingsParser{data: data, tokens: json.NewDecoder(bytes.NewReader(data))}
	actions, err := p.actions()
	if err != nil {
		return nil, errorAt(data, p.at, err)
	}
	return actions, nil
}

func errorAt(data []byte, offset int, cause error) error {
	line, column := text.Position(data, offset)
	return fmt.Errorf("line %d, column %d: %w", line, column, cause)
}

// bindingsParser walks JSON whose syntax has been checked. Unlike json.Unmarshal it knows where each value lies, and
// notices a name that comes twice.
type bindingsParser struct {
	data   []byte
	tokens *json.Decoder
	at     int // where the last token starts
}

// next returns the next token, or nil for one that can't be read, such as too large a number.
func (p *bindingsParser) next() json.Token {
	p.at = len(p.data) - len(bytes.TrimLeft(p.data[p.tokens.InputOffset():], " \t\r\n,:"))
	token, _ := p.tokens.Token()
	return token
}

// members calls read for each member of the object whose opening brace was the last token.
func (p *bindingsParser) members(read func(name string) error) error {
	seen := map[string]bool{}
	for p.tokens.More() {
		name, _ := p.next().(string)
		if seen[name] {
			return fmt.Errorf("%q is given twice", name)
		}
		seen[name] = true
		if err := read(name); err != nil {
			return err
		}
	}
	p.next()
	return nil
}

func (p *bindingsParser) actions() (actions []savedAction, err error) {
	if p.next() != json.Delim('{') {
		return nil, errors.New(`expected an object of actions, such as {"jump": ["Space"]}`)
	}
	err = p.members(func(name string) error {
		bindings, err := p.bindings()
		if err != nil {
			return fmt.Errorf("action %q: %w", name, err)
		}
		actions = append(actions, savedAction{name, bindings})
		return nil
	})
	return actions, err
}

func (p *bindingsParser) bindings() ([]Binding, error) {
	if p.next() != json.Delim('[') {
		return nil, errors.New(`expected a list of bindings, such as ["Space"]`)
	}
	var bindings []Binding
	for p.tokens.More() {
		b, err := p.binding()
		if err != nil {
			return nil, err
		}
		bindings = append(bindings, b)
	}
	p.next()
	return bindings, nil
}

func (p *bindingsParser) binding() (Binding, error) {
	if token := p.next(); token != json.Delim('{') {
		return controlFrom(token)
	}
	directions := []string{"negative", "positive", "left", "right", "down", "up"}
	var c [6]Control
	var isAxis, isVector bool
	err := p.members(func(name string) (err error) {
		i := slices.Index(directions, name)
		isAxis, isVector = isAxis || i < 2, isVector || i >= 2
		if i < 0 || isAxis && isVector {
			return fmt.Errorf("%q does not belong here: a binding has either %q or %q",
				name, directions[:2], directions[2:])
		}
		c[i], err = controlFrom(p.next())
		return err
	})
	if isAxis {
		return Axis{c[0], c[1]}, err
	}
	return Vector{c[2], c[3], c[4], c[5]}, err
}

func controlFrom(token json.Token) (c Control, err error) {
	name, ok := token.(string)
	if !ok {
		return 0, errors.New(`expected the name of a control in quotes, such as "Space"`)
	}
	err = c.UnmarshalText([]byte(name))
	return c, err
}
