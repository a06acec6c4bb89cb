package inputstate

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/window"
)

const (
	defaultDeadZone = 0.2
	triggerDeadZone = 0.05

	// An analog control goes down at pressPoint and up below releasePoint, so that a trembling one does not chatter.
	pressPoint   = 0.5
	releasePoint = 0.4

	firstAnalog = window.PadLeftTrigger
	firstStick  = window.PadLeftStickLeft - firstAnalog
)

// analogs has a number for each trigger and then for each direction of each stick.
type analogs [window.ControlCount - firstAnalog]float32

type pad struct {
	connected  bool
	name       string
	raw, value analogs // before and after the dead zones
}

// PadInfo returns the name of a gamepad and whether it is plugged in.
func (s *State) PadInfo(number int) (name string, connected bool) {
	return s.pads[number].name, s.pads[number].connected
}

// SetDeadZone sets the radius, below 1, within which a stick counts as centred.
func (s *State) SetDeadZone(radius float32) {
	s.deadZone = radius
	for i := range s.pads {
		s.shape(i)
	}
}

// Stick returns the position of the stick whose first direction is given.
func (s *State) Stick(from Source, left window.Control) geom.Vec2 {
	var d [4]float32
	for i := range d {
		d[i] = s.analog(from, left+window.Control(i))
	}
	return limit(vector(d))
}

func (s *State) analog(from Source, c window.Control) float32 {
	var most float32
	for i := range s.pads {
		if from&(Everything|Pad(i)) != 0 {
			most = max(most, s.pads[i].value[c-firstAnalog])
		}
	}
	return most
}

func (s *State) applyToPad(e window.Event) {
	number := int(e.Pad)
	p := &s.pads[number]
	switch c := e.Control; {
	case e.Kind == window.PadConnect:
		p.connected, p.name = true, e.Text
	case e.Kind == window.PadDisconnect:
		*p = pad{}
		for c := window.PadSouth; c < firstAnalog; c++ {
			s.setOnPad(number, c, false)
		}
	case e.Kind == window.Stick && (c == window.PadLeftStickLeft || c == window.PadRightStickLeft):
		p.connected = true
		*(*[4]float32)(p.raw[c-firstAnalog:]) = directions(geom.V2(e.X, e.Y))
	case e.Kind == window.Trigger && (c == window.PadLeftTrigger || c == window.PadRightTrigger):
		p.connected = true
		p.raw[c-firstAnalog] = e.X
	}
	s.shape(number)
}

func (s *State) pushOnPad(number int, c window.Control, down bool) {
	p := &s.pads[number]
	p.connected = p.connected || down
	if c < firstAnalog {
		s.setOnPad(number, c, down)
		return
	}
	p.raw[c-firstAnalog] = 0
	if down {
		p.raw[c-firstAnalog] = 1
	}
	s.shape(number)
}

// shape applies the dead zones to a gamepad, and presses or releases its analog controls.
func (s *State) shape(number int) {
	p := &s.pads[number]
	for i := range firstStick {
		p.value[i] = beyond(p.raw[i], triggerDeadZone)
	}
	for i := int(firstStick); i < len(p.raw); i += 4 {
		v := vector([4]float32(p.raw[i:]))
		*(*[4]float32)(p.value[i:]) = directions(v.Normalize().Scale(beyond(v.Len(), s.deadZone)))
	}
	for i, v := range p.value {
		if v >= pressPoint || v < releasePoint {
			s.setOnPad(number, firstAnalog+window.Control(i), v >= pressPoint)
		}
	}
}

// beyond stretches the range from the dead zone's edge to 1 over 0 to 1, so that there is no jump at the edge.
func beyond(v, deadZone float32) float32 { return geom.Clamp((v-deadZone)/(1-deadZone), 0, 1) }

func (s *State) setOnPad(number int, c window.Control, down bool) {
	sources := s.controls[c].down &^ (Everything | Pad(number))
	if down {
		sources |= Pad(number)
	}
	if sources != 0 {
		sources |= Everything
	}
	s.set(c, sources)
}
