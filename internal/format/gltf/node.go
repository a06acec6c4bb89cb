package gltf

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
	"github.com/kodiak3d/kodiak/internal/format/text"
)

var restPose = gfx.Pose{Rotation: geom.Identity(), Scale: geom.Splat(1)}

func (r *reader) buildNodes(s *scene, instances map[int]*instancing) {
	cameras := newTable(r, r.root.field("cameras"), r.readCamera)
	lights := newTable(r, r.root.extension(extLights).field("lights"), r.readLight)
	out := &r.out.Model
	for _, k := range s.keptSkins {
		out.Skeletons = append(out.Skeletons, r.buildSkeleton(s, k))
	}
	out.Nodes = make([]gfx.Node, len(s.order))
	for i, n := range s.order {
		must(r.ctx.Err())
		v, node, mesh := s.nodes[n], &out.Nodes[i], model.None
		*node = gfx.Node{Name: v.field("name").string(""), Parent: model.None, Pose: r.readPose(v), Skeleton: model.None}
		if node.Name == "" {
			node.Name = fmt.Sprint("node", n)
		}
		if s.parent[n] != model.None {
			node.Parent = s.output[s.parent[n]]
		}
		if s.shown[n] {
			mesh = r.attachMesh(s, n, node, instances[n])
			node.Camera = copyOf(&cameras, v.field("camera"))
			node.Light = copyOf(&lights, v.extension(extLights).field("light"))
			node.Extras = compact(v.field("extras"))
		}
		r.out.NodeMesh = append(r.out.NodeMesh, mesh)
	}
	if len(s.nodes) == 0 && len(r.out.Meshes) > 0 {
		r.warn(s.list, "the file has none, so each mesh is given a node at the origin")
		for i, m := range r.out.Meshes {
			name := cmp.Or(m.Name, fmt.Sprint("node", i))
			out.Nodes = append(out.Nodes, gfx.Node{Name: name, Parent: model.None, Pose: restPose, Skeleton: model.None})
			r.out.NodeMesh = append(r.out.NodeMesh, i)
		}
	}
}

// attachMesh fills in what a node does with its mesh, and returns the index of that in the result.
func (r *reader) attachMesh(s *scene, n int, node *gfx.Node, instances *instancing) int {
	v, plan := s.nodes[n], s.meshes[n]
	if plan == nil || plan.index == model.None || instances != nil && instances.count == 0 {
		return model.None
	}
	node.MorphWeights = r.morphWeights(v.field("weights"), plan.morphs)
	if instances != nil {
		node.Instances = instances.poses()
	}
	if ref := v.field("skin"); ref.exists() {
		switch k := s.skins.get(ref); {
		case plan.joints == 0:
			r.warn(ref, "the node's mesh has no JOINTS_0, so its skin is ignored")
		case plan.joints > len(k.joints):
			ref.fail("the joint index %d in %s is out of range: %s has %d joints",
				plan.joints-1, plan.at.path(), k.at.path(), len(k.joints))
		default:
			node.Skeleton = k.index
		}
	}
	return plan.index
}

func (r *reader) readPose(node value) gfx.Pose {
	at, identity := node.field("matrix"), geom.IdentityMat4()
	matrix := geom.Mat4(at.floats(identity[:]...)).Affine()
	if matrix == geom.IdentityAffine() {
		return gfx.Pose{
			Position: as[geom.Vec3](node.field("translation").floats(0, 0, 0))[0],
			Rotation: unitQuat(as[geom.Quat](node.field("rotation").floats(0, 0, 0, 1))[0]),
			Scale:    as[geom.Vec3](node.field("scale").floats(1, 1, 1))[0],
		}
	}
	var p gfx.Pose
	p.Position, p.Rotation, p.Scale = matrix.Decompose()
	if p.Rotation = unitQuat(p.Rotation); !p.Scale.Finite() {
		at.fail("its scale is too large")
	}
	x, y, z := matrix.Axes()
	x, y, z = direction(x), direction(y), direction(z)
	if max(geom.Abs(x.Dot(y)), geom.Abs(y.Dot(z)), geom.Abs(z.Dot(x))) > 0.01 {
		r.warn(at, "the matrix shears, which glTF does not allow; the shear is dropped")
	}
	return p
}

// unitQuat returns q at length 1 however small or large it is, or no rotation if it has no length.
func unitQuat(q geom.Quat) geom.Quat {
	x, y, z, w := float64(q.X), float64(q.Y), float64(q.Z), float64(q.W)
	if length := math.Sqrt(x*x + y*y + z*z + w*w); length > 0 && length <= math.MaxFloat64 {
		return geom.Quat{X: float32(x / length), Y: float32(y / length), Z: float32(z / length), W: float32(w / length)}
	}
	return geom.Identity()
}

// compact returns v as JSON in UTF-8 with no spaces, or "" if it is lacking.
func compact(v value) string {
	if !v.exists() {
		return ""
	}
	var b bytes.Buffer
	must(json.Compact(&b, v.raw()))
	return text.Name(b.Bytes())
}

// copyOf returns a copy of what ref refers to, or nil.
func copyOf[T any](t *table[*T], ref value) *T {
	if !ref.exists() || t.get(ref) == nil {
		return nil
	}
	own := *t.get(ref)
	return &own
}
