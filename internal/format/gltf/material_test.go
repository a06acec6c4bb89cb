package gltf

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
	"github.com/kodiak3d/kodiak/opt"
)

const (
	painted = `{"attributes":{"POSITION":0},"mode":5,"material":0}`

	fullMaterial = `"samplers":[{"wrapS":33071,"wrapT":33648,"magFilter":9728,"minFilter":9729}],
	"images":[{"uri":"../My%20Textures/%C3%A9.png"},{"uri":"data:image/png;base64,AQID"},{"uri":"100%25.webp"},
		{"uri":"gone.png"}],
	"textures":[{"source":0,"sampler":0},{"source":1},{"source":1,"extensions":{"EXT_texture_webp":{"source":2}}},
		{"source":3}],
	"materials":[{"name":"all","alphaMode":"MASK","alphaCutoff":0,"doubleSided":true,"emissiveFactor":[1,0.5,0],
		"pbrMetallicRoughness":{"baseColorFactor":[0.1,0.2,0.3,0.4],"metallicFactor":0.5,"roughnessFactor":0,
			"baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":{"offset":[1,2],"rotation":3,
				"scale":[4,5],"texCoord":1}}},
			"metallicRoughnessTexture":{"index":1}},
		"normalTexture":{"index":2,"scale":2},"occlusionTexture":{"index":3,"strength":0.25},
			"emissiveTexture":{"index":1,"texCoord":1},
		"extensions":{"KHR_materials_unlit":{},"KHR_materials_emissive_strength":{"emissiveStrength":8}}}],`
)

func TestMaterial(t *testing.T) {
	f := mustRead(t, newBuilder().glb(fullMaterial+oneMesh(painted)), "My Textures/é.png", "x", "models/100%25.webp", "x")
	wantEqual(t, "materials", f.Materials, []model.Material{{
		MapImage: [5]int{0, 1, 2, model.None, 1},
		Material: gfx.Material{
			Name: "all", Color: opt.Of(geom.Color{R: 0.1, G: 0.2, B: 0.3, A: 0.4}), Metallic: 0.5,
			Roughness: opt.Of[float32](0),
			Emissive:  geom.RGB(8, 4, 0), NormalScale: opt.Of[float32](2), OcclusionStrength: opt.Of[float32](0.25),
			Alpha: gfx.AlphaMask, AlphaCutoff: opt.Of[float32](0), DoubleSided: true, Unlit: true,
			ColorMap: gfx.Map{
				WrapU: gfx.Clamp, WrapV: gfx.Mirror, Filter: gfx.Nearest, NoMipmaps: true, SecondUV: true,
				Offset: geom.V2(1, 2), Rotation: 3, Scale: opt.Of(geom.V2(4, 5)),
			},
			EmissiveMap: gfx.Map{SecondUV: true},
		},
	}})
	wantEqual(t, "images", f.Images, []model.Image{
		{Name: "My Textures/é.png", Path: "My Textures/é.png"},
		{Name: "models/a.gltf: images[1]", Data: []byte{1, 2, 3}},
		{Name: "models/100%25.webp", Path: "models/100%25.webp"},
	})
	wantWarnings(t, f, `images[3].uri: "gone.png": file does not exist`)
}

func TestImagesOutOfReachAreWarnings(t *testing.T) {
	for uri, want := range map[string]string{"../../a.png": "outside", "https://example.com/a.png": "not fetched",
		"": "no data"} {
		f := mustRead(t, newBuilder().glb(fmt.Sprintf(`"images":[{"uri":%q}],"textures":[{"source":0}],
			"materials":[{"emissiveTexture":{"index":0}}],`, uri)+oneMesh(painted)))
		wantWarnings(t, f, want)
		wantEqual(t, "images", len(f.Images), 0)
	}
}

func TestHigherUVSetsTakeAFreePlace(t *testing.T) {
	b := newBuilder()
	for set := range 4 {
		add(b, "VEC2", "", slices.Repeat([]uint8{uint8(set)}, 8)...)
	}
	f := mustRead(t, b.glb(`"images":[{"bufferView":0}],"textures":[{"source":0}],
		"materials":[{"normalTexture":{"index":0,"texCoord":3},
		"occlusionTexture":{"index":0,"texCoord":1},"emissiveTexture":{"index":0,"texCoord":2}}],`+oneMesh(
		`{"attributes":{"POSITION":0,"TEXCOORD_0":2,"TEXCOORD_1":3,"TEXCOORD_2":4,"TEXCOORD_3":5},"mode":5,"material":0}`)))
	mesh, m := f.Meshes[0].Mesh, f.Materials[0].Material
	wantEqual(t, "sets", []float32{mesh.UVs[0].X, mesh.UVs2[0].X}, []float32{3, 1})
	wantEqual(t, "SecondUV", []bool{m.NormalMap.SecondUV, m.OcclusionMap.SecondUV}, []bool{false, true})
	wantWarnings(t, f, "materials[0].emissiveTexture: a material can use two sets")
}
