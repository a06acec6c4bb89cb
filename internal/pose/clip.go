package pose

import (
	"cmp"
	"hash/maphash"
	"slices"
	"unsafe"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

// Clip is a clip made ready for one rig. It shares its keys with the model that it came from.
type Clip struct {
	Duration float32
	// Targets are the plain nodes that it moves, and the nodes whose morph weights it sets.
	Targets []Target
	// Astray says that it has tracks, and that none of them found its node.
	Astray bool

	groups []group
	// Tracks that never change are split by whether they hold the rest pose, which the lowest layer starts from.
	held, heldAtRest []track
	tracks           []track // all of them, by slot
}

// Target is a node, and what a clip changes of it.
type Target struct {
	Slot     int
	Channels Channels
}

// Channels has bit n set for gfx.Property n.
type Channels uint8

// Has reports whether a property is in the set.
func (c Channels) Has(p gfx.Property) bool { return c>>p&1 != 0 }

type track struct {
	*gfx.Track
	slot int
}

// group is the linear tracks that share their times, so that one search serves all, or else one other track.
type group struct {
	times              []float32
	rotations, vectors []lane
	other              track
}

// lane is a linear track as the inner loops read it.
type lane struct {
	values *float32
	offset uintptr // of what it sets, from the first Local
}

const localSize = unsafe.Sizeof(Local{})

// Clip returns clip i of a model: the rig's own, or another whose nodes are found by their names.
func (r *Rig) Clip(from *gfx.Model, i int) *Clip {
	source := &from.Clips[i]
	if r.clips[source] == nil {
		r.clips[source] = r.compile(from, source)
		r.measureSkins()
	}
	return r.clips[source]
}

func (r *Rig) compile(from *gfx.Model, source *gfx.Clip) *Clip {
	c := &Clip{Duration: Duration(source)}
	for i := range source.Tracks {
		t := track{&source.Tracks[i], r.slotFor(from, &source.Tracks[i])}
		if t.slot != None && len(t.Times) > 0 {
			c.tracks = append(c.tracks, t)
		}
	}
	c.Astray = len(c.tracks) == 0 && from != r.Model && len(source.Tracks) > 0
	slices.SortStableFunc(c.tracks, func(a, b track) int { return cmp.Compare(a.slot, b.slot) })

	k := compiler{rig: r, clip: c, groups: map[uint64]int{}, seed: maphash.MakeSeed()}
	for _, t := range c.tracks {
		if t.Property == gfx.AnimateMorphs || !r.IsBone(t.slot) {
			if n := len(c.Targets); n == 0 || c.Targets[n-1].Slot != t.slot {
				c.Targets = append(c.Targets, Target{Slot: t.slot})
			}
			c.Targets[len(c.Targets)-1].Channels |= 1 << t.Property
		}
		if t.Property != gfx.AnimateMorphs {
			k.add(t)
		}
	}
	return c
}

// Duration returns a clip's length in seconds, which is that of its tracks unless it gives one.
func Duration(clip *gfx.Clip) (seconds float32) {
	if clip.Duration > 0 {
		return clip.Duration
	}
	for _, t := range clip.Tracks {
		if len(t.Times) > 0 {
			seconds = max(seconds, t.Times[len(t.Times)-1])
		}
	}
	return seconds
}

// slotFor returns the slot that a track moves, or None. Another model's track that only repeats the length of one
// of that model's bones is left out, so that this one keeps its proportions.
func (r *Rig) slotFor(from *gfx.Model, t *gfx.Track) int {
	if from == r.Model {
		return r.Slot(t.Node)
	}
	node := &from.Nodes[t.Node]
	slot := r.Find(node.Name)
	if slot == None || t.Property != gfx.AnimatePosition || r.parents[slot] == None || !r.IsBone(int(r.parents[slot])) {
		return slot
	}
	if still(t) && vec3(t.Values).Dist(node.Position) <= 1e-3*node.Position.Len() {
		return None
	}
	return slot
}

// still reports whether a track holds one value, to within the noise that exporters leave.
func still(t *gfx.Track) bool {
	const mostKeys = 4096 // so that tracks which share their keys can't multiply the work
	if t.Interpolation == gfx.InterpolateCubic || len(t.Times) == 0 || len(t.Times) > mostKeys {
		return false
	}
	first := t.Values[:len(t.Values)/len(t.Times)]
	for key := range slices.Chunk(t.Values, len(first)) {
		if !alike(key, first) {
			return false
		}
	}
	return true
}

func alike(a, b []float32) bool {
	var apart, size float32
	for i, v := range a {
		apart, size = max(apart, geom.Abs(v-b[i])), max(size, geom.Abs(v))
	}
	return apart <= 1e-6*size
}

type compiler struct {
	rig    *Rig
	clip   *Clip
	groups map[uint64]int // by a hash of their times
	seed   maphash.Seed
}

func (k *compiler) add(t track) {
	c, at := k.clip, lane{&t.Values[0], uintptr(t.slot)*localSize + fieldOffsets[t.Property]}
	k.widen(t)
	switch {
	case still(t.Track):
		if rest := k.rig.rest[t.slot].field(t.Property); alike(rest, t.Values) {
			c.heldAtRest = append(c.heldAtRest, t)
		} else {
			c.held = append(c.held, t)
		}
	case t.Interpolation != gfx.InterpolateLinear || len(t.Times) == 1:
		c.groups = append(c.groups, group{other: t})
	case t.Property == gfx.AnimateRotation:
		g := k.groupOf(t.Times)
		g.rotations = append(g.rotations, at)
	default:
		g := k.groupOf(t.Times)
		g.vectors = append(g.vectors, at)
	}
}

func (k *compiler) groupOf(times []float32) *group {
	c := k.clip
	hash := maphash.Bytes(k.seed, unsafe.Slice((*byte)(unsafe.Pointer(&times[0])), 4*len(times)))
	i, met := k.groups[hash]
	if !met || !slices.Equal(c.groups[i].times, times) {
		i, c.groups = len(c.groups), append(c.groups, group{times: times})
		k.groups[hash] = i
	}
	return &c.groups[i]
}

// widen tells the rig how far a track takes its node.
func (k *compiler) widen(t track) {
	most, size := &k.rig.travel[t.slot], geom.Vec3.Len
	switch t.Property {
	case gfx.AnimateRotation:
		return
	case gfx.AnimateScale:
		most, size = &k.rig.swell[t.slot], largest
	}
	for key := range t.Times {
		if t.Interpolation != gfx.InterpolateCubic {
			*most = max(*most, size(vec3(t.Values[3*key:])))
			continue
		}
		// A cubic stays among its control points.
		in, v, out := vec3(t.Values[9*key:]), vec3(t.Values[9*key+3:]), vec3(t.Values[9*key+6:])
		before, after := t.Times[key]-t.Times[max(key-1, 0)], t.Times[min(key+1, len(t.Times)-1)]-t.Times[key]
		*most = max(*most, size(v), size(v.Sub(in.Scale(before/3))), size(v.Add(out.Scale(after/3))))
	}
}

func vec3(v []float32) geom.Vec3 { return geom.Vec3{X: v[0], Y: v[1], Z: v[2]} }

// tracksOf returns the tracks of one slot.
func (c *Clip) tracksOf(slot int) []track {
	from, _ := slices.BinarySearchFunc(c.tracks, slot, func(t track, slot int) int { return t.slot - slot })
	to := from
	for to < len(c.tracks) && c.tracks[to].slot == slot {
		to++
	}
	return c.tracks[from:to]
}
