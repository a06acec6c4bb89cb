package render

import (
	"math"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/gpu"
)

// skyLightPass turns a panorama into the light that surfaces get from it. It runs once for each panorama.
//
// It reads the panorama and its mips. It writes a cube in which mip i is what a surface with a roughness of i / 5
// reflects. At a roughness of 1 GGX's lobe is Lambert's, so the last mip serves for diffuse light too.
type skyLightPass struct {
	panorama gpu.Texture // nil if the frame has none
	source   gpu.Group
	cube     gpu.Texture
	drawn    bool
}

// skyLightSamples is the number of samples for each texel of each mip.
var skyLightSamples = [...]float32{1, 32, 128, 384, 1024, 2048}

const skyLightSize = 256

func (p *skyLightPass) plan(c *catalog, panorama gpu.Texture) (err error) {
	if panorama == p.panorama {
		return nil
	}
	if p.release(c.timeline); panorama == nil {
		return nil
	}
	p.panorama = panorama
	if p.source, err = c.newSource(panorama, c.panoramic); err != nil {
		return err
	}
	p.cube, err = c.newTarget(gpu.TextureDesc{
		Name: "sky light", Kind: gpu.TextureCube, Format: hdrFormat, Width: skyLightSize, Height: skyLightSize,
		Mips: len(skyLightSamples),
	})
	return err
}

func (p *skyLightPass) record(r *recorder) (ran bool) {
	if p.panorama == nil || p.drawn {
		return false
	}
	for mip, samples := range skyLightSamples {
		roughness, texel := float32(mip)/float32(len(skyLightSamples)-1), math.Pi/2/float32(mipSize(skyLightSize, mip))
		for face := range 6 {
			r.constants.values = geom.V4(float32(face), roughness, samples, texel)
			to := gpu.Attachment{Texture: p.cube, Mip: mip, Layer: face}
			r.coverPass("sky light", to, pipelineKey{purpose: forSkyLight}, p.source)
		}
	}
	p.drawn = true
	return true
}

// dropUnused releases the light of a panorama that is gone.
func (p *skyLightPass) dropUnused(r *resources) {
	named := func(e entry) bool { return e.texture == p.panorama }
	if p.panorama != nil && r.stale && !slices.ContainsFunc(r.entries, named) {
		p.release(r.timeline)
	}
}

func (p *skyLightPass) release(t *timeline) {
	t.retire(p.source, p.cube)
	*p = skyLightPass{}
}
