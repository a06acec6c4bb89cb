package kodiak

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/assets"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
	"github.com/kodiak3d/kodiak/internal/store"
)

// culler fills the Scene Queue's inactive list with what the cameras see.
type culler struct {
	cameras []*Camera // scratch
	views   []view    // one for each of the frame's cameras
	warned  bool      // of too many cameras

	frame  *scenequeue.Frame
	assets *assets.Manager
	spaces []store.Space
}

// view is what culling needs of a camera.
type view struct {
	planes [6]geom.Plane
	hide   LayerMask
}

func (c *culler) fill(w *World, f *scenequeue.Frame) {
	c.frame, c.assets = f, w.app().assets
	c.gatherCameras(w)
	gatherLights(w, f)
	if pool := poolOf[MeshRenderer](w); pool != nil && len(c.views) > 0 {
		c.spaces = w.inner().Spaces()
		for _, page := range pool.Pages() {
			if page != nil {
				c.cullPage(page)
			}
		}
	}
}

var standInEye = geom.V3(2, 1.6, 3)

func (c *culler) gatherCameras(w *World) {
	c.views = c.views[:0]
	for camera := range All[Camera](w) {
		c.cameras = append(c.cameras, camera)
	}
	if len(c.cameras) == 0 {
		var standIn Camera
		c.addView(&standIn, standIn.lensAt(standInEye, geom.LookRotation(standInEye.Neg(), geom.Up()), w.Window().Size()))
	}
	slices.SortStableFunc(c.cameras, func(a, b *Camera) int { return cmp.Compare(a.Order, b.Order) })
	for _, camera := range c.cameras {
		if len(c.views) < scenequeue.MaxCameras {
			c.addView(camera, camera.lens())
		} else if !c.warned {
			c.warned = true
			w.Log().Warn(fmt.Sprintf("only %d cameras can draw at once; %q does not", scenequeue.MaxCameras, camera.Object()))
		}
	}
	clear(c.cameras)
	c.cameras = c.cameras[:0]
}

func (c *culler) addView(camera *Camera, l lens) {
	if l.sees() {
		c.views = append(c.views, view{l.frustum(), camera.Hide})
		c.frame.Cameras = append(c.frame.Cameras, camera.forFrame(&l))
	}
}

// seenBy returns a bit for each camera that may see a sphere on a layer. None sees one with a NaN in it.
func (c *culler) seenBy(center geom.Vec3, radius float32, layer uint8) (cameras uint32) {
next:
	for i := range c.views {
		v := &c.views[i]
		for p := range v.planes {
			if inside := v.planes[p].Distance(center) >= -radius; !inside {
				continue next
			}
		}
		cameras |= uint32(^v.hide>>(layer%32)&1) << (i % 32)
	}
	return cameras
}

// cullPage is the engine's hottest loop. It tests a sphere around each object's origin, which needs no matrix, so
// that what is out of view costs one cache line of its transform and one of its renderer.
func (c *culler) cullPage(page *store.Page) {
	renderers := store.Components[MeshRenderer](page)
	for word, left := range page.Enabled() {
		for ; left != 0; left &= left - 1 {
			i := uint32(word*64 + bits.TrailingZeros64(left))
			r := &renderers[i]
			n := page.Node(i, r.base())
			mesh := assets.EntryOf(r.Mesh)
			if mesh == nil {
				continue
			}
			if !mesh.Usable(c.assets) {
				c.missed(r, mesh)
				continue
			}
			origin, stretch := n.Position, n.Stretch()
			if parent := n.ParentSpace(); parent != 0 {
				space := &c.spaces[parent]
				origin, stretch = space.Point(origin), stretch*space.Stretch
			}
			if cameras := c.seenBy(origin, mesh.Reach*stretch, n.Layer); cameras != 0 {
				c.add(r, n, mesh, stretch, cameras)
			}
		}
	}
}

// add makes an item for each part of a mesh that can be seen.
func (c *culler) add(r *MeshRenderer, n *store.Node, mesh *assets.Entry, stretch float32, cameras uint32) {
	f := c.frame
	for p := range mesh.Parts {
		part := &mesh.Parts[p]
		material := c.material(r, part, p)
		if !material.Usable(c.assets) {
			c.missed(r, material)
			continue
		}

		count := len(f.Items)
		if count == cap(f.Items) || count == cap(f.Instances) {
			f.Items, f.Instances = slices.Grow(f.Items, count/2+1), slices.Grow(f.Instances, count/2+1)
		}
		item, instance := &f.Items[:count+1][count], &f.Instances[:count+1][count]
		item.Flags = c.place(instance, r, n)

		m, local := &instance.World, &part.Bounds.Center
		x := m[0]*local.X + m[1]*local.Y + m[2]*local.Z + m[3]
		y := m[4]*local.X + m[5]*local.Y + m[6]*local.Z + m[7]
		z := m[8]*local.X + m[9]*local.Y + m[10]*local.Z + m[11]
		item.Center, item.Cameras = geom.V3(x, y, z), cameras
		if part.Bounds.Radius < 0.9*mesh.Reach { // its own sphere is clearly the smaller
			item.Cameras = c.seenBy(item.Center, part.Bounds.Radius*stretch, n.Layer)
		}
		// A NaN or an infinity anywhere in the matrix has made its way into the centre.
		if finite := (x+y+z)*0 == 0; finite && item.Cameras != 0 && instance.Tint.A > 0 {
			item.Mesh, item.Material, item.Part = mesh.ID, material.ID, uint32(p)
			f.Items, f.Instances = f.Items[:count+1], f.Instances[:count+1]
		}
	}
}

func (c *culler) material(r *MeshRenderer, part *assets.Part, index int) *assets.Entry {
	switch {
	case part.Placeholder:
	case index < len(r.Materials) && !r.Materials[index].IsZero():
		return assets.EntryOf(r.Materials[index])
	case !r.Material.IsZero():
		return assets.EntryOf(r.Material)
	}
	return part.Material
}

func (c *culler) place(instance *scenequeue.Instance, r *MeshRenderer, n *store.Node) (flags scenequeue.Flags) {
	n.Matrix(&instance.World)
	mirrored := n.Mirrored()
	if parent := n.ParentSpace(); parent != 0 {
		space := &c.spaces[parent]
		space.Apply(&instance.World)
		mirrored = mirrored != space.Mirrored
	}
	if mirrored {
		flags = scenequeue.Mirrored
	}
	if instance.Tint = r.Tint.Or(geom.White()); instance.Tint.A < 1 {
		flags |= scenequeue.Faded
	}
	return flags
}

func (c *culler) missed(r *MeshRenderer, e *assets.Entry) {
	if !c.assets.Missed(e) {
		panic(fmt.Sprintf("kodiak: the MeshRenderer on %q has a handle from another app; load it from this world's Assets",
			r.Object()))
	}
}
