package gfx

import (
	"iter"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/handle"
)

// Model is the content of a model file: a hierarchy of nodes with what is attached to them, and its animations.
type Model struct {
	Nodes     []Node // every parent comes before its children
	Skeletons []Skeleton
	Clips     []Clip
	Warnings  []string // what the file held that was skipped or repaired
}

// Placements yields each node's index with its transform into the model's space, at rest. A node with Instances is
// yielded once for each of them.
func (m *Model) Placements() iter.Seq2[int, geom.Affine] {
	return func(yield func(int, geom.Affine) bool) {
		matrices := make([]geom.Affine, len(m.Nodes))
		for i := range m.Nodes {
			node := &m.Nodes[i]
			if matrices[i] = node.Matrix(); node.Parent >= 0 {
				matrices[i] = matrices[node.Parent].Mul(matrices[i])
			}
			if len(node.Instances) == 0 && !yield(i, matrices[i]) {
				return
			}
			for _, instance := range node.Instances {
				if !yield(i, matrices[i].Mul(instance.Matrix())) {
					return
				}
			}
		}
	}
}

// Node is one object of a model.
type Node struct {
	Name   string
	Parent int // index into the model's Nodes, or -1
	Pose       // relative to the parent

	Mesh         handle.Handle[Mesh] // zero if there is none
	Skeleton     int                 // index into the model's Skeletons, for a mesh with Joints, or -1
	MorphWeights []float32           // if not empty, takes the place of the mesh's own
	Instances    []Pose              // if not empty, the mesh is drawn at each of these and not at the node itself
	Camera       *Camera
	Light        *Light
	Extras       string // the node's custom properties as JSON, or ""
}

// Pose is a position, a rotation and a scale.
type Pose struct {
	Position geom.Vec3
	Rotation geom.Quat
	Scale    geom.Vec3
}

// Matrix returns p as a transform.
func (p Pose) Matrix() geom.Affine { return geom.TRS(p.Position, p.Rotation, p.Scale) }

// Camera is a model's camera.
type Camera struct {
	Orthographic bool
	FOV          float32 // vertical, in radians, if it has perspective
	Height       float32 // of the view, in metres, if it is orthographic
	Near, Far    float32 // metres; Far is 0 if the file gives none
}

// LightKind is the shape of a light.
type LightKind uint8

// A directional light shines along -Z from infinitely far, a point light all around, and a spot light in a cone
// around -Z.
const (
	DirectionalLight LightKind = iota
	PointLight
	SpotLight
)

// Light is a model's light, in the units of glTF's KHR_lights_punctual.
type Light struct {
	Kind                   LightKind
	Color                  geom.Color
	Intensity              float32 // lux if it is directional, otherwise candela
	Range                  float32 // metres; 0 means unlimited
	InnerAngle, OuterAngle float32 // radians from a spot's axis
}
