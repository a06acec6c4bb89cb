package anim

import "slices"

// Machine chooses what a layer plays. It starts in its first state, and takes at most one transition a frame: the
// first in the list that fits.
type Machine struct {
	States      []State
	Transitions []Transition
}

// State is a motion with a name.
type State struct {
	Name string
	Motion
}

// Transition leads from one state to another when all its conditions hold.
type Transition struct {
	From  string // "" means from any state but To, and from what the game played by hand
	To    string
	When  []Condition
	AtEnd bool    // only once the motion has stopped, or as it loops
	Fade  float32 // seconds
}

// Condition compares one of the animator's parameters with a value.
type Condition struct {
	Parameter string
	Below     bool // it holds below the value, and not above it
	Value     float32
}

// Above holds while a parameter is above a value.
func Above(parameter string, value float32) Condition {
	return Condition{Parameter: parameter, Value: value}
}

// Below holds while a parameter is below a value.
func Below(parameter string, value float32) Condition {
	return Condition{Parameter: parameter, Below: true, Value: value}
}

// On holds while a parameter is true, or has just been triggered.
func On(parameter string) Condition { return Above(parameter, 0.5) }

// Off holds while a parameter is false.
func Off(parameter string) Condition { return Below(parameter, 0.5) }

type parameter struct {
	name    string
	value   float32
	trigger bool
}

// Set sets a parameter for blends and conditions. One that was never set is 0, and NaN counts as 0.
func (a *Animator) Set(parameter string, value float32) { a.set(parameter, value, false) }

// SetBool sets a parameter to 1 or 0.
func (a *Animator) SetBool(parameter string, on bool) {
	if on {
		a.Set(parameter, 1)
	} else {
		a.Set(parameter, 0)
	}
}

// Trigger sets a parameter to 1 until the machines have looked at it once. So a press that comes at the wrong
// moment is not acted on later.
func (a *Animator) Trigger(parameter string) { a.set(parameter, 1, true) }

func (a *Animator) set(name string, value float32, trigger bool) {
	p := parameter{name, finite(value), trigger}
	if i := a.findParameter(name); i >= 0 {
		a.parameters[i] = p
	} else {
		a.parameters = append(a.parameters, p)
	}
}

// Parameter returns a parameter's value.
func (a *Animator) Parameter(name string) float32 {
	if i := a.findParameter(name); i >= 0 {
		return a.parameters[i].value
	}
	return 0
}

func (a *Animator) findParameter(name string) int {
	return slices.IndexFunc(a.parameters, func(p parameter) bool { return p.name == name })
}

func (a *Animator) dropTriggers() {
	for i := range a.parameters {
		if p := &a.parameters[i]; p.trigger {
			p.value, p.trigger = 0, false
		}
	}
}

// decide lets a machine start, or take a transition, and reports whether it did.
func (s *step) decide(p *player, m *Machine) (changed bool) {
	if len(m.States) == 0 {
		return false
	}
	if changed = len(p.playing) == 0; changed {
		p.push(playback{state: m.States[0].Name, motion: m.States[0].Motion})
	}
	for i := 0; i < len(m.Transitions) && !s.still; i++ {
		if t := &m.Transitions[i]; s.fits(t, p.current()) && s.state(m, t.To) != nil {
			p.Goto(t.To, t.Fade)
			return true
		}
	}
	return changed
}

func (s *step) fits(t *Transition, now *playback) bool {
	if t.From != now.state && t.From != "" || t.From == "" && t.To == now.state || t.AtEnd && !now.ended {
		return false
	}
	for _, c := range t.When {
		if v := s.Parameter(c.Parameter); v == c.Value || v < c.Value != c.Below {
			return false
		}
	}
	return true
}

// state returns one of a machine's states, or complains.
func (s *step) state(m *Machine, name string) *State {
	if i := slices.IndexFunc(m.States, func(s State) bool { return s.Name == name }); i >= 0 {
		return &m.States[i]
	}
	s.complain("state", name, func() (names []string) {
		for _, state := range m.States {
			names = append(names, state.Name)
		}
		return names
	})
	return nil
}

// check complains at once of what a machine would stumble on only later.
func (s *step) check(m *Machine) {
	for _, state := range m.States {
		s.find(&playback{motion: state.Motion}, m)
	}
	for _, t := range m.Transitions {
		if s.state(m, t.To); t.From != "" {
			s.state(m, t.From)
		}
	}
}
