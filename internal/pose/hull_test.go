package pose

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

// creature returns a tree of bones with clips of every kind of track, and a mesh with a morph target on them.
func (d dice) creature(bones int) (*gfx.Model, *gfx.Mesh) {
	m, mesh := &gfx.Model{Skeletons: make([]gfx.Skeleton, 1), Clips: make([]gfx.Clip, 3)}, &gfx.Mesh{Morphs: make([]gfx.Morph, 1)}
	for i := range bones {
		rest := gfx.Pose{Position: d.vec(), Rotation: d.quat(6), Scale: geom.Splat(1).Add(d.vec().Scale(0.3))}
		m.Nodes = append(m.Nodes, gfx.Node{Parent: d.IntN(i+1) - 1, Pose: rest})
		m.Skeletons[0].Joints = append(m.Skeletons[0].Joints, i)
		for c := range m.Clips {
			m.Clips[c].Tracks = append(m.Clips[c].Tracks, d.track(i))
		}
		for range 4 {
			share := d.Float32()
			mesh.Positions, mesh.Morphs[0].Positions = append(mesh.Positions, d.vec()), append(mesh.Morphs[0].Positions, d.vec())
			mesh.Joints = append(mesh.Joints, [4]uint16{uint16(i), uint16(d.IntN(bones))})
			mesh.Weights = append(mesh.Weights, geom.V4(share, 1-share, 0, 0))
		}
	}
	return m, mesh
}

func (d dice) track(node int) gfx.Track {
	t := gfx.Track{Node: node, Property: gfx.Property(d.IntN(3)), Interpolation: gfx.Interpolation(d.IntN(3))}
	for range 1 + d.IntN(5) {
		t.Times = append(t.Times, float32(d.IntN(8))/4) // some fall together
	}
	slices.Sort(t.Times)
	for range len(t.Times) * [...]int{1, 1, 3}[t.Interpolation] {
		if t.Property == gfx.AnimateRotation {
			t.Values = append(t.Values, numbersOf(d.quat(6))...)
		} else {
			t.Values = append(t.Values, numbersOf(d.vec().Scale(2))...)
		}
	}
	return t
}

// mix returns two layers of clips, of which the upper has a mask.
func (d dice) mix(r *Rig) (m Mix) {
	for _, mask := range []Mask{nil, r.Mask([]int{d.IntN(r.Len())})} {
		for i := range r.Model.Clips {
			m.Add(Sample{Clip: r.Clip(r.Model, i), Time: 3*d.Float32() - 0.5, Weight: float32(d.IntN(3)) / 6})
		}
		m.EndLayer(mask)
	}
	return m
}

func TestBoundsAndReachHoldEveryVertexInAnyMix(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(5, 6))}
	var s Solver
	for range 300 {
		model, mesh := d.creature(1 + d.IntN(8))
		if err := Check(model, func(*gfx.Node) int { return 0 }); err != nil {
			t.Fatal(err)
		}
		r, hull, weights := NewRig(model), NewHull(mesh), []float32{4*d.Float32() - 2}
		mix, skin, joints := d.mix(r), &r.Skins[0], make([]geom.Affine, r.Len())
		skin.Joints(joints, s.Matrices(r, s.Locals(r, &mix, skin.Limit)))
		box, reach := hull.Bounds(joints, hull.Slack(weights)), skin.Reach(geom.Sqrt(3)+hull.Slack(weights))
		for _, p := range hull.Bend(nil, mesh, weights, joints) {
			if nearest := p.Max(box.Min).Min(box.Max); !(nearest.Dist(p) < 1e-4 && p.Len() <= reach) {
				t.Fatalf("%v lies outside %v, or beyond %v", p, box, reach)
			}
		}
	}
}

func TestAPartOfAPoseIsThatOfTheWhole(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(7, 8))}
	var whole, part Solver
	for range 100 {
		model, _ := d.creature(12)
		r := NewRig(model)
		mix, slots := d.mix(r), d.IntN(r.Len())
		mix.Root = r.Root(d.IntN(r.Len()), false, true)
		if !slices.Equal(part.Locals(r, &mix, slots), whole.Locals(r, &mix, r.Len())[:slots]) {
			t.Fatalf("the first %d slots differ", slots)
		}
	}
}

func TestLocateFindsUnevenKeys(t *testing.T) {
	times := []float32{1, 1.5, 1.5, 2, 10}
	for time, want := range map[float32][2]float32{0: {0, 0}, 1.25: {0, 0.5}, 1.5: {2, 0}, 4: {3, 0.25}, 11: {3, 1}} {
		if key, share := locate(times, time); [2]float32{float32(key), share} != want {
			t.Errorf("at %v it is %v past key %d, want %v", time, share, key, want)
		}
	}
}
