package pose

import "github.com/kodiak3d/kodiak/geom"

// Skin is a skeleton of a rig.
type Skin struct {
	// Limit is how many slots have to be solved for it.
	Limit int
	// Mirrored says that at rest its joints turn the mesh inside out.
	Mirrored bool

	slots   []int32 // by joint
	inverse []geom.Affine
	// A vertex at some distance from its mesh's origin stays within far + distance * stretch of the model's.
	far, stretch float32
}

func (r *Rig) makeSkins() {
	var s Solver
	for _, skeleton := range r.Model.Skeletons {
		skin := Skin{inverse: skeleton.InverseBind}
		for _, joint := range skeleton.Joints {
			skin.slots, skin.Limit = append(skin.slots, r.slots[joint]), max(skin.Limit, r.Slot(joint)+1)
		}
		r.Skins = append(r.Skins, skin)
	}
	if len(r.Skins) == 0 {
		return
	}
	rest := s.Matrices(r, s.Locals(r, &Mix{}, r.Len()))
	for i := range r.Skins {
		skin := &r.Skins[i]
		if len(skin.inverse) == 0 { // it is bound as it stands
			for _, slot := range skin.slots {
				inverse, _ := rest[slot].Inverse()
				skin.inverse = append(skin.inverse, inverse)
			}
		}
		skin.Mirrored = skin.Len() > 0 && rest[skin.slots[0]].Mul(skin.inverse[0]).Det() < 0
	}
	r.measureSkins()
}

// measureSkins finds how far the skins can reach by laying each chain of bones out straight, which holds for any
// rotations, and so for any blend.
func (r *Rig) measureSkins() {
	if len(r.Skins) == 0 {
		return
	}
	far, stretch := make([]float32, r.Len()), make([]float32, r.Len())
	for slot, parent := range r.parents {
		if far[slot], stretch[slot] = r.travel[slot], r.swell[slot]; parent != None {
			far[slot], stretch[slot] = far[parent]+stretch[parent]*far[slot], stretch[parent]*stretch[slot]
		}
	}
	for i := range r.Skins {
		skin := &r.Skins[i]
		for joint, slot := range skin.slots {
			inverse := skin.inverse[joint]
			skin.far = max(skin.far, far[slot]+stretch[slot]*inverse.Translation().Len())
			skin.stretch = max(skin.stretch, stretch[slot]*stretchOf(inverse))
		}
	}
}

// stretchOf returns at least the most that m lengthens anything, and just that if m has no shear.
func stretchOf(m geom.Affine) float32 {
	x, y, z := m.Axes()
	xy, xz, yz := geom.Abs(x.Dot(y)), geom.Abs(x.Dot(z)), geom.Abs(y.Dot(z))
	return geom.Sqrt(max(x.Dot(x)+xy+xz, y.Dot(y)+xy+yz, z.Dot(z)+xz+yz))
}

// Len returns the number of joints.
func (s *Skin) Len() int { return len(s.slots) }

// Reach returns how far from the model's origin a mesh of the given reach can come, in any mix of the clips that
// the rig has met.
func (s *Skin) Reach(mesh float32) float32 { return s.far + mesh*s.stretch }

// Joints writes for each joint the transform from the mesh's space to the model's, given the solved matrices.
func (s *Skin) Joints(joints, matrices []geom.Affine) {
	bind(joints[:len(s.slots)], matrices[:s.Limit], s.slots, s.inverse[:len(s.slots)])
}
