package kodiak

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"path"
	"strconv"
	"strings"
	"unsafe"

	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/assets"
	"github.com/kodiak3d/kodiak/internal/figure"
	"github.com/kodiak3d/kodiak/internal/pose"
	"github.com/kodiak3d/kodiak/internal/store"
	"github.com/kodiak3d/kodiak/opt"
)

// SpawnModel makes an object, named after the model's file, with a [ModelInstance]. It returns at once.
//
//	tree := w.SpawnModel(asset.Load[gfx.Model](w.Assets(), "tree.glb"))
func (w *World) SpawnModel(model asset.Handle[gfx.Model]) Object {
	name := "model"
	if file := model.Path(); file != "" {
		name = strings.TrimSuffix(path.Base(file), path.Ext(file))
	}
	o := w.Spawn(name)
	Add(o, ModelInstance{Model: model})
	return o
}

// ModelInstance gives its object a model's nodes as children, with their meshes and lights. They appear inside Add
// if the model is ready, and otherwise all together at the end of the frame in which it becomes so.
// The model's cameras are added too, but switched off.
//
// Bones are no objects, unless they carry something in the file or are asked for with [ModelInstance.Bone]. Those
// are children of the instance's own object, and follow the pose. With no animator, that is the rest pose.
//
// When the model is reloaded or replaced, or another is assigned, the objects change to match. Those whose names
// still fit are kept, with whatever the game has added to them. A saved instance loads with its objects as they were
// saved, unless the model's nodes have changed since, which counts as a reload.
type ModelInstance struct {
	Component

	Model asset.Handle[gfx.Model]

	built   asset.Handle[gfx.Model] // the model that nodes were made from, at this version
	version uint32                  `kodiak:"-"` // 0 in one that has just been loaded from a scene
	outline uint32                  // of the model, which tells another run whether that is still the same
	nodes   []modelNode
	figure  figure.Figure
}

// modelNode is an object that was made for a model, with the components that were.
type modelNode struct {
	key      nodeKey
	index    int // among the model's nodes, or -1 for one of a node's instances
	object   Object
	renderer Ref[MeshRenderer]
	deformer Ref[Deformer]
	light    Ref[Light]
	camera   Ref[Camera]
}

// nodeKey finds a node again in another version of its model.
type nodeKey struct {
	parent Object
	name   string
	twin   int // how many of its earlier siblings have the same name
}

// Built reports whether the model's objects are there. For a model that failed, they are its placeholder.
func (m *ModelInstance) Built() bool { return m.version != 0 && m.built == m.Model }

// Awake builds a model that is ready.
func (m *ModelInstance) Awake() {
	if m.outdated() {
		m.build()
	}
}

func (m *ModelInstance) outdated() bool {
	if e := assets.EntryOf(m.Model); e != nil {
		return e.Version != m.version || m.built != m.Model
	}
	return !m.built.IsZero()
}

func (a *App) buildModels() {
	pool := poolOf[ModelInstance](a.World())
	if pool == nil {
		return
	}
	pool.EachUsed(func(component unsafe.Pointer, r store.Ref) {
		if (*ModelInstance)(component).outdated() {
			a.models = append(a.models, Ref[ModelInstance]{ref: r})
		}
	})
	for _, r := range a.models {
		if r.Alive() {
			r.Get().build()
		}
	}
	clear(a.models)
	a.models = a.models[:0]
}

func (m *ModelInstance) build() {
	model, version := &gfx.Model{}, uint32(0)
	if e := assets.EntryOf(m.Model); e != nil {
		if model, version = (*gfx.Model)(e.Shown()), e.Version; model == nil {
			m.World().app().assets.Missed(e)
			return
		}
	}
	outline := outlineOf(model, m.Model.Path())
	if m.version == 0 && m.built == m.Model && (m.outline == outline || m.Model.Path() == "") {
		m.version = version // it was saved with this very model
		m.rebind(len(model.Skeletons) > 0)
		return
	}
	previous := m.nodes
	b := modelBuilder{old: make(map[nodeKey]modelNode, len(previous)), twins: map[nodeKey]int{}}
	b.model, b.skeletons = RefOf(m), len(model.Skeletons)
	for _, node := range previous {
		b.old[node.key] = node
	}
	objects := make([]Object, len(model.Nodes))
	for i, role := range pose.Roles(model) {
		parent := m.Object()
		if node := &model.Nodes[i]; node.Parent >= 0 && role == pose.Plain {
			parent = objects[node.Parent]
		}
		if role != pose.Bone {
			objects[i] = b.place(parent, &model.Nodes[i], i)
		}
	}
	m.built, m.version, m.outline, m.nodes = m.Model, version, outline, b.nodes
	for _, node := range previous {
		if _, unused := b.old[node.key]; unused {
			node.object.Destroy()
		}
	}
	m.rebind(len(model.Skeletons) > 0)
}

