package anim

import (
	"slices"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/figure"
	"github.com/kodiak3d/kodiak/internal/pose"
	"github.com/kodiak3d/kodiak/opt"
)

// Animator poses the first kodiak.ModelInstance on or below its object. Its own Machine, and methods such as Play,
// are those of the lowest layer. Its fields may be assigned at any time.
//
// It is plain data: a clone, a prefab's copy or a saved one carries on from where it was. One that is switched off
// holds its pose. Its time stands still while the model loads.
type Animator struct {
	kodiak.Component

	Machine Machine
	Layers  []Layer // each lies over those before it
	// Libraries are further models whose clips can be played. Their tracks find this model's nodes by name, whatever
	// comes before a colon. "moves.glb#Run" names a clip in one of them, and "run.glb" the first clip of one.
	Libraries  []asset.Handle[gfx.Model]
	Speed      opt.Value[float32] // of everything, fades too; 1 if unset
	Marks      []Mark
	RootMotion RootMotion
	Turns      []Turn

	player
	parameters []parameter

	binding binding `kodiak:"-"`
	moved   travel  `kodiak:"-"`
}

func init() { kodiak.Register[Animator]("Animator") }

// Layer plays clips over the layers below it. What its clips do not animate shows through.
type Layer struct {
	// Mask names the bones that it may move, each with all below it. With none it may move all.
	Mask    []string
	Weight  opt.Value[float32] // from 0 to 1; 1 if unset
	Machine Machine

	player
	masked []string  `kodiak:"-"` // what mask was made from
	mask   pose.Mask `kodiak:"-"`
}

// Turn rotates a bone about its own axes, on top of all clips: a head that looks around, or a back that bends to aim.
type Turn struct {
	Bone     string
	Rotation geom.Quat // one that is not finite counts as none
}

// Awake joins the world's animation. It copies the lists that playing changes, so one value can be added to many objects.
func (a *Animator) Awake() {
	a.Layers, a.playing, a.parameters = slices.Clone(a.Layers), slices.Clone(a.playing), slices.Clone(a.parameters)
	for i := range a.Layers {
		a.Layers[i].playing = slices.Clone(a.Layers[i].playing)
	}
	s := kodiak.Service[service](a.World())
	s.newcomers = append(s.newcomers, kodiak.RefOf(a))
}

// step is one animator's turn in a frame.
type step struct {
	*Animator
	service *service
	figure  *figure.Figure
	dt      float32
	// still says that the animator is only being posed, between two frames' turns.
	still bool
}

// run plays every layer, and leaves the result in the figure's mix.
func (s *step) run() {
	mix := &s.figure.Mix
	mix.Reset()
	mix.Root = s.root()
	travel := s.play(&s.player, &s.Machine, 0, 1)
	mix.EndLayer(nil)
	for i := range s.Layers {
		l := &s.Layers[i]
		s.play(&l.player, &l.Machine, i+1, share(l.Weight.Or(1)))
		mix.EndLayer(s.maskOf(l))
	}
	for _, turn := range s.Turns {
		if slot, q := s.bone(turn.Bone), turn.Rotation.Normalize(); slot != pose.None && finite(q.Dot(q)) > 0 {
			mix.Turns = append(mix.Turns, pose.Turn{Slot: slot, Rotation: q})
		}
	}
	s.figure.Mixed()
	if !s.still {
		s.dropTriggers()
		s.move(travel)
	}
}

// share brings a number between 0 and 1, and NaN to 0.
func share(v float32) float32 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}

// finite returns v, or 0 if that is NaN or infinite.
func finite(v float32) float32 {
	if v*0 == 0 {
		return v
	}
	return 0
}
