package pose

import (
	"unsafe"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

var fieldOffsets = [...]uintptr{
	gfx.AnimatePosition: unsafe.Offsetof(Local{}.Position),
	gfx.AnimateRotation: unsafe.Offsetof(Local{}.Rotation),
	gfx.AnimateScale:    unsafe.Offsetof(Local{}.Scale),
}

// field returns the numbers of one of l's three properties.
func (l *Local) field(p gfx.Property) []float32 {
	switch p {
	case gfx.AnimateRotation:
		return (*[4]float32)(unsafe.Pointer(&l.Rotation))[:]
	case gfx.AnimatePosition:
		return (*[3]float32)(unsafe.Pointer(&l.Position))[:]
	}
	return (*[3]float32)(unsafe.Pointer(&l.Scale))[:]
}

// sample overwrites what the clip animates of the first slots. atRest says that locals hold the rest pose.
func (c *Clip) sample(locals []Local, time float32, atRest bool) {
	hold(locals, c.held)
	if !atRest {
		hold(locals, c.heldAtRest)
	}
	for i := range c.groups {
		g := &c.groups[i]
		if t := g.other; t.Track != nil {
			if t.slot < len(locals) {
				t.sample(locals[t.slot].field(t.Property), time)
			}
			continue
		}
		key, share := locate(g.times, time)
		slerpLanes(locals, within(g.rotations, len(locals)), key, share)
		lerp(&locals[0], within(g.vectors, len(locals)), key, share)
	}
}

func hold(locals []Local, tracks []track) {
	for _, t := range tracks {
		if t.slot >= len(locals) {
			return
		}
		switch l := &locals[t.slot]; t.Property {
		case gfx.AnimatePosition:
			l.Position = vec3(t.Values)
		case gfx.AnimateRotation:
			l.Rotation = *quatAt(t.Values)
		default:
			l.Scale = vec3(t.Values)
		}
	}
}

// within returns the lanes that set one of the first slots.
func within(lanes []lane, slots int) []lane {
	n := len(lanes)
	for n > 0 && lanes[n-1].offset >= uintptr(slots)*localSize {
		n--
	}
	return lanes[:n]
}

// locate returns the key before a time, which is never the last of two or more, and the share of the way to the next.
func locate(times []float32, time float32) (key int, share float32) {
	last := len(times) - 1
	if time >= times[last] {
		return last - 1, 1
	}
	if started := time >= times[0]; !started {
		return 0, 0
	}
	// Most clips have evenly spaced keys.
	key = min(max(int((time-times[0])/(times[last]-times[0])*float32(last)), 0), last-1)
	if times[key] > time || time >= times[key+1] {
		key = 0
		for above := last; above-key > 1; {
			if middle := (key + above) / 2; times[middle] <= time {
				key = middle
			} else {
				above = middle
			}
		}
	}
	return key, (time - times[key]) / (times[key+1] - times[key])
}

// sample writes the value of any kind of track, as far as out has room for it.
func (t track) sample(out []float32, time float32) {
	stride, key, next, share := len(t.Values)/len(t.Times), 0, 0, float32(0)
	if len(t.Times) > 1 {
		key, share = locate(t.Times, time)
		next = key + 1
	}
	a, b := t.Values[key*stride:][:stride], t.Values[next*stride:][:stride]
	switch {
	case t.Interpolation == gfx.InterpolateStep:
		if time >= t.Times[next] {
			a = b
		}
		copy(out, a)
	case t.Interpolation == gfx.InterpolateCubic:
		hermite(out, a, b, share, t.Times[next]-t.Times[key])
		if t.Property == gfx.AnimateRotation {
			*quatAt(out) = quatAt(out).Normalize()
		}
	case t.Property == gfx.AnimateRotation:
		*quatAt(out) = quatAt(a).Slerp(*quatAt(b), share)
	default:
		for i := range min(stride, len(out)) {
			out[i] = geom.Lerp(a[i], b[i], share)
		}
	}
}

// hermite takes two keys that each hold an in-tangent, a value and an out-tangent, and lie span seconds apart.
func hermite(out, a, b []float32, t, span float32) {
	n, u := len(a)/3, 1-t
	arrive := t * t * (3 - 2*t)
	for i := range min(n, len(out)) {
		out[i] = (1-arrive)*a[n+i] + arrive*b[n+i] + span*t*u*(u*a[2*n+i]-t*b[i])
	}
}

func quatAt(v []float32) *geom.Quat { return (*geom.Quat)(unsafe.Pointer((*[4]float32)(v))) }

// series holds sin(t*a)/sin(a) as a polynomial in cos(a)-1, for the shares t of two keys. It depends on the share
// alone, so a group works it out once, and each rotation then costs no root and no sine.
type series [4][2]float32

// seriesReach is the lowest cosine for which the series is good to float32's last digits: keys 45 degrees apart.
const seriesReach = 0.92

func slerpLanes(locals []Local, lanes []lane, key int, share float32) {
	if len(lanes) == 0 {
		return
	}
	var s series
	for side, t := range [2]float32{1 - share, share} {
		s[0][side] = t
		s[1][side] = s[0][side] * (t*t - 1) * (1.0 / 3)
		s[2][side] = s[1][side] * (t*t - 4) * (1.0 / 10)
		s[3][side] = s[2][side] * (t*t - 9) * (1.0 / 21)
	}
	for {
		if lanes = lanes[slerpNear(&locals[0], lanes, key, &s):]; len(lanes) == 0 {
			return
		}
		keys := (*[2]geom.Quat)(unsafe.Add(unsafe.Pointer(lanes[0].values), 16*key))
		locals[lanes[0].offset/localSize].Rotation, lanes = keys[0].Slerp(keys[1], share), lanes[1:]
	}
}
