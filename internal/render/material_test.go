package render

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
	"github.com/kodiak3d/kodiak/opt"
)

func TestColoursMultiplyAndEmissionAdds(t *testing.T) {
	r := newGPURig(t)
	colored := square(0.2)
	colored.Colors = slices.Repeat([]geom.Color{geom.RGB(1, 0.5, 1)}, 4)
	mesh, bare := r.mesh(square(0.2)), square(0.2)
	bare.UVs = nil
	texture, texel := r.texture(picture(1, 0xc08040ff)), geom.Hex(0xc08040)
	// 0.25, 0.5, 2 and 1 as half floats.
	hdr := &scenequeue.Texture{Width: 1, Height: 1, HDR: true, Mips: [][]byte{{0, 0x34, 0, 0x38, 0, 0x40, 0, 0x3c}}}
	glowing := gfx.Material{Emissive: geom.RGB(0.5, 1, 2)}
	unlitGlow := unlit(red)
	unlitGlow.Emissive = green

	r.addTinted(r.mesh(colored), r.material(unlit(geom.RGB(0.5, 1, 1)), texture), at(-0.5, 0.5, 0), geom.RGB(1, 1, 0.5))
	r.add(r.mesh(bare), r.material(unlit(white), texture), at(0, 0.5, 0))
	r.add(mesh, r.material(unlit(grey(0.25)), r.texture(hdr)), at(0.5, 0.5, 0))
	r.add(mesh, r.material(glowing, 0, 0, 0, 0, texture), at(-0.5, 0, 0))
	r.add(mesh, r.material(gfx.Material{Emissive: grey(0.3)}), at(0, 0, 0))
	r.add(mesh, r.material(unlitGlow), at(0.5, 0, 0))
	s := r.shoot()
	s.expect("material, map, vertex and tint", -0.5, 0.5, texel.Scale(0.5))
	s.expect("a map with no coordinates", 0, 0.5, texel)
	s.expect("an HDR map", 0.5, 0.5, geom.RGB(0.0625, 0.125, 0.5))
	s.expect("mapped emission", -0.5, 0, texel.Mul(glowing.Emissive))
	s.expect("emission", 0, 0, grey(0.3))
	s.expect("an unlit material shows only its colour", 0.5, 0, red)
}

func TestMapsAreLaidOnAsTheirSettingsSay(t *testing.T) {
	r := newGPURig(t)
	m := square(1)
	m.UVs2 = []geom.Vec2{{X: 1}, {}, {Y: 1}, {X: 1, Y: 1}}
	mesh, texture := r.mesh(m), r.texture(picture(2, 0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xffffffff))
	for _, c := range []struct {
		name string
		m    gfx.Map
		want [4]geom.Color // row by row from the top
	}{
		{"plain", gfx.Map{}, [4]geom.Color{red, green, blue, white}},
		{"second set", gfx.Map{SecondUV: true}, [4]geom.Color{white, blue, green, red}},
		{"scaled", gfx.Map{Scale: opt.Of(geom.V2(0.5, 1))}, [4]geom.Color{red, red, blue, blue}},
		{"repeated", gfx.Map{Offset: geom.V2(1, 0.5)}, [4]geom.Color{blue, white, red, green}},
		{"clamped in U", gfx.Map{Offset: geom.V2(1, 1), WrapU: gfx.Clamp}, [4]geom.Color{green, green, white, white}},
		{"mirrored in V", gfx.Map{Offset: geom.V2(1, 1), WrapV: gfx.Mirror}, [4]geom.Color{blue, white, red, green}},
		{"turned anticlockwise", gfx.Map{Rotation: math.Pi / 2}, [4]geom.Color{blue, red, white, green}},
	} {
		c.m.Filter = gfx.Nearest
		r.removeItems()
		r.add(mesh, r.material(gfx.Material{Unlit: true, ColorMap: c.m}, texture), at(0, 0, 0))
		s := r.shoot()
		for i, want := range c.want {
			s.expectPixel(c.name, 31+i%2, 31+i/2, want)
		}
	}
}

func TestSmoothMapsAreFilteredAsLightAndUseTheirMips(t *testing.T) {
	r := newGPURig(t)
	ramp := gfx.Material{Unlit: true, ColorMap: gfx.Map{WrapU: gfx.Clamp}}
	mesh := r.mesh(square(1))
	r.add(mesh, r.material(ramp, r.texture(picture(2, 0x000000ff, 0xffffffff))), scaledAt(0, 0.5, 0, geom.V3(1, 0.5, 1)))

	mips := &scenequeue.Texture{Width: 64, Height: 64}
	for i := range 7 {
		mips.Mips = append(mips.Mips, bytes.Repeat([]byte{255 * byte(oneIf(i != 2)), 255, 0, 255}, 64*64>>(2*i)))
	}
	r.add(mesh, r.material(unlit(white), r.texture(mips)), scaledAt(0, -0.5, 0, geom.Splat(0.25)))
	s := r.shoot()
	for _, x := range []int{8, 24, 32, 40, 56} {
		s.expectPixel("the ramp", x, 16, grey(geom.Clamp((float32(x)+0.5-16)/32, 0, 1)))
	}
	s.expect("a quarter of its size", 0, -0.5, green)
}

