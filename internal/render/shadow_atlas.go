package render

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/gpu"
)

// atlas is a depth texture with square tiles in rows.
type atlas struct {
	texture       gpu.Texture
	side, columns int // of the tiles
	size          geom.Vec2
}

// fit lays out count tiles in some columns. The texture only grows while the columns fit it exactly, so that lights
// that come and go make no new one.
func (a *atlas) fit(c *catalog, name string, count, columns, side int) (err error) {
	a.side, a.columns = side, columns
	width, height := columns*side, (count+columns-1)/columns*side
	if a.texture != nil && int(a.size.X) == width && int(a.size.Y) >= height {
		return nil
	}
	c.timeline.retire(a.texture)
	a.size = geom.V2(float32(width), float32(height))
	a.texture, err = c.newTarget(gpu.TextureDesc{Name: name, Format: depthFormat, Width: width, Height: height})
	return err
}

func (a *atlas) tile(i int) gpu.Rect {
	return gpu.Rect{X: i % a.columns * a.side, Y: i / a.columns * a.side, Width: a.side, Height: a.side}
}

func (a *atlas) record(r *recorder, maps []shadowMap, runs []run) {
	if len(maps) == 0 {
		return
	}
	r.beginPass(gpu.Pass{Name: "shadows", Depth: gpu.Attachment{Texture: a.texture}})
	for i := range maps {
		m := &maps[i]
		r.list.SetViewport(m.area)
		for _, run := range m.runs.of(runs) {
			r.drawRun(run, r.resources.get(run.Material).material.key.inShadow(run.Flags), m.group)
		}
	}
	r.list.EndPass()
}

// rows returns the matrix whose rows give the x, y, z and w of clip space.
func rows(x, y, z, w geom.Vec4) geom.Mat4 {
	return geom.Mat4{x.X, y.X, z.X, w.X, x.Y, y.Y, z.Y, w.Y, x.Z, y.Z, z.Z, w.Z, x.W, y.W, z.W, w.W}
}
