package anim

import (
	"slices"

	"github.com/kodiak3d/kodiak/internal/pose"
	"github.com/kodiak3d/kodiak/opt"
)

// Motion is what a layer can play: a clip, a blend of clips, or with neither, nothing.
type Motion struct {
	Clip string
	// Blend takes the place of Clip. The two points on either side of the parameter's value are mixed, and stretched
	// to one length so that their steps stay together.
	Blend     []Point
	Parameter string

	Speed opt.Value[float32] // 1 if unset; below 0 it plays backward
	Once  bool               // stop at the end and hold that pose, where it would loop
}

// Point is a clip in a blend, and the value of the parameter at which it plays alone.
type Point struct {
	Clip string
	At   float32
}

func (m *Motion) empty() bool { return m.Clip == "" && len(m.Blend) == 0 }

func (m *Motion) same(o *Motion) bool {
	return m.Clip == o.Clip && m.Once == o.Once && m.Parameter == o.Parameter && slices.Equal(m.Blend, o.Blend)
}

// player is what one layer plays: the current motion last, and before it those that are fading out.
type player struct{ playing []playback }

// maxFading is the most motions of one layer. Changes that come faster drop the oldest.
const maxFading = 8

type playback struct {
	motion Motion
	state  string  // of the machine, or "" if the game chose the motion
	clip   string  // the one with the most weight
	time   float64 // seconds
	length float32
	fade   float32 // seconds that share takes to rise to 1
	share  float32 // of what the later ones leave

	begun  bool // it has had its first turn
	sought bool // the game has set its time before that
	passed bool // the marks at its very time have been sent
	ended  bool // it has stopped, or looped in the last frame

	found bool          `kodiak:"-"` // its clips are all there
	names [2]string     `kodiak:"-"` // those that clips were looked up by
	clips [2]*pose.Clip `kodiak:"-"`
	blend float32       `kodiak:"-"` // the weight of the second
}

// Play loops a clip from its start, in place of what was playing. It does nothing if that is what the layer does now.
func (p *player) Play(clip string) { p.PlayMotion(Motion{Clip: clip}, 0) }

// CrossFade is Play with a fade of some seconds from what was playing.
func (p *player) CrossFade(clip string, seconds float32) { p.PlayMotion(Motion{Clip: clip}, seconds) }

// Stop fades over some seconds to the layers below, or to the rest pose.
func (p *player) Stop(seconds float32) { p.PlayMotion(Motion{}, seconds) }

// PlayMotion fades to a motion over some seconds, and takes the layer out of its machine's states. If the layer is
// playing that motion and has not stopped, it only takes on its speed; so it may be called in every frame.
func (p *player) PlayMotion(m Motion, seconds float32) {
	if now := p.current(); now != nil && now.state == "" && now.motion.same(&m) && !p.Done() {
		now.motion.Speed = m.Speed
		return
	}
	p.push(playback{motion: m, fade: seconds})
}

// Goto fades to a state of the layer's machine over some seconds, and starts it anew.
func (p *player) Goto(state string, seconds float32) { p.push(playback{state: state, fade: seconds}) }

func (p *player) push(next playback) {
	if len(p.playing) >= maxFading {
		p.playing = slices.Delete(p.playing, 0, 1)
		p.playing[0].share = 1
	}
	p.playing = append(p.playing, next)
}

func (p *player) current() *playback {
	if len(p.playing) == 0 {
		return nil
	}
	return &p.playing[len(p.playing)-1]
}

// Seek jumps to a time in the current motion, with no events and no root motion. The frame's time is added as usual.
func (p *player) Seek(seconds float32) {
	if now := p.current(); now != nil {
		now.time, now.sought, now.passed, now.ended = float64(finite(seconds)), true, false, false
	}
}

// Clip returns the name of the current clip, or of the one with the most weight in a blend, or "".
func (p *player) Clip() string {
	now := p.now()
	if len(now.motion.Blend) > 0 {
		return now.clip
	}
	return now.motion.Clip
}

// State returns the name of the machine's current state, or "".
func (p *player) State() string { return p.now().state }

// Time returns how far the current motion has come since it last looped, in its own seconds.
func (p *player) Time() float32 { return float32(p.now().time) }

// Done reports whether the current motion plays once and has reached its end.
func (p *player) Done() bool { return p.now().ended && p.now().motion.Once }

var silence playback

// now is current for those who only read.
func (p *player) now() *playback {
	if now := p.current(); now != nil {
		return now
	}
	return &silence
}
