package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// canvas is the textures in which cameras draw for one destination: the picture, or a texture of the game's.
// One serves all frames, since the GPU draws them in turn.
type canvas struct {
	id          scenequeue.ID // of the game's texture
	destination gpu.Texture
	output      output
	area        gpu.Rect // of the textures below, which may be smaller than the destination

	samples gpu.Texture // with MSAA
	depth   gpu.Texture
	scene   target   // empty if cameras draw straight into the destination
	bloom   []target // each half the size of the last, once bloom has been asked for
}

// fit makes the textures that the catalog's quality needs, unless they are there.
func (c *canvas) fit(cat *catalog, destination gpu.Texture) (err error) {
	desc, out := destination.Desc(), sceneOutput(&cat.quality)
	whole := gpu.Rect{Width: desc.Width, Height: desc.Height}
	area := within(whole, cat.quality.MaxPixels)
	if c.destination == destination && c.output == out && c.area == area {
		return nil
	}
	c.release(cat.timeline)
	c.destination, c.output, c.area = destination, out, area

	desc = gpu.TextureDesc{Name: "depth buffer", Format: depthFormat, Width: area.Width, Height: area.Height}
	desc.Samples = out.samples()
	if c.depth, err = cat.newTarget(desc); err == nil && out.msaa {
		desc.Name, desc.Format = "multisampled scene", out.format
		c.samples, err = cat.newTarget(desc)
	}
	// A game's texture may show in its own camera's view, so it is never drawn into while it is read.
	if err == nil && (c.id != 0 || out.format != colorFormat || area != whole) {
		err = c.scene.resize(cat, "scene", out.format, area.Width, area.Height)
	}
	return err
}

// within returns an area, shrunk if need be to a number of pixels other than 0.
func within(area gpu.Rect, pixels int) gpu.Rect {
	if pixels <= 0 || area.Width*area.Height <= pixels {
		return area
	}
	scale := math.Sqrt(float64(pixels) / float64(area.Width*area.Height))
	shrink := func(side int) int { return max(int(float64(side)*scale+1e-6), 1) }
	return gpu.Rect{Width: shrink(area.Width), Height: shrink(area.Height)}
}

// pass returns the pass in which cameras draw.
func (c *canvas) pass() gpu.Pass {
	p := gpu.Pass{
		Name:  "forward",
		Color: gpu.Attachment{Texture: cmp.Or(c.scene.texture, c.destination)},
		Depth: gpu.Attachment{Texture: c.depth, Discard: true},
	}
	if c.samples != nil {
		p.Resolve, p.Color = p.Color.Texture, gpu.Attachment{Texture: c.samples, Discard: true}
	}
	return p
}

func (c *canvas) release(t *timeline) {
	t.retire(c.samples, c.depth)
	c.scene.release(t)
	for i := range c.bloom {
		c.bloom[i].release(t)
	}
	*c = canvas{id: c.id}
}

// canvasFor returns the canvas for a camera's target, or nil if that cannot be drawn into.
func (r *Renderer) canvasFor(id scenequeue.ID) (*canvas, error) {
	if id == 0 {
		return r.canvases[0], nil
	}
	texture := r.resources.get(id).texture
	if texture == nil || !texture.Desc().Target {
		return nil, nil
	}
	i := slices.IndexFunc(r.canvases, func(c *canvas) bool { return c.id == id })
	if i < 0 {
		i, r.canvases = len(r.canvases), append(r.canvases, &canvas{id: id})
	}
	return r.canvases[i], r.canvases[i].fit(&r.catalog, texture)
}

// dropUnusedCanvases releases those whose textures are gone.
func (r *Renderer) dropUnusedCanvases() {
	r.canvases = slices.DeleteFunc(r.canvases, func(c *canvas) bool {
		unused := c.id != 0 && r.resources.get(c.id).texture != c.destination
		if unused {
			c.release(&r.timeline)
		}
		return unused
	})
}
