package kodiak

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/assets"
	"github.com/kodiak3d/kodiak/internal/figure"
	"github.com/kodiak3d/kodiak/internal/pose"
)

// Deformer bends the mesh of the renderer on its object, by morph targets and by a model's skeleton.
// A [ModelInstance] adds one to each node that needs it. Add one by hand to set the morph weights of a lone mesh,
// or to dress a model in a mesh that was skinned to the same joints. A switched off Deformer counts as none.
//
// Renderers with the same mesh and material are one instanced draw, whatever their poses.
type Deformer struct {
	Component

	// Model owns the skeleton that moves the mesh's joints. As in glTF, the joints alone place a skinned mesh: it goes
	// where the model's object goes, whatever the transform of its own. With no Model, or a skeleton of too few
	// joints, the mesh is not skinned.
	Model    Ref[ModelInstance]
	Skeleton int // index into the model's Skeletons

	// Morphs holds the weight of each of the mesh's morph targets. Those that it lacks are at rest. A clip that
	// animates them sets them all, between Update and LateUpdate.
	Morphs []float32
}

// SetMorph sets the weight of a morph target by its name, or by its number as in "2". If there is none such, or the
// mesh has not loaded, the error says so and lists the names.
func (d *Deformer) SetMorph(name string, weight float32) error {
	mesh, hull := d.mesh()
	if hull == nil {
		return fmt.Errorf("kodiak: %q has no loaded mesh with morph targets", d.Object())
	}
	target := slices.IndexFunc(mesh.Morphs, func(m gfx.Morph) bool { return m.Name == name })
	if target < 0 {
		var err error
		if target, err = strconv.Atoi(name); err != nil || target < 0 || target >= len(mesh.Morphs) {
			return fmt.Errorf("kodiak: the mesh of %q has no morph target %q; it has: %s", d.Object(), name, morphNames(mesh))
		}
	}
	for len(d.Morphs) <= target {
		d.Morphs = append(d.Morphs, hull.Rest[len(d.Morphs)])
	}
	d.Morphs[target] = weight
	return nil
}

func morphNames(mesh *gfx.Mesh) string {
	names := make([]string, len(mesh.Morphs))
	for i, morph := range mesh.Morphs {
		if names[i] = morph.Name; morph.Name == "" {
			names[i] = strconv.Itoa(i)
		}
	}
	return strings.Join(names, ", ")
}

// Vertices appends the world position of each vertex of the object's [MeshRenderer], as it would be drawn now.
// It bends the mesh on the CPU, so it suits tools and tests more than every frame.
func (d *Deformer) Vertices(to []geom.Vec3) []geom.Vec3 {
	mesh, hull := d.mesh()
	if mesh == nil {
		return to
	}
	first, matrix := len(to), d.Transform().Matrix()
	switch f, skin := d.skin(hull); {
	case hull == nil:
		to = append(to, mesh.Positions...)
	case !d.Enabled():
		to = hull.Bend(to, mesh, nil, nil)
	case skin == nil:
		to = hull.Bend(to, mesh, d.Morphs, nil)
	default:
		s, joints := &d.World().app().solver, make([]geom.Affine, skin.Len())
		skin.Joints(joints, s.Matrices(f.Rig, s.Locals(f.Rig, &f.Mix, skin.Limit)))
		to, matrix = hull.Bend(to, mesh, d.Morphs, joints), d.Model.Object().Transform().Matrix()
	}
	for i := first; i < len(to); i++ {
		to[i] = matrix.Point(to[i])
	}
	return to
}

// mesh returns what is drawn for the object's renderer, or nil.
func (d *Deformer) mesh() (*gfx.Mesh, *pose.Hull) {
	if r := Get[MeshRenderer](d.Object()); r != nil && !r.Mesh.IsZero() {
		e := assets.EntryOf(r.Mesh)
		return (*gfx.Mesh)(e.Shown()), e.Hull
	}
	return nil, nil
}

// skin returns the skeleton that bends a mesh, or nil.
func (d *Deformer) skin(hull *pose.Hull) (*figure.Figure, *pose.Skin) {
	m := d.Model.Get()
	if m == nil || m.figure.Rig == nil || hull == nil || hull.Joints == 0 {
		return nil, nil
	}
	skins := m.figure.Rig.Skins
	if uint(d.Skeleton) >= uint(len(skins)) || skins[d.Skeleton].Len() < hull.Joints {
		return nil, nil
	}
	return &m.figure, &skins[d.Skeleton]
}