func TestAMapsOpacityCutsAndAReplacedTextureShows(t *testing.T) {
	r := newGPURig(t)
	texture := r.texture(picture(2, 0xff00007f, 0xff000081))
	leaf := gfx.Material{Unlit: true, Alpha: gfx.AlphaMask, ColorMap: gfx.Map{Filter: gfx.Nearest}}
	r.add(r.mesh(square(1)), r.material(leaf, texture), at(0, 0, 0))
	next := picture(1, 0x00ff00ff, 0x0000ffff)
	r.must(r.Upload(scenequeue.Upload{ID: texture, Share: 0.5, Texture: next}))
	s := r.shoot()
	s.expect("below the cutoff", -0.5, 0, black)
	s.expect("above the cutoff", 0.5, 0, red)

	r.put(scenequeue.Upload{ID: texture, Texture: next})
	s = r.shoot()
	s.expect("the first share", 0, 0.5, green)
	s.expect("the second share", 0, -0.5, blue)

	r.Free(texture)
	r.shoot().expect("freed", 0, 0, white)
}

func TestSmoothMapsFollowTheQualitysAnisotropy(t *testing.T) {
	r, _ := newFakeRig(t, Options{})
	m := gfx.Material{MetalRoughMap: gfx.Map{Filter: gfx.Nearest}, NormalMap: gfx.Map{NoMipmaps: true}}
	id := r.material(m, r.texture(picture(1, 0)))
	for _, want := range []int{0, 16, 4} {
		r.frame.Quality.Anisotropy = want
		r.draw()
		sampler := func(i int) gpu.SamplerDesc {
			return r.resources.get(id).material.group.(*fakeObject).bindings[2+2*i].Sampler.(*fakeObject).sampler
		}
		if sampler(0).Anisotropy != want || sampler(1).Anisotropy != 0 || sampler(2) != (gpu.SamplerDesc{NoMips: true}) {
			t.Errorf("at %d the samplers are %+v, %+v and %+v", want, sampler(0), sampler(1), sampler(2))
		}
	}
}

func TestANormalMapTiltsTheSurfaceWithTangentsAndWithout(t *testing.T) {
	r := newGPURig(t)
	toLight := geom.V3(2, 3, 6).Normalize()
	r.frame.Lights = []scenequeue.Light{sun(toLight.Neg(), math.Pi)}
	texture := r.texture(picture(1, 0xc0a0e0ff)) // (0.506, 0.255, 0.757)
	given, turned := square(0.1), square(0.1)
	given.Tangents = slices.Repeat([]geom.Vec4{{X: 1, W: 1}}, 4)
	turned.Tangents = slices.Repeat([]geom.Vec4{{Y: 1, W: -1}}, 4)
	meshes := []scenequeue.ID{r.mesh(square(0.1)), r.mesh(given), r.mesh(turned)}
	cases := []struct {
		name         string
		scale        geom.Vec3
		strength     float32
		plain, given geom.Vec3 // the normals of the first two meshes, and of the third
	}{
		{"plain", geom.V3(1, 1, 1), 1, geom.V3(0.506, 0.255, 0.757), geom.V3(0.255, 0.506, 0.757)},
		{"mirrored", geom.V3(-1, 1, 1), 1, geom.V3(-0.506, 0.255, 0.757), geom.V3(-0.255, 0.506, 0.757)},
		{"from behind", geom.V3(-1, 1, -1), 1, geom.V3(0.506, -0.255, 0.757), geom.V3(0.255, -0.506, 0.757)},
		{"reversed", geom.V3(1, 1, 1), -0.5, geom.V3(-0.253, -0.128, 0.757), geom.V3(-0.128, -0.253, 0.757)},
	}
	for i, c := range cases {
		m := gfx.Material{Roughness: matt.Roughness, DoubleSided: true, NormalScale: opt.Of(c.strength)}
		for j, mesh := range meshes {
			r.add(mesh, r.material(m, 0, 0, texture), scaledAt(float32(i)/2-0.75, float32(j)/2, 0, c.scale))
		}
	}
	s := r.shoot()
	for i, c := range cases {
		for j, normal := range []geom.Vec3{c.plain, c.plain, c.given} {
			s.expect(fmt.Sprint(c.name, ", mesh ", j), float32(i)/2-0.75, float32(j)/2, grey(normal.Normalize().Dot(toLight)))
		}
	}
}

func TestAnOcclusionMapDimsOnlyTheLightFromAllAround(t *testing.T) {
	r := newGPURig(t)
	r.frame.Environment.Ambient = even(grey(0.5))
	r.frame.Lights = []scenequeue.Light{sun(geom.V3(0, 0, -1), math.Pi/4)}
	mesh, texture := r.mesh(square(0.2)), r.texture(picture(1, 0x33ffffff))
	half := gfx.Material{Roughness: matt.Roughness, OcclusionStrength: opt.Of[float32](0.5)}
	r.add(mesh, r.material(matt, 0, 0, 0, texture), at(0, 0, 0))
	r.add(mesh, r.material(half, 0, 0, 0, texture), at(0.5, 0, 0))
	s := r.shoot()
	s.expect("in full", 0, 0, grey(0.25+0.5*0.2))
	s.expect("at half strength", 0.5, 0, grey(0.25+0.5*0.6))
}
