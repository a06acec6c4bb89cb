package kodiak

import (
	"math/bits"

	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/assets"
	"github.com/kodiak3d/kodiak/internal/store"
	"github.com/kodiak3d/kodiak/opt"
)

// LODRenderer is a [MeshRenderer] with several levels of detail, of which each camera draws the one that suits the
// object's size in its view. The finest that any camera would choose casts the shadow.
//
//	kodiak.LODRenderer{Levels: []kodiak.LOD{{Mesh: tree, MinSize: 0.2}, {Mesh: simpleTree, MinSize: 0.01}}}
type LODRenderer struct {
	Component

	// Levels go from the finest to the coarsest. An object that is too small for all of them is not drawn.
	// Any number of renderers may share one slice.
	Levels []LOD

	// These are as in a MeshRenderer, for every level.
	Material  asset.Handle[gfx.Material]
	Materials []asset.Handle[gfx.Material]
	Tint      opt.Value[geom.Color]
	NoShadow  bool
}

// LOD is one level of detail.
type LOD struct {
	Mesh asset.Handle[gfx.Mesh]
	// MinSize is the least share of the view's height at which this level is drawn. An object's size is the diagonal
	// of the box around its finest level, at the object's distance, so it does not change as the camera turns.
	MinSize float32
}

func (c *culler) cullLODPage(page *store.Page) {
	renderers := store.Components[LODRenderer](page)
	for word, left := range page.Enabled() {
		for ; left != 0; left &= left - 1 {
			i := uint32(word*64 + bits.TrailingZeros64(left))
			if l := &renderers[i]; len(l.Levels) > 0 {
				c.cullLOD(l, page.Node(i, l.base()))
			}
		}
	}
}

func (c *culler) cullLOD(l *LODRenderer, n *store.Node) {
	meshOf := func(level int) *assets.Entry {
		if mesh := assets.EntryOf(l.Levels[level].Mesh); mesh != nil && c.usable(mesh, &l.Component, "LODRenderer") {
			return mesh
		}
		return nil
	}
	finest := meshOf(0)
	if finest == nil {
		return
	}
	origin, stretch := n.Position, n.Stretch()
	if parent := n.ParentSpace(); parent != 0 {
		origin, stretch = c.spaces[parent].Point(origin), stretch*c.spaces[parent].Stretch
	}
	r := MeshRenderer{Component: l.Component, Material: l.Material, Materials: l.Materials, Tint: l.Tint, NoShadow: l.NoShadow}
	radius, undecided := radiusOf(finest.Parts)*stretch, uint32(1<<len(c.views)-1)
	for level := 0; level < len(l.Levels) && undecided != 0; level++ {
		chosen := undecided & c.showAtLeast(origin, radius, l.Levels[level].MinSize, n.Layer)
		if undecided &^= chosen; chosen == 0 {
			continue
		}
		if mesh := meshOf(level); mesh != nil && mesh.Hull != nil {
			c.bend(&r, n, mesh, chosen)
		} else if mesh != nil {
			reach := mesh.Reach * stretch
			if cameras := chosen & c.seenBy(origin, reach, n.Layer); cameras != 0 || c.casts(&r, origin, reach, n.Layer) {
				c.add(&r, n, &mesh.Drawable, stretch, cameras)
			}
		}
		r.NoShadow = true
	}
}

// radiusOf returns that of a sphere around a mesh's parts.
func radiusOf(parts []assets.Part) float32 {
	if len(parts) == 0 {
		return 0
	}
	all := parts[0].Bounds
	for _, p := range parts[1:] {
		offset := p.Bounds.Center.Sub(all.Center)
		if gap := offset.Len(); gap+all.Radius <= p.Bounds.Radius {
			all = p.Bounds
		} else if more := (gap + p.Bounds.Radius - all.Radius) / 2; more > 0 {
			all = geom.Sphere{Center: all.Center.Add(offset.Scale(more / gap)), Radius: all.Radius + more}
		}
	}
	return all.Radius
}

// showAtLeast returns a bit for each camera in whose view a sphere on a layer would cover a share of the height.
func (c *culler) showAtLeast(center geom.Vec3, radius, share float32, layer uint8) (cameras uint32) {
	for i := range c.views {
		v := &c.views[i]
		half := v.lens.half.Y
		if !v.lens.orthographic {
			half *= center.Dist(v.lens.position)
		}
		if radius >= share*half && v.hide>>(layer%32)&1 == 0 {
			cameras |= 1 << i
		}
	}
	return cameras
}
