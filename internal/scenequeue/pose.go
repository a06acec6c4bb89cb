package scenequeue

// MaxJoints is the most joints in one frame, which fits the smallest storage buffer that a device may have.
const MaxJoints = 1 << 21

// Pose is all that an item says of how it is bent: two places in its frame's lists, as the shaders read them.
type Pose struct {
	Skeleton uint32 // where its Joints start, or NoSkeleton; the meshes of one character share them
	Morphs   uint32 // where its Morphs start
}

// Morph is the weight of one of a mesh's morph targets. An item's run of them ends with the Target NoMorph.
type Morph struct {
	Target uint32
	Weight float32
}

// These stand for none.
const (
	NoSkeleton = ^uint32(0)
	NoMorph    = ^uint32(0)
)
