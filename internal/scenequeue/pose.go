package scenequeue

// MaxJoints is the most joints in one frame, which fits the smallest storage buffer that a device may have.
const MaxJoints = 1 << 21

// Pose is all that an item says of how it is bent: places in its frame's lists, laid out as the shaders read them.
type Pose struct {
	Skeleton             uint32 // where its Joints start, or NoSkeleton; the meshes of one character share them
	FirstMorph, EndMorph uint32 // its range of Morphs
	_                    uint32
}

// NoSkeleton stands for none.
const NoSkeleton = ^uint32(0)

// Morph is the weight of one of a mesh's morph targets.
type Morph struct {
	Target uint32
	Weight float32
}
