package render

import (
	"cmp"
	"math/bits"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// shadowPass draws what each shadowed light sees.
//
// It reads the casters' meshes, their materials where those cut holes, and a slot's transforms. It writes two atlases
// of reversed depth: one with the sun's cascades for every view, and one with a tile for each spot light and six for
// each point light.
type shadowPass struct {
	sun, lamps atlas
	maps       []shadowMap // the sun's, and then the lamps'
	sunMaps    int

	casters []caster
	nearby  []caster // those around one lamp
}

// shadowMap is one tile of an atlas.
type shadowMap struct {
	eye   eye
	group gpu.Group
	area  gpu.Rect
	runs  span
}

// caster is a scenequeue.Caster that has something to draw.
type caster struct {
	scenequeue.Batch
	geom.Sphere
	item, cameras uint32
}

// volume is what a shadow map sees.
type volume struct {
	origin  geom.Vec3
	planes  [5]geom.Plane // facing in, as seen from the origin; none is toward the light
	cameras uint32        // one of which a caster must name, if there are any
}

func (v *volume) touches(c *caster) bool {
	p := c.Center.Sub(v.origin)
	for i := range v.planes {
		if v.planes[i].Distance(p) < -c.Radius {
			return false
		}
	}
	return v.cameras == 0 || v.cameras&c.cameras != 0
}

// shadowBorder is the texels along each edge of a tile that only the filter reaches.
const shadowBorder = 4

// inShadow returns the key for drawing triangles of the material whose key is k into a shadow map.
func (k pipelineKey) inShadow(flags scenequeue.Flags) pipelineKey {
	key := pipelineKey{purpose: forShadows, doubleSided: k.doubleSided, posed: flags&scenequeue.Posed != 0}
	key.mirrored = flags&scenequeue.Mirrored != 0 && !k.doubleSided
	if k.features&shaders.Alpha != 0 {
		key.features = shaders.Textured | shaders.Alpha
	}
	return key
}

func (c *catalog) describeShadows(key pipelineKey) (shaders.Program, gpu.PipelineDesc) {
	desc := key.meshState()
	desc.Layouts = append([]gpu.Layout{c.shadowLayout}, c.layouts[materialGroup:]...)
	desc.SlopeBias = -1
	program := shaders.Program{Vertex: "shadow"}
	if key.features&shaders.Alpha != 0 {
		program = shaders.Program{Vertex: "shadow-alpha", Fragment: "cutout"}
	}
	program.Vertex = c.withPoses(key, &desc, program.Vertex)
	return program, desc
}

// plan lays out the frame's shadow maps, queues their casters, and tells the views and lamps where to find them.
func (p *shadowPass) plan(c *catalog, f *scenequeue.Frame, views []view, l *lights, q *queue, r *resources) error {
	p.maps, p.sunMaps = p.maps[:0], 0
	if f.Quality.ShadowSize <= 0 {
		p.release(c.timeline)
		return nil
	}
	p.gatherCasters(f, r)
	// Texels much finer than pixels would show nothing more.
	side := 0
	for i := range views {
		side = max(side, 2*min(views[i].area.Width, views[i].area.Height))
	}
	side = min(max(powerOfTwo(side), 512), f.Quality.ShadowSize, c.device.Info().MaxTextureSize/2)
	if err := p.planSun(c, side, views, l, q); err != nil {
		return err
	}
	p.sunMaps = len(p.maps)
	if err := p.planLamps(c, side, views, l, q); err != nil {
		return err
	}
	for i := range views {
		if v := &views[i]; f.Quality.SoftShadows && v.switches&(shaders.SunShadows|shaders.LampShadows) != 0 {
			v.switches |= shaders.SoftShadows
		}
	}
	return nil
}

// powerOfTwo returns the first one that is at least n.
func powerOfTwo(n int) int { return 1 << bits.Len(uint(max(n, 1)-1)) }

// gatherCasters gives all casters that cut no holes the same material, or one of two, so that a mesh is one batch.
func (p *shadowPass) gatherCasters(f *scenequeue.Frame, r *resources) {
	p.casters = p.casters[:0]
	var oneSided, twoSided scenequeue.ID
	for _, each := range f.Casters {
		item := &f.Items[each.Item]
		batch := item.Batch
		if r.layer(batch) == hidden || r.get(batch.Mesh).mesh.parts[batch.Part].topology != gpu.Triangles {
			continue
		}
		batch.Flags &= scenequeue.Mirrored | scenequeue.Posed
		if key := r.get(batch.Material).material.key; key.features&shaders.Alpha == 0 {
			shared := &oneSided
			if key.doubleSided {
				shared = &twoSided
			}
			*shared = cmp.Or(*shared, batch.Material)
			batch.Material = *shared
		}
		bounds := geom.Sphere{Center: item.Center, Radius: each.Radius}
		p.casters = append(p.casters, caster{batch, bounds, each.Item, each.Cameras})
	}
}

func (p *shadowPass) record(r *recorder, runs []run) (ran bool) {
	p.sun.record(r, p.maps[:p.sunMaps], runs)
	p.lamps.record(r, p.maps[p.sunMaps:], runs)
	return len(p.maps) > 0
}

func (p *shadowPass) release(t *timeline) {
	t.retire(p.sun.texture, p.lamps.texture)
	p.sun, p.lamps = atlas{}, atlas{}
}
