package kodiak

import (
	"fmt"
	"strings"

	"github.com/kodiak3d/kodiak/internal/assets"
	"github.com/kodiak3d/kodiak/internal/figure"
	"github.com/kodiak3d/kodiak/internal/pose"
	"github.com/kodiak3d/kodiak/internal/store"
)

// Bone returns an object that is kept where the named bone is, to be read, or to be the parent of what the bone
// carries. It is made on first use, even while the model is loading, and is up to date from LateUpdate on.
// For a name that the model lacks it stays at the model's origin, and the log lists the names that there are.
//
//	torch.Transform().SetParent(model.Bone("hand.r").Transform(), kodiak.KeepLocal)
func (m *ModelInstance) Bone(name string) Object {
	f := &m.figure
	for _, asked := range f.Asked {
		if asked.Name == name && asked.Object.Alive() {
			return Object(asked.Object)
		}
	}
	bone := figure.Follower{Name: name, Slot: pose.None}
	if m.posed() != nil {
		if bone.Slot = f.Rig.Find(name); f.Object(bone.Slot).Alive() && !f.Rig.IsBone(bone.Slot) {
			return Object(f.Object(bone.Slot))
		}
	}
	// It is not the object that carries the file's props, which a reload may take away, nor does it hide that from Find.
	o := m.Object().Spawn(name + " (bone)")
	o.SetLayer(m.Object().Layer())
	bone.Object = o.inner()
	if f.Asked = append(f.Asked, bone); f.Rig != nil {
		m.placeBones(f.Asked[len(f.Asked)-1:])
	}
	return o
}

// posed returns the instance's figure, or nil if it is not built. A model with no skeleton gets its rig only here.
func (m *ModelInstance) posed() *figure.Figure {
	if m.figure.Rig == nil {
		e := assets.EntryOf(m.built)
		if e == nil || m.version != e.Version || e.Rig() == nil {
			return nil
		}
		objects := make([]store.Object, len(e.Rig().Model.Nodes))
		for _, node := range m.nodes {
			if node.index >= 0 && node.index < len(objects) {
				objects[node.index] = node.object.inner()
			}
		}
		m.figure.Bind(e.Rig(), objects)
		m.placeBones(m.figure.Asked)
	}
	return &m.figure
}

// placeBones moves the objects that follow bones, and warns of those among fresh that found none.
func (m *ModelInstance) placeBones(fresh []figure.Follower) {
	f := &m.figure
	f.Place(&m.World().app().solver)
	f.Placed()
	for _, bone := range fresh {
		if bone.Slot == pose.None && m.built.Ready() {
			m.World().Log().Warn(fmt.Sprintf("the model of %q has no bone %q; it has: %s",
				m.Object(), bone.Name, strings.Join(f.Rig.BoneNames(), ", ")))
		}
	}
}

// rebind follows a build.
func (m *ModelInstance) rebind(skinned bool) {
	if m.figure.Bind(nil, nil); skinned || len(m.figure.Asked) > 0 {
		m.posed()
	}
	if follow := m.World().app().followModel; follow != nil {
		follow(m)
	}
}

// Figure is how package anim reaches a model's pose. It returns nil until the model is built.
func (host) Figure(m *ModelInstance) *figure.Figure { return m.posed() }

// FollowModels has follow called each time that a model has been built, so that it is never drawn unposed.
func (h host) FollowModels(follow func(*ModelInstance)) { h.followModel = follow }
