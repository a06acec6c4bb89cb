package obj

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/prefault"
)

// join gathers the chunks' vertex data into the reader's lists, and makes every index absolute and sure to be in range.
func (r *reader) join(ctx context.Context) error {
	var total [3]int
	for _, c := range r.chunks {
		c.before = total
		for kind, n := range c.counts {
			total[kind] += n
		}
	}
	if !slices.ContainsFunc(r.chunks, func(c *chunk) bool { return len(c.elements) > 0 }) {
		if err := r.makePoints(ctx, total); err != nil {
			return err
		}
	}

	r.positions = make([]geom.Vec3, 1+total[position])
	r.uvs = make([]geom.Vec2, 1+total[uv])
	r.normals = make([]geom.Vec3, 1+total[normal])
	r.uvs[0], r.normals[0] = geom.Vec2{Y: 1}, geom.Up()
	scale, colored := r.colorScale()
	if colored {
		r.colors = make([]geom.Color, len(r.positions))
	}
	return r.eachChunk(ctx, func(c *chunk) {
		copy(prefault.Slice(r.positions[1+c.before[position]:][:len(c.positions)]), c.positions)
		copy(prefault.Slice(r.uvs[1+c.before[uv]:][:len(c.uvs)]), c.uvs)
		copy(prefault.Slice(r.normals[1+c.before[normal]:][:len(c.normals)]), c.normals)
		if colored {
			linearColors(r.colors[1+c.before[position]:][:len(c.positions)], c.colors, scale)
		}
		c.positions, c.colors, c.uvs, c.normals = nil, nil, nil, nil
		for kind := range c.corners {
			if c.fault == nil {
				c.resolve(kind, total[kind])
			}
		}
	})
}

// resolve makes the indices of one kind absolute, and checks them against the total in the file.
func (c *chunk) resolve(kind, total int) {
	list := c.corners[kind]
	if total == 0 && kind != position && list != nil {
		corner := slices.IndexFunc(list, func(i int32) bool { return i != 0 })
		c.warn(c.lineOf(corner), fmt.Sprintf("faces name a %s, but the file has none", kindNames[kind]))
		c.corners[kind] = nil
		return
	}
	for corner, index := range list {
		if uint32(index) <= uint32(total) {
			continue
		}
		if index > 0 {
			c.fault = fmt.Errorf("there is no %s %d; the file has %d", kindNames[kind], index, total)
		} else if list[corner] = index + relativeBias + int32(c.before[kind]); list[corner] < 1 {
			c.fault = fmt.Errorf("a negative index reaches back beyond the first %s", kindNames[kind])
		}
		if c.fault != nil {
			c.faultLine = c.lineOf(corner)
			return
		}
	}
}

// makePoints turns a file with no elements into a point cloud, unless it looks like something else that went wrong.
func (r *reader) makePoints(ctx context.Context, total [3]int) error {
	for _, c := range r.chunks {
		if c.skipped.line > 0 {
			return r.errorAt(c.firstLine+c.skipped.line, fmt.Errorf("nothing is left to draw: %s", c.skipped.text))
		}
	}
	last := r.chunks[len(r.chunks)-1]
	switch {
	case total == [3]int{}:
		return r.errorAt(0, errors.New("the file has no vertices: it is cut short, or is not a Wavefront OBJ model"))
	case total[uv] > 0, total[normal] > 0 && total[normal] != total[position]:
		return r.errorAt(last.firstLine+last.lines, errors.New("the file ends before any face, so it may be cut short"))
	}
	r.warnings.add(r.path, 0, "the file has no faces, so it is read as points; if it should have some, it is cut short")
	return r.eachChunk(ctx, func(c *chunk) {
		n := c.counts[position]
		points := make([]int32, n)
		for i := range points {
			points[i] = int32(c.before[position] + i + 1)
		}
		c.corners[position], c.elements = points, []element{{size: int32(n)}}
		if total[normal] > 0 {
			c.corners[normal] = points
		}
		// No element came after any usemtl, so none applies.
		c.runs = []run{{elements: 1, corners: n, topology: gfx.Points}}
	})
}
