package gltf

import (
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

// instancing is a node's EXT_mesh_gpu_instancing.
type instancing struct {
	count                     int
	position, rotation, scale attribute
}

// planInstances returns the instancing of each of the scene's nodes that has some.
func (r *reader) planInstances(s *scene) map[int]*instancing {
	all := map[int]*instancing{}
	for _, n := range s.order {
		attributes := s.nodes[n].extension(extInstancing).field("attributes")
		if !s.shown[n] {
			continue
		}
		for name, ref := range attributes.members() {
			a := r.accessors.get(ref)
			if all[n] == nil {
				all[n] = &instancing{count: a.count}
				r.spend(attributes, a.count, 40)
			}
			if a.count != all[n].count {
				ref.fail("%s has %d elements, but the attribute before it has %d", a.at.path(), a.count, all[n].count)
			}
			switch string(name) {
			case "TRANSLATION":
				all[n].position = attribute{r.accessor(ref, "VEC3"), ref}
			case "ROTATION":
				all[n].rotation = attribute{r.accessor(ref, "VEC4"), ref}
			case "SCALE":
				all[n].scale = attribute{r.accessor(ref, "VEC3"), ref}
			}
		}
	}
	return all
}

func (in *instancing) poses() []gfx.Pose {
	read := func(a attribute) []float32 {
		if a.accessor == nil {
			return nil
		}
		return a.finiteFloats(a.ref, a.all(), a.rows)
	}
	poses := slices.Repeat([]gfx.Pose{restPose}, in.count)
	for i, position := range as[geom.Vec3](read(in.position)) {
		poses[i].Position = position
	}
	for i, rotation := range as[geom.Quat](read(in.rotation)) {
		poses[i].Rotation = unitQuat(rotation)
	}
	for i, scale := range as[geom.Vec3](read(in.scale)) {
		poses[i].Scale = scale
	}
	return poses
}
