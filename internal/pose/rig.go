// Package pose samples and blends clips, and turns the result into the matrices that bend a mesh. It knows no World.
//
// No pose is kept from frame to frame. A character has only a [Mix], which says what plays, and whoever needs bones
// solves as many as that takes in scratch memory. So a character that nobody looks at costs nothing.
package pose

import (
	"strings"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

// None is the slot of nothing.
const None = -1

// Local is a node's place relative to its parent, padded to three vector registers. While clips are being mixed the
// rotation need not have length 1.
type Local struct {
	Rotation geom.Quat
	Position geom.Vec3
	_        float32
	Scale    geom.Vec3
	_        float32
}

// Rig is a model made ready for posing. Its nodes lie in slots, parents first, and ordered so that a short run from
// slot 0 is enough for what is asked most: first the nodes that objects follow, then the other bones, then the rest.
//
// Solving only reads a rig, and may go on in parallel. Its other methods belong to one goroutine.
type Rig struct {
	Model *gfx.Model
	Roles []Role // by node
	Skins []Skin // by skeleton

	slots   []int32 // by node
	nodes   []int32 // by slot, as are the rest
	parents []int32
	rest    []Local
	// travel and swell are the longest position and the largest scale that any clip met so far gives a node.
	travel, swell []float32

	named map[string]int32
	clips map[*gfx.Clip]*Clip
}

// Role says what stands for a node in a world.
type Role uint8

const (
	// Plain is a node that is an object below its parent's.
	Plain Role = iota
	// Bone is a joint, or an empty node below one. It is no object.
	Bone
	// Carrier is a bone that has something on it, and so is an object that follows the pose.
	Carrier
)

// Roles returns the role of each node of a model that has passed [Check].
func Roles(m *gfx.Model) []Role {
	roles := make([]Role, len(m.Nodes))
	for _, skeleton := range m.Skeletons {
		for _, joint := range skeleton.Joints {
			roles[joint] = Bone
		}
	}
	for i := range m.Nodes {
		n := &m.Nodes[i]
		empty := n.Mesh.IsZero() && n.Camera == nil && n.Light == nil && n.Extras == ""
		switch {
		case roles[i] == Bone && !empty:
			roles[i] = Carrier
		case roles[i] == Bone || n.Parent < 0 || roles[n.Parent] == Plain:
		case empty:
			roles[i] = Bone
		default:
			roles[n.Parent] = Carrier
		}
	}
	return roles
}

// NewRig returns the rig of a model that has passed [Check].
func NewRig(m *gfx.Model) *Rig {
	r := &Rig{
		Model: m, Roles: Roles(m), slots: make([]int32, len(m.Nodes)),
		named: map[string]int32{}, clips: map[*gfx.Clip]*Clip{},
	}
	urgency := r.urgencies()
	for level := 2; level >= 0; level-- {
		for node := range m.Nodes {
			if urgency[node] == level {
				r.addSlot(node)
			}
		}
	}
	for _, form := range [...]func(string) string{withoutSpace, func(name string) string { return name }} {
		for node := len(m.Nodes) - 1; node >= 0; node-- { // the first of a name wins, and a bone over a mesh
			name := form(m.Nodes[node].Name)
			if other, taken := r.named[name]; name != "" && (!taken || r.Roles[node] != Plain || !r.IsBone(int(other))) {
				r.named[name] = r.slots[node]
			}
		}
	}
	r.makeSkins()
	return r
}

// urgencies returns for each node 2 if objects follow it, 1 if only a skin does, and else 0.
func (r *Rig) urgencies() []int {
	urgency := make([]int, len(r.Roles))
	for _, clip := range r.Model.Clips {
		for _, track := range clip.Tracks {
			if r.Roles[track.Node] == Plain && track.Property != gfx.AnimateMorphs {
				urgency[track.Node] = 2
			}
		}
	}
	for node := len(urgency) - 1; node >= 0; node-- {
		urgency[node] = max(urgency[node], [...]int{Bone: 1, Carrier: 2}[r.Roles[node]])
		if parent := r.Model.Nodes[node].Parent; parent >= 0 {
			urgency[parent] = max(urgency[parent], urgency[node])
		}
	}
	return urgency
}

func (r *Rig) addSlot(node int) {
	n, parent := &r.Model.Nodes[node], int32(None)
	if n.Parent >= 0 {
		parent = r.slots[n.Parent]
	}
	r.slots[node], r.nodes, r.parents = int32(len(r.nodes)), append(r.nodes, int32(node)), append(r.parents, parent)
	r.rest = append(r.rest, Local{Rotation: n.Rotation.Normalize(), Position: n.Position, Scale: n.Scale})
	r.travel, r.swell = append(r.travel, n.Position.Len()), append(r.swell, largest(n.Scale))
}

func largest(v geom.Vec3) float32 { return max(geom.Abs(v.X), geom.Abs(v.Y), geom.Abs(v.Z)) }

// withoutSpace drops a name space such as "mixamorig:", which differs between files with the same skeleton.
func withoutSpace(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }

// Len returns the number of slots.
func (r *Rig) Len() int { return len(r.nodes) }

// Slot returns the slot of one of the model's nodes.
func (r *Rig) Slot(node int) int { return int(r.slots[node]) }

// Node returns the model's node in a slot.
func (r *Rig) Node(slot int) *gfx.Node { return &r.Model.Nodes[r.nodes[slot]] }

// IsBone reports whether a slot holds a Bone or a Carrier.
func (r *Rig) IsBone(slot int) bool { return r.Roles[r.nodes[slot]] != Plain }

// Find returns the slot of the node with a name, or None.
func (r *Rig) Find(name string) int {
	slot, ok := r.named[name]
	if !ok {
		if slot, ok = r.named[withoutSpace(name)]; !ok {
			return None
		}
	}
	return int(slot)
}

// BoneNames returns the names of the bones, or of all nodes if there are no bones.
func (r *Rig) BoneNames() (names []string) {
	for node, role := range r.Roles {
		if name := r.Model.Nodes[node].Name; name != "" && (role != Plain || len(r.Skins) == 0) {
			names = append(names, name)
		}
	}
	return names
}

// Mask says for each slot whether a layer may move it. A nil Mask lets it move all.
type Mask []bool

// Mask returns the mask of some slots with all that lies below them.
func (r *Rig) Mask(tops []int) Mask {
	mask := make(Mask, r.Len())
	for _, slot := range tops {
		mask[slot] = true
	}
	for slot, parent := range r.parents {
		mask[slot] = mask[slot] || parent != None && mask[parent]
	}
	return mask
}

func (m Mask) has(slot int) bool { return m == nil || m[slot] }
