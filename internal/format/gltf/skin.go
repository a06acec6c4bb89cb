package gltf

import (
	"maps"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

const maxJoints = 1 << 16

type skin struct {
	at     value
	joints []int // the file's nodes
	index  int   // into the result's Skeletons
}

// planSkins returns the skins that the scene's nodes use or are joints of, in the file's order.
func (r *reader) planSkins(s *scene) []*skin {
	s.skins = newTable(r, r.root.field("skins"), func(v value) *skin {
		k, list := &skin{at: v}, v.field("joints")
		if count := list.length(); count > maxJoints {
			list.fail("the skin has %d joints, and the limit is %d", count, maxJoints)
		}
		r.spend(list, list.length(), 64)
		for _, ref := range list.items() {
			k.joints = append(k.joints, s.node(ref))
		}
		return k
	})
	wanted := map[int]bool{}
	for n, node := range s.nodes {
		if ref := node.field("skin"); s.shown[n] && ref.exists() {
			wanted[s.skins.index(ref)] = true
			if len(s.skins.get(ref).joints) == 0 {
				ref.fail("%s has no joints", s.skins.get(ref).at.path())
			}
		}
	}
	for i := range s.skins.items {
		if slices.ContainsFunc(s.skins.at(i).joints, func(n int) bool { return s.shown[n] }) {
			wanted[i] = true
		}
	}
	for _, i := range slices.Sorted(maps.Keys(wanted)) {
		s.skins.at(i).index, s.keptSkins = len(s.keptSkins), append(s.keptSkins, s.skins.at(i))
	}
	return s.keptSkins
}

func (r *reader) buildSkeleton(s *scene, k *skin) gfx.Skeleton {
	out := gfx.Skeleton{
		Name:        k.at.field("name").string(""),
		InverseBind: slices.Repeat([]geom.Affine{geom.IdentityAffine()}, len(k.joints)),
	}
	for _, joint := range k.joints {
		out.Joints = append(out.Joints, s.output[joint])
	}
	if ref := k.at.field("inverseBindMatrices"); ref.exists() {
		a := r.accessor(ref, "MAT4")
		if a.count < len(k.joints) {
			ref.fail("%s has %d matrices for %d joints", a.at.path(), a.count, len(k.joints))
		}
		for i, m := range as[geom.Mat4](a.finiteFloats(ref, selection{count: len(k.joints)}, 16)) {
			out.InverseBind[i] = m.Affine()
		}
	}
	return out
}
