package inputstate

import (
	"slices"
	"strings"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/window"
)

// Shape is the form in which a binding was given. It has no effect on what the binding does.
type Shape uint8

// The shapes of a binding.
const (
	ButtonShape Shape = iota // pushes to the right only
	AxisShape                // left and right
	VectorShape
)

// Binding is the controls that push an action left, right, down and up. Each is zero or below window.ControlCount.
type Binding struct {
	Shape    Shape
	Controls [4]window.Control
}

// Action is a named set of bindings.
type Action struct {
	Name     string
	Bindings []Binding // set only through State.Bind
	button   button
}

// Actions returns all actions in order of name.
func (s *State) Actions() []*Action { return s.actions }

// Action returns the action with this name, or nil.
func (s *State) Action(name string) *Action { return s.byName[name] }

// Bind makes an action or replaces its bindings, and keeps the slice.
func (s *State) Bind(name string, bindings []Binding) *Action {
	a := s.byName[name]
	if a == nil {
		// A new action takes over its controls' edges: a press counts in the frame in which the game sets up.
		a = &Action{Name: name, Bindings: bindings}
		a.button = s.combined(a)
		s.byName[name] = a
		s.actions = append(s.actions, a)
		slices.SortFunc(s.actions, func(a, b *Action) int { return strings.Compare(a.Name, b.Name) })
		return a
	}
	// The key that the player has just chosen is still down, and must not fire the action.
	a.Bindings = bindings
	pressed := a.button.pressed
	a.button.set(s.combined(a).down)
	a.button.pressed = pressed
	s.edges = [spanCount]bool{true, true}
	return a
}

// combined returns the union of the states of an action's controls.
func (s *State) combined(a *Action) button {
	var all button
	for _, binding := range a.Bindings {
		for _, c := range binding.Controls {
			b := &s.controls[c]
			all.down |= b.down
			all.downAtStep |= b.downAtStep
			for sp := range spanCount {
				all.pressed[sp] |= b.pressed[sp]
				all.released[sp] |= b.released[sp]
			}
		}
	}
	return all
}

// Button returns the state of an action as a button.
func (s *State) Button(from Source, a *Action) Reading { return a.button.read(from, s.reading) }

// Vector returns where an action's held controls push it, at most 1 long, and the travel of its relative ones.
func (s *State) Vector(from Source, a *Action) (held, travel geom.Vec2) {
	var pushed, moved [4]float32
	for _, binding := range a.Bindings {
		for i, c := range binding.Controls {
			if c.Relative() {
				moved[i] += s.Value(from, c)
			} else if c != 0 {
				pushed[i] = max(pushed[i], s.Value(from, c))
			}
		}
	}
	return limit(vector(pushed)), vector(moved)
}
