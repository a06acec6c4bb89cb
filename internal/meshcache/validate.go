package meshcache

import (
	"slices"

	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
	"github.com/kodiak3d/kodiak/opt"
)

// A checksum shows only that a file is as someone wrote it, and cache files travel with downloaded models. These
// checks hold one to all that package model promises.

// wellFormed checks all but the contents of the vertex and index lists.
func wellFormed(file *model.File, lookups []lookup) bool {
	if len(file.NodeMesh) != len(file.Model.Nodes) || !inRange(file.NodeMesh, len(file.Meshes)) {
		return false
	}
	for i, node := range file.Model.Nodes {
		if node.Parent < model.None || node.Parent >= i || node.Skeleton != model.None {
			return false
		}
	}
	for i := range file.Meshes {
		m := &file.Meshes[i]
		if !wellFormedMesh(&m.Mesh) || len(m.PartMaterial) != len(m.Mesh.Parts) ||
			!inRange(m.PartMaterial, len(file.Materials)) {
			return false
		}
	}
	for i := range file.Materials {
		m := &file.Materials[i]
		if !inRange(m.MapImage[:], len(file.Images)) {
			return false
		}
		for _, channel := range [...]opt.Value[int]{m.OpacityImage, m.RoughnessImage, m.MetalImage} {
			if image, set := channel.Get(); set && (image < 0 || image >= len(file.Images)) {
				return false
			}
		}
	}
	found := map[string]bool{}
	for _, l := range lookups {
		found[l.found] = l.failure == ""
	}
	return !slices.ContainsFunc(file.Images, func(i model.Image) bool { return !found[i.Path] })
}

func inRange(indices []int, count int) bool {
	return !slices.ContainsFunc(indices, func(i int) bool { return i < model.None || i >= count })
}

func wellFormedMesh(m *gfx.Mesh) bool {
	n := len(m.Positions)
	for _, length := range []int{len(m.Tangents), len(m.UVs), len(m.UVs2), len(m.Colors)} {
		if length != 0 && length != n {
			return false
		}
	}
	for _, p := range m.Parts {
		corners := [...]int{gfx.Triangles: 3, gfx.Lines: 2, gfx.Points: 1}[p.Topology]
		if p.First < 0 || p.Count <= 0 || p.Count > len(m.Indices)-p.First || p.Count%corners != 0 {
			return false
		}
	}
	return n > 0 && len(m.Normals) == n && len(m.Parts) > 0
}

// usage is one worker's note, by mesh and vertex, of the vertices that it has seen an index of.
type usage [][]bool

// check reports whether a block's floats are finite, or its indices in range.
func (u usage) check(file *model.File, b *block) bool {
	if !b.indices {
		// An exponent of all ones, and no other, carries into the sign bit.
		var carries uint32
		for _, word := range b.words() {
			carries |= word&exponentBits + 1<<23
		}
		return carries>>31 == 0
	}
	if u[b.mesh] == nil {
		u[b.mesh] = make([]bool, len(file.Meshes[b.mesh].Mesh.Positions))
	}
	used := u[b.mesh]
	for _, index := range b.words() {
		if uint(index) >= uint(len(used)) {
			return false
		}
		used[index] = true
	}
	return true
}

func allUsed(file *model.File, usages []usage) bool {
	for mesh := range file.Meshes {
		var seen [][]bool
		for _, u := range usages {
			if u[mesh] != nil {
				seen = append(seen, u[mesh])
			}
		}
		for vertex := range file.Meshes[mesh].Mesh.Positions {
			i := 0
			for i < len(seen) && !seen[i][vertex] {
				i++
			}
			if i == len(seen) {
				return false
			}
		}
	}
	return true
}
