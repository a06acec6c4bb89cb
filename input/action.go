package input

import (
	"fmt"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/inputstate"
	"github.com/kodiak3d/kodiak/internal/window"
)

// Action is something that the player can do, whatever controls are bound to it. Any action can be read as a button,
// an axis or a vector. The value may be kept, and follows later changes to the bindings.
type Action struct {
	state  *inputstate.State
	action *inputstate.Action
	source inputstate.Source
}

// Bind makes an action, or replaces all the bindings of one that exists. Rebinding to a control that is already held
// does not count as a press.
func (s *State) Bind(name string, bindings ...Binding) Action {
	flat := make([]inputstate.Binding, len(bindings))
	for i, b := range bindings {
		if b == nil {
			panic(fmt.Sprintf("input: Bind(%q): binding %d is nil; give a Control, an Axis or a Vector", name, i))
		}
		flat[i] = b.flatten()
		if c := slices.Max(flat[i].Controls[:]); c >= window.ControlCount {
			panic(fmt.Sprintf("input: Bind(%q): %v is not a control; use the package's constants", name, Control(c)))
		}
	}
	return Action{s.inner(), s.inner().Bind(name, flat), inputstate.Everything}
}

// Action returns the named action. It panics if [State.Bind] has not made it.
func (s *State) Action(name string) Action {
	a := s.inner().Action(name)
	if a == nil {
		panic(fmt.Sprintf("input: no action is named %q; Bind it first, or use one of %q", name, s.Actions()))
	}
	return Action{s.inner(), a, inputstate.Everything}
}

// Actions returns the names of all actions, sorted, in a new slice.
func (s *State) Actions() []string {
	var names []string
	for _, a := range s.inner().Actions() {
		names = append(names, a.Name)
	}
	return names
}

func (a Action) inner() *inputstate.Action {
	if a.action == nil {
		panic("input: use of a zero Action; get one from State.Bind or State.Action")
	}
	return a.action
}

// Down reports whether any of the action's controls is held.
func (a Action) Down() bool { return a.state.Button(a.source, a.inner()).Down }

// Pressed reports whether the action has gone down. A second control, pressed while one is held, does not count.
func (a Action) Pressed() bool { return a.state.Button(a.source, a.inner()).Pressed }

// Released reports whether the last of the action's held controls has come up.
func (a Action) Released() bool { return a.state.Button(a.source, a.inner()).Released }

// Axis returns the X of [Action.Vector]: from -1 to 1 for an [Axis], and from 0 to 1 for a single control.
func (a Action) Axis() float32 { return a.Vector().X }

// Vector returns where the action is pushed, +Y up. Keys, buttons and sticks together give a length of at most 1, so
// a diagonal is no faster. The distance covered by a bound wheel or mouse is added without a limit.
func (a Action) Vector() geom.Vec2 { return a.Travel(1) }

// Travel is Vector for an action that has both the mouse, which gives a distance, and a stick or keys, which give a
// speed. A full push counts as the given distance: Travel(600*dt) makes it worth 600 points a second.
func (a Action) Travel(fullPush float32) geom.Vec2 {
	held, travel := a.state.Vector(a.source, a.inner())
	return held.Scale(fullPush).Add(travel)
}

// Bindings returns the action's bindings as they were given, in a new slice.
func (a Action) Bindings() []Binding {
	bindings := make([]Binding, len(a.inner().Bindings))
	for i, b := range a.action.Bindings {
		bindings[i] = unflatten(b)
	}
	return bindings
}

// Rebind puts the control to in the place of from in all the action's bindings, and reports whether from was there.
// If the action already has both, they change places, so that no direction is lost.
func (a Action) Rebind(from, to Control) bool {
	old := window.Control(from)
	flat := a.inner().Bindings
	if from == 0 || !slices.ContainsFunc(flat, func(b inputstate.Binding) bool {
		return slices.Contains(b.Controls[:], old)
	}) {
		return false
	}
	bindings := make([]Binding, len(flat))
	for i, b := range flat {
		for k, c := range b.Controls {
			if c == old {
				b.Controls[k] = window.Control(to)
			} else if c != 0 && Control(c) == to {
				b.Controls[k] = old
			}
		}
		bindings[i] = unflatten(b)
	}
	(*State)(a.state).Bind(a.action.Name, bindings...)
	return true
}
