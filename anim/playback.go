package anim

import (
	"math"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/pose"
)

// play runs one layer, adds its samples to the mix, and returns how far its clips have taken the root.
func (s *step) play(p *player, m *Machine, layer int, weight float32) (travel pose.Move) {
	s.takeUp(p, m)
	if s.decide(p, m) {
		s.takeUp(p, m)
	}
	speed, left, current := finite(s.Speed.Or(1)), float32(1), true
	for i := len(p.playing) - 1; i >= 0; i-- {
		b := &p.playing[i]
		if !b.found {
			continue // its library is loading
		}
		s.choose(b)
		if !b.begun {
			b.begin(speed, layer == 0 && i == 0)
		}
		if b.share += s.dt * geom.Abs(speed) / b.fade; !(b.fade > 0 && b.share < 1-1e-5) {
			b.share = 1
		}
		own := left * share(b.share)
		moved := s.advance(b, speed, layer, current)
		travel.Offset, travel.Yaw = travel.Offset.Add(moved.Offset.Scale(own)), travel.Yaw+moved.Yaw*own
		b.sample(&s.figure.Mix, own*weight)
		if left, current = left-own, false; b.share == 1 {
			p.playing = slices.Delete(p.playing, 0, i)
			break
		}
	}
	return travel
}

// takeUp finds the clips of what has been asked for, and drops what names none.
func (s *step) takeUp(p *player, m *Machine) {
	for i := 0; i < len(p.playing); i++ {
		if b := &p.playing[i]; !b.found && !s.find(b, m) {
			p.playing = slices.Delete(p.playing, i, i+1)
			i--
		}
	}
}

// find reports whether b is worth keeping.
func (s *step) find(b *playback, m *Machine) bool {
	if b.state != "" && (!b.begun || b.motion.empty()) { // it is also empty if the last model lacked its clips
		state := s.state(m, b.state)
		if state == nil {
			return false
		}
		b.motion = state.Motion
	}
	known := len(b.motion.Blend) > 0 || b.motion.empty() || s.hasClip(b.motion.Clip)
	for _, point := range b.motion.Blend {
		known = s.hasClip(point.Clip) && known
	}
	b.found, b.names, b.clips = known, [2]string{}, [2]*pose.Clip{}
	if !known && b.state != "" && !s.binding.loading {
		b.motion, b.found, b.begun = Motion{}, true, true // so that the machine can still leave the state
	}
	return b.found || s.binding.loading
}

// choose settles which clips b plays now, and keeps its place in them as their common length changes.
func (s *step) choose(b *playback) {
	names := [2]string{b.motion.Clip}
	if b.blend = 0; len(b.motion.Blend) > 0 {
		names, b.blend = around(b.motion.Blend, s.Parameter(b.motion.Parameter))
	}
	var length float32
	for i, name := range names {
		if name != b.names[i] {
			b.names[i], b.clips[i] = name, s.binding.clip(name)
		}
		if b.clips[i] != nil {
			length += b.clips[i].Duration * b.weight(i)
		}
	}
	if b.clip = names[0]; b.blend > 0.5 {
		b.clip = names[1]
	}
	if length != b.length && b.length > 0 {
		b.time *= float64(length) / float64(b.length)
	}
	b.length = length
}

func (b *playback) weight(clip int) float32 { return [2]float32{1 - b.blend, b.blend}[clip] }

// around returns the clips on either side of a value, and the weight of the second. The points may be in any order.
func around(points []Point, value float32) (clips [2]string, blend float32) {
	var below, above *Point
	for i := range points {
		if p := &points[i]; p.At <= value && (below == nil || p.At > below.At) {
			below = p
		} else if p.At > value && (above == nil || p.At < above.At) {
			above = p
		}
	}
	switch {
	case below != nil && above != nil:
		return [2]string{below.Clip, above.Clip}, share((value - below.At) / (above.At - below.At))
	case below != nil:
		clips[0] = below.Clip
	case above != nil:
		clips[0] = above.Clip
	}
	return clips, 0
}

// begin starts b. The first motion of the lowest layer does not fade in, as nobody wants to see the rest pose.
func (b *playback) begin(speed float32, alone bool) {
	if b.begun = true; alone {
		b.share = 1
	}
	if !b.sought && speed*b.motion.Speed.Or(1) < 0 {
		b.time = float64(b.length)
	}
}

// maxLaps is how often a motion can loop in one frame with its events and root motion. Further laps are skipped.
const maxLaps = 64

// advance moves b on, lap by lap. Only the current motion of a layer sends events.
func (s *step) advance(b *playback, speed float32, layer int, current bool) (moved pose.Move) {
	length, left := float64(b.length), float64(finite(s.dt*speed*b.motion.Speed.Or(1)))
	if b.settle(); s.still || b.ended && b.motion.Once && (left == 0 || b.time == b.end(left)) {
		return moved
	}
	b.ended = false
	for lap := 0; left != 0; lap++ {
		from, to, end := b.time, b.time+left, b.end(left)
		// Frame times are rounded, and 60 sixtieths should reach the end of a second and no more.
		beyond, rounding := math.Abs(left)-math.Abs(end-from), 1e-6*length
		arrives := beyond >= -rounding
		if arrives {
			to = end
		}
		if layer == 0 && s.figure.Mix.Root != nil {
			moved = moved.Then(b.travel(s.figure.Mix.Root, from, to))
		}
		if current {
			s.passMarks(b, layer, from, to)
		}
		if b.time, b.passed = to, true; !arrives {
			break
		}
		if b.ended = true; current && !b.motion.empty() && (b.motion.Once || length > 0) {
			s.sendEnd(b, layer)
		}
		if b.motion.Once || length == 0 {
			break
		}
		if b.time, b.passed = length-end, false; beyond <= rounding {
			break
		}
		if left = math.Copysign(beyond, left); lap >= maxLaps {
			left = math.Mod(left, length)
		}
	}
	return moved
}

// end returns the time at which a lap ends in some direction.
func (b *playback) end(direction float64) float64 {
	if direction < 0 {
		return 0
	}
	return float64(b.length)
}

// settle brings a time that the game or a file has set into the motion.
func (b *playback) settle() {
	switch length := float64(b.length); {
	case b.time >= 0 && b.time <= length:
	case b.time*0 != 0 || length == 0:
		b.time = 0
	case b.motion.Once:
		b.time = min(max(b.time, 0), length)
	default:
		b.time = math.Mod(math.Mod(b.time, length)+length, length)
	}
}

// within returns the time in one of b's clips for a time in b.
func (b *playback) within(clip *pose.Clip, time float64) float32 {
	if b.length == 0 {
		return 0
	}
	return float32(time * (float64(clip.Duration) / float64(b.length)))
}

func (b *playback) sample(mix *pose.Mix, weight float32) {
	for i, clip := range b.clips {
		if clip != nil {
			mix.Add(pose.Sample{Clip: clip, Time: b.within(clip, b.time), Weight: weight * b.weight(i)})
		}
	}
}

func (b *playback) travel(root *pose.Root, from, to float64) (mean pose.Move) {
	for i, clip := range b.clips {
		if clip != nil {
			m := root.Travel(clip, b.within(clip, from), b.within(clip, to))
			mean.Offset, mean.Yaw = mean.Offset.Add(m.Offset.Scale(b.weight(i))), mean.Yaw+m.Yaw*b.weight(i)
		}
	}
	return mean
}
