package obj

import (
	"context"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/prefault"
)

// triangulate fills the mesh's indices.
func (r *reader) triangulate(ctx context.Context) error {
	mesh := r.mesh()
	last := mesh.Parts[len(mesh.Parts)-1]
	mesh.Indices = make([]uint32, last.First+last.Count)
	return r.eachChunk(ctx, func(c *chunk) {
		var clipper earClipper
		for i := range c.runs {
			run := &c.runs[i]
			corners := c.corners[position][run.firstCorner:]
			out := prefault.Slice(mesh.Indices[run.firstIndex:][:run.indexCount()])[:0]
			for _, e := range c.elementsOf(run) {
				element := corners[:e.size]
				corners = corners[e.size:]
				switch {
				case run.topology == gfx.Lines:
					out = appendSegments(out, element)
				case run.topology == gfx.Points, e.size == 3:
					for _, corner := range element {
						out = append(out, uint32(corner))
					}
				case e.size == 4:
					out = appendQuad(out, mesh.Positions, (*[4]int32)(element))
				default:
					if out = clipper.clip(ctx, out, mesh.Positions, element); clipper.forced {
						c.warn(int(e.line), "a face crosses itself or is too tangled, so its triangles may overlap")
					}
				}
			}
		}
	})
}

func appendSegments(out []uint32, corners []int32) []uint32 {
	for i := range len(corners) - 1 {
		out = append(out, uint32(corners[i]), uint32(corners[i+1]))
	}
	return out
}

// appendQuad cuts a quad from its first corner to its third, as other tools do, unless the halves would then face
// apart and do so less with the other cut.
func appendQuad(out []uint32, positions []geom.Vec3, q *[4]int32) []uint32 {
	a, b, c, d := uint32(q[0]), uint32(q[1]), uint32(q[2]), uint32(q[3])
	origin := widen(positions[a])
	ab, ac, ad := widen(positions[b]).sub(origin), widen(positions[c]).sub(origin), widen(positions[d]).sub(origin)
	if agreement := ab.cross(ac).dot(ac.cross(ad)); agreement <= 0 {
		if ac.sub(ab).cross(ad.sub(ab)).dot(ab.cross(ad)) > agreement {
			return append(out, a, b, d, b, c, d)
		}
	}
	return append(out, a, b, c, a, c, d)
}
