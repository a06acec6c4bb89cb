package kodiak

import (
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/opt"
)

// MeshRenderer draws a mesh at its object's transform. Its fields may be assigned at any time.
//
// All renderers with the same mesh and material are drawn together in one instanced draw, whatever their tints.
// Nothing is drawn while the mesh or a material is loading.
type MeshRenderer struct {
	Component

	Mesh asset.Handle[gfx.Mesh]
	// Material, if it is not zero, takes the place of the materials of all the mesh's parts.
	Material asset.Handle[gfx.Material]
	// Materials[i], if it is there and not zero, takes the place of any other material for part i.
	Materials []asset.Handle[gfx.Material]
	// Tint multiplies the material's colour. An opacity below 1 fades the mesh, which is then sorted and blended.
	Tint opt.Value[geom.Color]
	// NoShadow lets light through. So does whatever is less than half opaque, by its tint or by a blended material.
	NoShadow bool
}
