package anim

import (
	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/pose"
)

// RootMotion takes the travel of one bone out of the clips and gives it to the animator's object, so that a walk
// covers ground at the pace of its feet. Only the lowest layer moves the object.
type RootMotion struct {
	Bone     string // such as the hips; "" turns root motion off
	Vertical bool   // take its rise and fall too, and not only its level travel
	Turn     bool   // take its turn about the model's +Y too
	Manual   bool   // leave the object where it is, for the game to move by [Animator.Moved]
}

type travel struct {
	offset geom.Vec3
	turn   float32
	step   uint64 // of the service, in which it was made
}

// Moved returns the root motion of the last animation step: an offset in the world, and a turn in radians about the
// model's up direction. Both are zero if the animator sat that step out.
func (a *Animator) Moved() (offset geom.Vec3, turn float32) {
	if a.moved.step != kodiak.Service[service](a.World()).steps {
		return geom.Vec3{}, 0
	}
	return a.moved.offset, a.moved.turn
}

func (s *step) root() *pose.Root {
	if b := &s.binding; b.rooted != s.RootMotion {
		if b.rooted, b.root = s.RootMotion, nil; b.rooted.Bone != "" {
			if slot := s.bone(b.rooted.Bone); slot != pose.None {
				b.root = b.rig.Root(slot, b.rooted.Vertical, b.rooted.Turn)
			}
		}
	}
	return s.binding.root
}

func (s *step) move(m pose.Move) {
	if s.moved = (travel{}); m == (pose.Move{}) {
		return
	}
	model := s.binding.model.Object().Transform()
	matrix := model.Matrix()
	if s.moved = (travel{matrix.Vector(m.Offset), m.Yaw, s.service.steps}); matrix.Det() < 0 {
		s.moved.turn = -m.Yaw
	}
	if s.RootMotion.Manual {
		return
	}
	if m.Yaw != 0 {
		s.Transform().RotateAround(matrix.Translation(), geom.AxisAngle(model.Up(), s.moved.turn))
	}
	s.Transform().Translate(s.moved.offset)
}
