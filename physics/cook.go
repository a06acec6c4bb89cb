package physics

import (
	"maps"
	"weak"

	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/collide"
)

// recipe names the collision data of a mesh. It does not keep the mesh.
type recipe struct {
	data   weak.Pointer[gfx.Mesh]
	convex bool
}

// cooked is the collision data of a mesh. Both forms are nil if the mesh has nothing to collide with.
type cooked struct {
	recipe recipe
	hull   *collide.Hull
	mesh   *collide.Mesh

	// The last result of stretched, which the copies of a prefab share.
	stretch       collide.Basis
	stretchedHull *collide.Hull
	stretchedMesh *collide.Stretched
}

// kitchen holds collision data for as long as its meshes are loaded.
type kitchen map[recipe]*cooked

// cook returns the data for a mesh. It takes ready, which may be nil, if that is the right one.
func (k *kitchen) cook(data *gfx.Mesh, convex bool, ready *cooked) *cooked {
	r := recipe{weak.Make(data), convex}
	if known := (*k)[r]; known != nil {
		return known
	}
	if ready == nil || ready.recipe != r {
		if ready = (&cooked{recipe: r}); convex {
			ready.hull = collide.NewHull(data.Positions)
		} else {
			ready.mesh = collide.NewMesh(data.Positions, triangleIndices(data))
		}
	}
	if *k == nil {
		*k = kitchen{}
	}
	(*k)[r] = ready
	return ready
}

func (k kitchen) tidy() {
	maps.DeleteFunc(k, func(r recipe, _ *cooked) bool { return r.data.Value() == nil })
}

func triangleIndices(data *gfx.Mesh) []uint32 {
	all := data.Indices
	if len(all) == 0 {
		all = make([]uint32, len(data.Positions))
		for i := range all {
			all[i] = uint32(i)
		}
	}
	if len(data.Parts) == 0 {
		return all
	}
	indices := make([]uint32, 0, 3*data.TriangleCount())
	for _, part := range data.Parts {
		if part.Topology == gfx.Triangles {
			indices = append(indices, all[part.First:][:part.Count/3*3]...)
		}
	}
	return indices
}

func (c *cooked) stretched(stretch collide.Basis) (*collide.Hull, *collide.Stretched) {
	if stretch != c.stretch {
		if c.stretch = stretch; c.hull != nil {
			c.stretchedHull = c.hull.Stretch(stretch)
		} else if c.mesh != nil {
			c.stretchedMesh = c.mesh.Stretch(stretch)
		}
	}
	return c.stretchedHull, c.stretchedMesh
}
