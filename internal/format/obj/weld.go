package obj

import (
	"context"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/prefault"
)

// maxChain is how many vertices at one position are searched one by one. Further ones go into a map.
const maxChain = 12

// weld makes one vertex of all corners that are equal in position, colour, texture coordinate and normal, in order of
// first use. It fills the mesh's vertex lists, and leaves each chunk's corners[position] indexing those.
func (r *reader) weld(ctx context.Context) error {
	same, err := r.samePositions(ctx)
	if err != nil {
		return err
	}
	w := welder{uvs: r.uvs, normals: r.normals, same: same, latest: make([]int32, len(same)), crowd: map[crowdKey]int32{}}
	w.vertices = make([]vertex, 1, max(len(r.positions), len(r.uvs))+batch)
	// The welder works alone, so let all workers take the page faults that it would.
	err = r.eachBatch(ctx, len(same), func(from, to int) {
		prefault.Slice(w.latest[from:to])
		prefault.Slice(w.vertices[from:to])
	})
	if err != nil {
		return err
	}
	textured := false
	for _, c := range r.chunks {
		textured = textured || c.corners[uv] != nil
		for from := 0; from < len(c.corners[position]); from += batch {
			if err := pause(ctx); err != nil {
				return err
			}
			w.add(&c.corners, from, min(from+batch, len(c.corners[position])))
		}
		c.corners[uv], c.corners[normal] = nil, nil
	}
	return r.fillVertices(ctx, w.vertices[1:], textured)
}

// vertex is a welded vertex as indices into the reader's lists.
type vertex struct {
	position, uv, normal int32
	earlier              int32 // another vertex at the same position, or 0
}

// welder finds equal vertices by position, which keeps its memory accesses as local as the file's faces are.
type welder struct {
	uvs      []geom.Vec2
	normals  []geom.Vec3
	same     []int32  // by position: the first that equals it
	latest   []int32  // by such a first position: the start of its chain of vertices, or 0
	vertices []vertex // element 0 is unused
	crowd    map[crowdKey]int32
}

type crowdKey struct {
	position int32
	uv       geom.Vec2
	normal   geom.Vec3
}

var noIndices [batch]int32

// add welds a range of at most batch corners.
func (w *welder) add(corners *[3][]int32, from, to int) {
	vs := corners[position][from:to]
	ts, ns := noIndices[:len(vs)], noIndices[:len(vs)]
	if corners[uv] != nil {
		ts = corners[uv][from:][:len(vs)]
	}
	if corners[normal] != nil {
		ns = corners[normal][from:][:len(vs)]
	}
	w.vertices = reserve(w.vertices, len(vs))
	for i, v := range vs {
		v, t, n := w.same[v], ts[i], ns[i]
		id := w.latest[v]
		if known := &w.vertices[id]; id == 0 || known.uv != t || known.normal != n {
			id = w.find(vertex{v, t, n, id})
		}
		vs[i] = id - 1
	}
}

// find returns the vertex that equals v, whose earlier field starts the chain to search. It adds one if need be.
func (w *welder) find(v vertex) int32 {
	added, length := int32(len(w.vertices)), 0
	for id := v.earlier; id != 0; id = w.vertices[id].earlier {
		if known := &w.vertices[id]; w.normals[known.normal] == w.normals[v.normal] && w.uvs[known.uv] == w.uvs[v.uv] {
			return id
		}
		length++
	}
	if length < maxChain {
		w.latest[v.position] = added
	} else {
		key := crowdKey{v.position, w.uvs[v.uv], w.normals[v.normal]}
		if id, ok := w.crowd[key]; ok {
			return id
		}
		w.crowd[key] = added
	}
	w.vertices = append(w.vertices, v)
	return added
}

func (r *reader) fillVertices(ctx context.Context, vertices []vertex, textured bool) error {
	mesh := r.mesh()
	mesh.Positions, mesh.Normals = make([]geom.Vec3, len(vertices)), make([]geom.Vec3, len(vertices))
	if textured {
		mesh.UVs = make([]geom.Vec2, len(vertices))
	}
	if r.colors != nil {
		mesh.Colors = make([]geom.Color, len(vertices))
	}
	err := r.eachBatch(ctx, len(vertices), func(from, to int) {
		prefault.Slice(mesh.Positions[from:to])
		prefault.Slice(mesh.Normals[from:to])
		if textured {
			prefault.Slice(mesh.UVs[from:to])
		}
		for i := from; i < to; i++ {
			v := vertices[i]
			mesh.Positions[i], mesh.Normals[i] = r.positions[v.position], r.normals[v.normal]
			if textured {
				mesh.UVs[i] = r.uvs[v.uv]
			}
			if r.colors != nil {
				mesh.Colors[i] = r.colors[v.position]
			}
		}
	})
	r.positions, r.colors, r.uvs, r.normals = nil, nil, nil, nil
	return err
}
