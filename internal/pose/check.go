package pose

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

// Check finds what is wrong with the skeletons and clips of a model that a game made, whose parents are in order.
// joints tells how many a node's mesh needs, or 0. Rotation keys are brought to length 1, in copies.
func Check(m *gfx.Model, joints func(*gfx.Node) int) error {
	for i := range m.Skeletons {
		if err := checkSkeleton(&m.Skeletons[i], len(m.Nodes)); err != nil {
			return fmt.Errorf("in Skeletons[%d], %w", i, err)
		}
	}
	for i := range m.Nodes {
		node := &m.Nodes[i]
		switch {
		case node.Skeleton < 0 || node.Skeleton == 0 && len(m.Skeletons) == 0:
		case node.Skeleton >= len(m.Skeletons):
			return fmt.Errorf("Nodes[%d].Skeleton is %d, but there are %d Skeletons", i, node.Skeleton, len(m.Skeletons))
		case joints(node) > len(m.Skeletons[node.Skeleton].Joints):
			return fmt.Errorf("the joint index %d in the mesh of Nodes[%d] is out of range: Skeletons[%d] has %d joints",
				joints(node)-1, i, node.Skeleton, len(m.Skeletons[node.Skeleton].Joints))
		}
	}
	for i := range m.Clips {
		clip := &m.Clips[i]
		if !finite(clip.Duration) || clip.Duration < 0 {
			return fmt.Errorf("Clips[%d].Duration is %v; give seconds, or 0 for the time of the last key", i, clip.Duration)
		}
		for j := range clip.Tracks {
			if err := checkTrack(&clip.Tracks[j], len(m.Nodes)); err != nil {
				return fmt.Errorf("in Clips[%d].Tracks[%d], %w", i, j, err)
			}
		}
	}
	m.Clips = withUnitRotations(m.Clips)
	return nil
}

func finite(v float32) bool { return v*0 == 0 }

func allFinite(numbers []float32) bool {
	return !slices.ContainsFunc(numbers, func(v float32) bool { return !finite(v) })
}

func checkSkeleton(s *gfx.Skeleton, nodes int) error {
	for i, joint := range s.Joints {
		if joint < 0 || joint >= nodes {
			return fmt.Errorf("joint %d is node %d, but there are %d Nodes", i, joint, nodes)
		}
	}
	if n := len(s.InverseBind); n != 0 && n != len(s.Joints) {
		return fmt.Errorf("InverseBind has %d entries for %d Joints; give one for each, or none", n, len(s.Joints))
	}
	for i := range s.InverseBind {
		if !allFinite(s.InverseBind[i][:]) {
			return fmt.Errorf("InverseBind[%d] is not finite", i)
		}
	}
	return nil
}

func checkTrack(t *gfx.Track, nodes int) error {
	switch {
	case t.Node < 0 || t.Node >= nodes:
		return fmt.Errorf("the Node is %d, but there are %d Nodes", t.Node, nodes)
	case t.Property > gfx.AnimateMorphs:
		return fmt.Errorf("the Property is %d; use one of the gfx.Animate constants", t.Property)
	case t.Interpolation > gfx.InterpolateCubic:
		return fmt.Errorf("the Interpolation is %d; use one of the gfx.Interpolate constants", t.Interpolation)
	case !allFinite(t.Times) || !slices.IsSorted(t.Times):
		return errors.New("the Times must be finite, and must never fall")
	case !allFinite(t.Values):
		return errors.New("the Values must be finite, so look for a division by zero")
	}
	groups, width := len(t.Times), 3
	if t.Interpolation == gfx.InterpolateCubic {
		groups *= 3
	}
	switch t.Property {
	case gfx.AnimateRotation:
		width = 4
	case gfx.AnimateMorphs:
		width = max(len(t.Values)/max(groups, 1), 1)
	}
	if len(t.Values) != groups*width {
		return fmt.Errorf("the Values are %d numbers, but %d keys need %d", len(t.Values), len(t.Times), groups*width)
	}
	return nil
}

// withUnitRotations changes nothing in place, as the game may have given the same clips to another model.
func withUnitRotations(clips []gfx.Clip) []gfx.Clip {
	clips = slices.Clone(clips)
	for i := range clips {
		clips[i].Tracks = slices.Clone(clips[i].Tracks)
		for j := range clips[i].Tracks {
			t, copied := &clips[i].Tracks[j], false
			for at := 0; t.Property == gfx.AnimateRotation && t.Interpolation != gfx.InterpolateCubic && at < len(t.Values); at += 4 {
				if q := *quatAt(t.Values[at:]); geom.Abs(q.Dot(q)-1) > 1e-6 {
					if !copied {
						t.Values, copied = slices.Clone(t.Values), true
					}
					*quatAt(t.Values[at:]) = q.Normalize()
				}
			}
		}
	}
	return clips
}
