package main

import (
	"iter"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

// measure returns the triangles of all the world's meshes, each instance counted, and the tight box around them.
func measure(w *kodiak.World) (triangles int, bounds geom.Box) {
	bounds = geom.EmptyBox()
	for mesh, matrix := range shapes(w) {
		triangles += mesh.TriangleCount()
		bounds = bounds.Union(meshBounds(mesh, matrix))
	}
	return triangles, bounds
}

// shapes yields each renderer's mesh and the transform from that into the world. Of levels of detail, the finest counts.
func shapes(w *kodiak.World) iter.Seq2[*gfx.Mesh, geom.Affine] {
	return func(yield func(*gfx.Mesh, geom.Affine) bool) {
		for r := range kodiak.All[kodiak.MeshRenderer](w) {
			if mesh := r.Mesh.Get(); mesh != nil && !yield(shapeOf(r, mesh)) {
				return
			}
		}
		for r := range kodiak.All[kodiak.LODRenderer](w) {
			if len(r.Levels) == 0 {
				continue
			}
			if mesh := r.Levels[0].Mesh.Get(); mesh != nil && !yield(mesh, r.Transform().Matrix()) {
				return
			}
		}
	}
}

// shapeOf returns a renderer's mesh as it is bent now, and the transform from that into the world.
func shapeOf(r *kodiak.MeshRenderer, mesh *gfx.Mesh) (*gfx.Mesh, geom.Affine) {
	d := kodiak.Get[kodiak.Deformer](r.Object())
	if d == nil || kodiak.Get[kodiak.MeshRenderer](r.Object()) != r {
		return mesh, r.Transform().Matrix()
	}
	bent := *mesh
	bent.Positions = d.Vertices(nil)
	return &bent, geom.IdentityAffine()
}

func meshBounds(mesh *gfx.Mesh, matrix geom.Affine) geom.Box {
	if matrix == geom.IdentityAffine() {
		return mesh.Bounds()
	}
	box := geom.EmptyBox()
	for _, p := range mesh.Positions {
		if p = matrix.Point(p); p.Finite() {
			box = box.Include(p)
		}
	}
	return box
}

// facing returns the mean normal of all the world's triangles, by area: zero for closed shapes, and of length 1 for
// a flat one.
func facing(w *kodiak.World) geom.Vec3 {
	var sum geom.Vec3
	var area float32
	for mesh, matrix := range shapes(w) {
		for _, part := range mesh.Parts {
			for i := part.First; part.Topology == gfx.Triangles && i < part.First+part.Count; i += 3 {
				a, b, c := mesh.Positions[mesh.Indices[i]], mesh.Positions[mesh.Indices[i+1]], mesh.Positions[mesh.Indices[i+2]]
				normal := matrix.Vector(b.Sub(a)).Cross(matrix.Vector(c.Sub(a)))
				if matrix.Det() < 0 {
					normal = normal.Neg()
				}
				sum, area = sum.Add(normal), area+normal.Len()
			}
		}
	}
	if mean := sum.Scale(1 / area); mean.Finite() {
		return mean
	}
	return geom.Vec3{}
}
