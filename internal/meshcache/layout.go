package meshcache

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
)

// version must rise with any change to the layout, and with any change to what the OBJ reader makes of a file.
const version = 3

// outline is a model without the contents of its vertex and index lists. Its images' paths are relative to the model's
// folder.
type outline struct {
	file     model.File
	warnings []warning
	lengths  []int // of each of listsOf(&file)
}

// warning is split so that the path at its start, if it has one, can be relative.
type warning struct{ path, rest string }

func codeManifest(c *codec, m *manifest) {
	list(c, &m.lookups, func(c *codec, l *lookup) { c.strings(&l.from, &l.name, &l.found, &l.failure) })
	list(c, &m.inputs, func(c *codec, in *input) {
		c.strings(&in.path)
		c.flag(&in.missing)
		integer(c, &in.size)
		c.raw(in.sum[:])
		integer(c, &in.stamp.modified)
		integer(c, &in.stamp.changed)
		integer(c, &in.stamp.inode)
	})
}

func codeOutline(c *codec, o *outline) {
	list(c, &o.file.Model.Nodes, codeNode)
	list(c, &o.file.NodeMesh, integer)
	list(c, &o.file.Meshes, codeMesh)
	list(c, &o.file.Materials, codeMaterial)
	list(c, &o.file.Images, func(c *codec, i *model.Image) { c.strings(&i.Name, &i.Path) })
	list(c, &o.warnings, func(c *codec, w *warning) { c.strings(&w.path, &w.rest) })
	list(c, &o.lengths, integer)
}

func codeNode(c *codec, n *gfx.Node) {
	c.strings(&n.Name, &n.Extras)
	integer(c, &n.Parent)
	integer(c, &n.Skeleton)
	c.floats(&n.Position.X, &n.Position.Y, &n.Position.Z, &n.Scale.X, &n.Scale.Y, &n.Scale.Z)
	c.floats(&n.Rotation.X, &n.Rotation.Y, &n.Rotation.Z, &n.Rotation.W)
}

func codeMesh(c *codec, m *model.Mesh) {
	c.strings(&m.Name)
	list(c, &m.PartMaterial, integer)
	list(c, &m.Mesh.Parts, func(c *codec, p *gfx.Part) {
		integer(c, &p.First)
		integer(c, &p.Count)
		choice(c, &p.Topology, gfx.Points)
	})
}

func codeMaterial(c *codec, material *model.Material) {
	m := &material.Material
	c.strings(&m.Name)
	optional(c, &m.Color, codeColor)
	codeColor(c, &m.Emissive)
	c.floats(&m.Metallic)
	optional(c, &m.Roughness, codeFloat)
	optional(c, &m.NormalScale, codeFloat)
	optional(c, &m.OcclusionStrength, codeFloat)
	optional(c, &m.AlphaCutoff, codeFloat)
	choice(c, &m.Alpha, gfx.AlphaBlend)
	c.flag(&m.DoubleSided)
	c.flag(&m.Unlit)
	for i, slot := range m.Maps() {
		integer(c, &material.MapImage[i])
		codeMap(c, slot)
	}
	optional(c, &material.OpacityImage, integer)
	optional(c, &material.RoughnessImage, integer)
	optional(c, &material.MetalImage, integer)
}

func codeMap(c *codec, m *gfx.Map) {
	choice(c, &m.WrapU, gfx.Mirror)
	choice(c, &m.WrapV, gfx.Mirror)
	choice(c, &m.Filter, gfx.Nearest)
	c.flag(&m.NoMipmaps)
	c.flag(&m.SecondUV)
	optional(c, &m.Scale, func(c *codec, v *geom.Vec2) { c.floats(&v.X, &v.Y) })
	c.floats(&m.Rotation, &m.Offset.X, &m.Offset.Y)
}

func codeColor(c *codec, v *geom.Color) { c.floats(&v.R, &v.G, &v.B, &v.A) }

func codeFloat(c *codec, v *float32) { c.floats(v) }
