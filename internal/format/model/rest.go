package model

import "github.com/kodiak3d/kodiak/geom"

// Rest is where a file's nodes and joints stand while no clip plays.
type Rest struct {
	file   *File
	nodes  []geom.Affine
	joints [][]geom.Affine // by skeleton
}

// Rest works out the file's rest pose. It costs nothing for a file with no skeletons.
func (f *File) Rest() Rest {
	r := Rest{file: f}
	if len(f.Model.Skeletons) == 0 {
		return r
	}
	r.nodes = make([]geom.Affine, len(f.Model.Nodes))
	for i := range r.nodes {
		node := &f.Model.Nodes[i]
		if r.nodes[i] = node.Matrix(); node.Parent >= 0 {
			r.nodes[i] = r.nodes[node.Parent].Mul(r.nodes[i])
		}
	}
	for _, skeleton := range f.Model.Skeletons {
		joints := make([]geom.Affine, len(skeleton.Joints))
		for i, node := range skeleton.Joints {
			if joints[i] = geom.IdentityAffine(); len(skeleton.InverseBind) > 0 {
				joints[i] = r.nodes[node].Mul(skeleton.InverseBind[i])
			}
		}
		r.joints = append(r.joints, joints)
	}
	return r
}

// Joints returns for each joint the transform from a node's mesh into the model's space, or nil if it is not skinned.
func (r Rest) Joints(node int) []geom.Affine {
	n, mesh := &r.file.Model.Nodes[node], r.file.NodeMesh[node]
	if mesh == None || n.Skeleton < 0 || n.Skeleton >= len(r.joints) || len(n.Instances) > 0 ||
		len(r.file.Meshes[mesh].Mesh.Joints) == 0 {
		return nil
	}
	return r.joints[n.Skeleton]
}

// MirroredAlone reports whether a node is skinned and mirrored, while its joints do not mirror its mesh.
func (r Rest) MirroredAlone(node int) bool {
	joints := r.Joints(node)
	return len(joints) > 0 && r.nodes[node].Det() < 0 && joints[0].Det() > 0
}