// outlineOf returns a hash of all that building takes from a model, wherever its file lies.
func outlineOf(model *gfx.Model, file string) (sum uint32) {
	var data []byte
	roles := pose.Roles(model)
	numbers := func(values ...float32) {
		for _, v := range values {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
		}
	}
	place := func(p gfx.Pose) {
		numbers(p.Position.X, p.Position.Y, p.Position.Z, p.Scale.X, p.Scale.Y, p.Scale.Z)
		numbers(p.Rotation.X, p.Rotation.Y, p.Rotation.Z, p.Rotation.W)
	}
	for i := range model.Nodes {
		node := &model.Nodes[i]
		data = strconv.AppendInt(append(data[:0], node.Name...), int64(node.Parent), 10)
		data = append(strconv.AppendBool(data, node.Mesh.IsZero()), strings.TrimPrefix(node.Mesh.Path(), file)...)
		place(node.Pose)
		numbers(float32(node.Skeleton), float32(roles[i]))
		numbers(node.MorphWeights...)
		for _, instance := range node.Instances {
			place(instance)
		}
		if l := node.Light; l != nil {
			numbers(float32(l.Kind), l.Color.R, l.Color.G, l.Color.B, l.Intensity, l.Range, l.InnerAngle, l.OuterAngle)
		}
		if c := node.Camera; c != nil {
			numbers(c.FOV, c.Height, c.Near, c.Far)
		}
		sum = crc32.Update(sum, crc32.IEEETable, data)
	}
	return sum
}

type modelBuilder struct {
	old   map[nodeKey]modelNode // what has not been matched yet
	twins map[nodeKey]int
	nodes []modelNode

	model     Ref[ModelInstance]
	skeletons int
}

func (b *modelBuilder) place(parent Object, node *gfx.Node, index int) Object {
	key := nodeKey{parent: parent, name: node.Name}
	b.twins[key]++
	key.twin = b.twins[key] - 1
	made, known := b.old[key]
	delete(b.old, key)
	if !known && parent.Alive() {
		made = modelNode{key: key, object: parent.Spawn(node.Name)}
		made.object.SetLayer(parent.Layer())
	}
	if made.index = index; made.object.Alive() { // what the game has destroyed stays so
		made.fill(node)
		b.deform(&made, node)
	}
	b.nodes = append(b.nodes, made)
	for i, at := range node.Instances {
		b.place(made.object, &gfx.Node{
			Name: node.Name + " " + strconv.Itoa(i), Pose: at, Mesh: node.Mesh, Skeleton: -1, MorphWeights: node.MorphWeights,
		}, -1)
	}
	return made.object
}

// deform gives a node whose mesh can bend its Deformer. Weights that the game has set stay, unless the node has some.
func (b *modelBuilder) deform(n *modelNode, node *gfx.Node) {
	mesh := assets.EntryOf(node.Mesh)
	d, _ := keep(n.object, &n.deformer, mesh != nil && mesh.Hull != nil && len(node.Instances) == 0)
	if d == nil {
		return
	}
	if d.Model, d.Skeleton = (Ref[ModelInstance]{}), 0; node.Skeleton >= 0 && node.Skeleton < b.skeletons {
		d.Model, d.Skeleton = b.model, node.Skeleton
	}
	if len(node.MorphWeights) > 0 {
		d.Morphs = append(d.Morphs[:0], node.MorphWeights...)
	}
}

func (n *modelNode) fill(node *gfx.Node) {
	t := n.object.Transform()
	t.SetLocalPosition(node.Position)
	t.SetLocalRotation(node.Rotation)
	t.SetLocalScale(node.Scale)
	if r, _ := keep(n.object, &n.renderer, !node.Mesh.IsZero() && len(node.Instances) == 0); r != nil {
		r.Mesh = node.Mesh
	}
	if l, _ := keep(n.object, &n.light, node.Light != nil); l != nil {
		from := node.Light
		l.Kind, l.Color, l.Intensity, l.Range = from.Kind, opt.Of(from.Color), opt.Of(from.Intensity), from.Range
		l.InnerAngle, l.OuterAngle = from.InnerAngle, opt.Of(from.OuterAngle)
	}
	if c, added := keep(n.object, &n.camera, node.Camera != nil); c != nil {
		from := node.Camera
		c.Orthographic, c.FOV, c.Height, c.Near, c.Far = from.Orthographic, from.FOV, from.Height, from.Near, from.Far
		if from.Far == 0 {
			c.Far = 1e9
		}
		if added {
			c.SetEnabled(false)
		}
	}
}

// keep adds or removes a component so that it is there if it is wanted, and returns it or nil.
func keep[T any, P Pointer[T]](o Object, r *Ref[T], wanted bool) (c *T, added bool) {
	if !wanted {
		r.ref.Remove()
		*r = Ref[T]{}
	} else if added = *r == (Ref[T]{}); added {
		var zero T
		*r = Add[T, P](o, zero)
	}
	return r.Get(), added
}
