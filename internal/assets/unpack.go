package assets

import (
	"fmt"
	"slices"

	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
)

// unpack gives the entries of a model file their content: all of them if the file has changed, and otherwise
// those that wait for it.
func (m *Manager) unpack(s *source, f *modelFile, changed bool) {
	if changed && f.lostItsFaces(s) {
		m.rejectAll(s, fmt.Errorf("%s: it has no faces any more, so it seems to be cut short", f.path), true)
		return
	}
	for _, e := range slices.Clone(s.entries) {
		if e.name.inModel() && (changed || e.starved()) {
			m.offerPart(f, e)
		}
	}
	for _, warning := range f.Model.Warnings {
		m.options.Log.Warn(warning, "asset", f.path)
	}
}

// lostItsFaces reports whether a file that had triangles has none now. An OBJ that is cut off before its faces
// is still a valid one.
func (f *modelFile) lostItsFaces(s *source) bool {
	had := func(e *Entry) bool {
		return e.name.kind == Mesh && e.sound() && (*gfx.Mesh)(e.newest().data).TriangleCount() > 0
	}
	has := func(m model.Mesh) bool { return m.Mesh.TriangleCount() > 0 }
	return slices.ContainsFunc(s.entries, had) && !slices.ContainsFunc(f.Meshes, has)
}

func (m *Manager) offerPart(f *modelFile, e *Entry) {
	if f.offered[e] {
		return
	}
	f.offered[e] = true
	m.stop(&e.job)
	if e.name.kind == Model {
		m.offerModel(f, e)
		return
	}
	if e.name.kind == Mesh && e.name.part == "" {
		m.offerWhole(f, e)
		return
	}
	switch i, err := f.find(e.name); {
	case err != nil:
		m.reject(e, err)
	case e.name.kind == Mesh:
		m.offerMesh(f, e, &f.Meshes[i], f.shapes[i])
	case e.name.kind == Material:
		m.offerMaterial(f, e, &f.Materials[i])
	case f.Images[i].Path != "":
		m.reject(e, fmt.Errorf("%v: that picture is a file of its own; load %q", e.name, f.Images[i].Path))
	default:
		image := f.Images[i]
		m.decode(e, f.path+": "+image.Name, func() ([]byte, error) { return image.Data, nil })
	}
}

// part returns the entry of another part of f, which the entry user needs. A part that is still loaded is shared.
func (m *Manager) part(f *modelFile, user *Entry, n name) *Entry {
	n.path = f.path
	e := m.entry(n)
	if m.awaken(e, user.age) {
		m.join(e)
	}
	if e.starved() {
		delete(f.offered, e)
		m.offerPart(f, e)
	}
	return e
}

func (m *Manager) offerModel(f *modelFile, e *Entry) {
	if e.name.part != "" {
		m.reject(e, fmt.Errorf("%v: a model is a whole file; leave out the #%s", e.name, e.name.part))
		return
	}
	data := f.Model
	data.Nodes = slices.Clone(data.Nodes)
	for node, mesh := range f.NodeMesh {
		if mesh == model.None {
			continue
		}
		n := name{kind: Mesh}
		if mesh != f.whole {
			n.part = f.parts[Mesh].names[mesh]
		}
		data.Nodes[node].Mesh = HandleTo[gfx.Mesh](m.part(f, e, n))
	}
	c := modelContent(&data)
	c.cache = f.cache
	m.offer(e, c)
}

// offerWhole gives e the whole file as one mesh.
func (m *Manager) offerWhole(f *modelFile, e *Entry) {
	if f.whole != model.None {
		m.offerMesh(f, e, &f.Meshes[f.whole], f.shapes[f.whole])
		return
	}
	m.start(&e.job, e.age, func(j *job) func() {
		merged, err := guard(f.path, func() (*model.Mesh, error) { return f.merge(j.ctx) })
		if err != nil {
			return func() { m.reject(e, err) }
		}
		shape := shapeOf(&merged.Mesh)
		return func() { m.offerMesh(f, e, merged, shape) }
	})
}

func (m *Manager) offerMesh(f *modelFile, e *Entry, read *model.Mesh, shape Drawable) {
	data := read.Mesh
	data.Parts = slices.Clone(data.Parts)
	for i, material := range read.PartMaterial {
		if material != model.None {
			n := name{kind: Material, part: f.parts[Material].names[material]}
			data.Parts[i].Material = HandleTo[gfx.Material](m.part(f, e, n))
		}
	}
	c := meshContent(&data, shape)
	c.cache = f.cache
	m.offer(e, c)
}

func (m *Manager) offerMaterial(f *modelFile, e *Entry, read *model.Material) {
	data := read.Material
	for i, each := range data.Maps() {
		image := read.MapImage[i]
		if image == model.None {
			continue
		}
		n := name{kind: Texture, path: f.Images[image].Path, linear: i != colorMap && i != emissiveMap}
		if n.path != "" {
			each.Texture = HandleTo[gfx.Texture](m.entry(n))
		} else {
			n.part = f.parts[Texture].names[image]
			each.Texture = HandleTo[gfx.Texture](m.part(f, e, n))
		}
	}
	m.offer(e, materialContent(&data))
}
