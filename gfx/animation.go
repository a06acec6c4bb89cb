package gfx

import "github.com/kodiak3d/kodiak/geom"

// Skeleton ties a skinned mesh to a model's nodes.
type Skeleton struct {
	Name   string
	Joints []int // indices into the model's Nodes
	// InverseBind leads, for each joint, from the mesh's space to the joint's. If it is empty, the mesh was modelled
	// in the model's space, around the joints as they stand at rest.
	InverseBind []geom.Affine
}

// Clip is one animation of a model.
type Clip struct {
	Name     string
	Duration float32 // seconds; 0 means up to its last key
	Tracks   []Track
}

// Track animates one property of one node.
type Track struct {
	Node          int // index into the model's Nodes
	Property      Property
	Interpolation Interpolation
	Times         []float32 // seconds, never falling
	// Values holds each key's numbers: 3 for a position or scale, 4 for a rotation, and one for each morph target.
	// With InterpolateCubic a key has three such groups: in-tangent, value and out-tangent.
	Values []float32
}

// Property is what a track changes.
type Property uint8

// The properties of a node that can be animated.
const (
	AnimatePosition Property = iota
	AnimateRotation
	AnimateScale
	AnimateMorphs
)

// Interpolation says how a track gets from one key to the next.
type Interpolation uint8

// The interpolations of glTF.
const (
	InterpolateLinear Interpolation = iota
	InterpolateStep
	InterpolateCubic
)
