package gltf

import (
	"cmp"
	"fmt"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
)

var (
	properties = map[string]struct {
		property gfx.Property
		shape    string
	}{
		"translation": {gfx.AnimatePosition, "VEC3"}, "rotation": {gfx.AnimateRotation, "VEC4"},
		"scale": {gfx.AnimateScale, "VEC3"}, "weights": {gfx.AnimateMorphs, "SCALAR"},
	}
	interpolations = map[string]gfx.Interpolation{
		"LINEAR": gfx.InterpolateLinear, "STEP": gfx.InterpolateStep, "CUBICSPLINE": gfx.InterpolateCubic,
	}
)

// keys is an accessor as tracks use it. Tracks with the same keys share their memory.
type keys struct {
	accessor *accessor
	kind     keyKind
}

type keyKind uint8

const (
	plainKeys keyKind = iota
	timeKeys
	rotationKeys // brought to length 1
	fractionKeys // integers stand for fractions
)

type curve struct {
	input, output value
	interpolation gfx.Interpolation
}

type trackPlan struct {
	gfx.Track
	curve
	times, values keys
}

type clipPlan struct {
	name   string
	tracks []trackPlan
}

func (r *reader) planClips(s *scene) []clipPlan {
	list := r.root.field("animations")
	r.spend(list, list.length(), entryBytes)
	var clips []clipPlan
	counted := map[keys]bool{}
	for i, v := range list.items() {
		clip := clipPlan{name: cmp.Or(v.field("name").string(""), fmt.Sprint("clip", i))}
		curves, channels, skipped := newTable(r, v.field("samplers"), readCurve), v.field("channels"), 0
		r.spend(channels, channels.length(), entryBytes)
		for _, channel := range channels.items() {
			t, ok := r.planTrack(s, channel, &curves)
			if !ok {
				skipped++
				continue
			}
			for _, k := range [...]keys{t.times, t.values} {
				if !counted[k] {
					counted[k] = true
					r.spend(channel, k.accessor.count, 4*k.accessor.rows)
				}
			}
			clip.tracks = append(clip.tracks, t)
		}
		if skipped > 0 {
			r.warn(v, "%d channels are left out: they have no keys, or move no node or morph target of the scene", skipped)
		}
		clips = append(clips, clip)
	}
	return clips
}

func readCurve(v value) curve {
	interpolation, ok := interpolations[v.field("interpolation").string("LINEAR")]
	if !ok {
		v.field("interpolation").want("LINEAR, STEP or CUBICSPLINE")
	}
	return curve{v.field("input"), v.field("output"), interpolation}
}

func (r *reader) planTrack(s *scene, channel value, curves *table[curve]) (trackPlan, bool) {
	target := channel.required().field("target").required()
	p, known := properties[target.field("path").required().string("")]
	if !known || !target.field("node").exists() {
		return trackPlan{}, false
	}
	node, perKey := s.node(target.field("node")), 1
	if p.property == gfx.AnimateMorphs {
		if perKey = 0; s.meshes[node] != nil {
			perKey = s.meshes[node].morphs
		}
	}
	if s.output[node] == model.None || perKey == 0 {
		return trackPlan{}, false
	}
	t := trackPlan{curve: curves.get(channel.field("sampler"))}
	t.Track = gfx.Track{Node: s.output[node], Property: p.property, Interpolation: t.interpolation}
	t.times, t.values = keys{r.accessor(t.input, "SCALAR"), timeKeys}, keys{r.accessor(t.output, p.shape), plainKeys}
	if p.property == gfx.AnimateMorphs || p.property == gfx.AnimateRotation {
		t.values.kind = fractionKeys
	}
	if t.interpolation == gfx.InterpolateCubic {
		perKey *= 3
	} else if p.property == gfx.AnimateRotation {
		t.values.kind = rotationKeys
	}
	count, values := t.times.accessor.count, t.values.accessor
	if want := int64(count) * int64(perKey); int64(values.count) != want {
		t.output.fail("%s has %d elements, but %d keys need %d", values.at.path(), values.count, count, want)
	}
	return t, count > 0
}

func (r *reader) buildClips(plans []clipPlan) {
	made := map[keys][]float32{}
	read := func(k keys, ref value) []float32 {
		if made[k] == nil {
			must(r.ctx.Err())
			made[k] = k.read(ref)
		}
		return made[k]
	}
	for _, plan := range plans {
		clip := gfx.Clip{Name: plan.name, Tracks: make([]gfx.Track, len(plan.tracks))}
		for i, t := range plan.tracks {
			t.Times, t.Values = read(t.times, t.input), read(t.values, t.output)
			clip.Tracks[i], clip.Duration = t.Track, max(clip.Duration, t.Times[len(t.Times)-1])
		}
		r.out.Model.Clips = append(r.out.Model.Clips, clip)
	}
}

func (k keys) read(ref value) []float32 {
	a := k.accessor
	if k.kind == fractionKeys {
		a = a.asFractions()
	}
	numbers := a.finiteFloats(ref, a.all(), a.rows)
	switch k.kind {
	case timeKeys:
		for i := 1; i < len(numbers); i++ {
			if numbers[i] < numbers[i-1] {
				ref.fail("the times in %s fall from %v to %v at element %d", a.at.path(), numbers[i-1], numbers[i], i)
			}
		}
	case rotationKeys:
		rotations := as[geom.Quat](numbers)
		for i, q := range rotations {
			rotations[i] = unitQuat(q)
		}
	}
	return numbers
}
