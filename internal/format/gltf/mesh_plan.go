package gltf

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kodiak3d/kodiak/internal/format/model"
)

// meshPlan is a mesh whose accessors have been checked and whose size is known, but that has not been made.
type meshPlan struct {
	at         value
	primitives []*primitive // in the file's order
	groups     []*group
	morphs     int
	bytes      float64

	// These are set when the mesh is built.
	index  int // into the result's Meshes, or model.None
	joints int // how many a skin needs for it; 0 if the mesh is not skinned
}

// attribute is an accessor with the place that refers to it. The zero attribute is absent.
type attribute struct {
	*accessor
	ref value
}

// group is the primitives of a mesh that share their vertices.
type group struct {
	position, normal, tangent, color attribute
	uvs                              [2]attribute
	influences                       [][2]attribute // joints and weights
	targets                          [][3]attribute // position, normal and tangent
	needsTangents, secondUV          bool

	primitives []*primitive
	corners    int
}

// planMeshes returns the meshes that the scene shows, in the file's order.
func (r *reader) planMeshes(s *scene) []*meshPlan {
	s.meshes = make([]*meshPlan, len(s.nodes))
	for _, n := range s.order {
		if ref := s.nodes[n].field("mesh"); s.shown[n] && ref.exists() {
			s.meshes[n] = r.meshes.get(ref)
		}
	}
	if len(s.nodes) == 0 {
		for i := range r.meshes.items {
			r.meshes.at(i)
		}
	}
	var plans []*meshPlan
	for _, i := range slices.Sorted(maps.Keys(r.meshes.cached)) {
		plans = append(plans, r.meshes.at(i))
	}
	return plans
}

func (r *reader) planMesh(v value) *meshPlan {
	plan, groups := &meshPlan{at: v, index: model.None}, map[string]*group{}
	list := v.field("primitives")
	r.spend(list, list.length(), entryBytes)
	for _, item := range list.items() {
		if !item.required().field("attributes").field("POSITION").exists() {
			r.warn(item, "the primitive has no POSITION, and is left out")
			continue
		}
		g, key := r.planGroup(item)
		p := r.planPrimitive(item, g)
		if p.corners == 0 {
			continue
		}
		if groups[key] == nil {
			groups[key], plan.groups = g, append(plan.groups, g)
		}
		g = groups[key]
		r.spend(item, p.corners, 2*4) // the indices, and the table that renumbers them
		g.primitives, g.corners = append(g.primitives, p), g.corners+p.corners
		plan.primitives, plan.morphs = append(plan.primitives, p), max(plan.morphs, len(g.targets))
	}
	before := r.spentBytes
	r.spend(v, len(plan.groups), plan.morphs*96)
	size := plan.vertexSize()
	for _, g := range plan.groups {
		if g.normal.accessor == nil {
			r.spend(v, g.corners, size) // with flat normals each corner may be a vertex
		} else {
			r.spend(v, min(g.corners, g.position.count), size)
		}
	}
	plan.bytes = r.spentBytes - before
	return plan
}

// vertexSize returns the bytes of a vertex that has every attribute that some primitive has.
func (plan *meshPlan) vertexSize() int {
	var sizes [5]int
	morphSizes := make([][3]int, plan.morphs)
	note := func(size *int, present bool, bytes int) {
		if present {
			*size = max(*size, bytes)
		}
	}
	for _, g := range plan.groups {
		note(&sizes[0], g.tangent.accessor != nil || g.needsTangents, 16)
		note(&sizes[1], g.color.accessor != nil, 16)
		note(&sizes[2], g.uvs[0].accessor != nil, 8)
		note(&sizes[3], g.uvs[1].accessor != nil, 8)
		note(&sizes[4], true, 32*len(g.influences))
		for i, t := range g.targets {
			note(&morphSizes[i][0], t[0].accessor != nil, 12)
			note(&morphSizes[i][1], t[1].accessor != nil || t[0].accessor != nil && g.normal.accessor == nil, 12)
			note(&morphSizes[i][2], t[2].accessor != nil, 12)
		}
	}
	total := 24 + sizes[0] + sizes[1] + sizes[2] + sizes[3] + sizes[4]
	for _, s := range morphSizes {
		total += s[0] + s[1] + s[2]
	}
	return total
}

// maxInfluenceSets is how many of JOINTS_n are looked at.
const maxInfluenceSets = 16

// planGroup returns a primitive's vertices, and a key that is the same for primitives which can share them.
func (r *reader) planGroup(primitive value) (*group, string) {
	g, key := &group{}, []byte{}
	read := func(ref value, shapes ...string) attribute {
		if !ref.exists() {
			key = le.AppendUint32(key, 0)
			return attribute{}
		}
		a := r.accessor(ref, shapes...)
		if g.position.accessor != nil && a.count != g.position.count {
			ref.fail("%s has %d elements, but POSITION has %d", a.at.path(), a.count, g.position.count)
		}
		key = le.AppendUint32(key, uint32(a.at.at))
		return attribute{a, ref}
	}
	attributes := primitive.field("attributes")
	g.position = read(attributes.field("POSITION"), "VEC3")
	if g.normal = read(attributes.field("NORMAL"), "VEC3"); g.normal.accessor != nil {
		g.tangent = read(attributes.field("TANGENT"), "VEC4")
	}
	g.color = read(attributes.field("COLOR_0"), "VEC3", "VEC4")
	m, _ := r.material(primitive.field("material"))
	for i, set := range m.uvSets {
		g.uvs[i] = read(attributes.field(fmt.Sprint("TEXCOORD_", set)), "VEC2")
	}
	if g.needsTangents = m.MapImage[normalMap] != model.None; g.needsTangents {
		g.secondUV = m.Material.Material.NormalMap.SecondUV
	}
	for set := range maxInfluenceSets {
		joints, weights := attributes.field(fmt.Sprint("JOINTS_", set)), attributes.field(fmt.Sprint("WEIGHTS_", set))
		if !joints.exists() && !weights.exists() {
			break
		}
		g.influences = append(g.influences, [2]attribute{read(joints.required(), "VEC4"), read(weights.required(), "VEC4")})
	}
	targets := primitive.field("targets")
	r.spend(targets, targets.length(), entryBytes)
	for _, t := range targets.items() {
		g.targets = append(g.targets, [3]attribute{
			read(t.field("POSITION"), "VEC3"), read(t.field("NORMAL"), "VEC3"), read(t.field("TANGENT"), "VEC3"),
		})
		if t.field("TEXCOORD_0").exists() || t.field("COLOR_0").exists() {
			r.warn(t, "texture coordinates and colours are not morphed")
		}
	}
	return g, fmt.Sprint(len(g.influences), g.needsTangents, g.secondUV, string(key))
}
