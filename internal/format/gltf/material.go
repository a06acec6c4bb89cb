package gltf

import (
	"fmt"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
	"github.com/kodiak3d/kodiak/opt"
)

const normalMap = 2 // among gfx.Material.Maps

type material struct {
	model.Material
	uvSets [2]int // which TEXCOORD_n a mesh's UVs and UVs2 come from
}

// material returns the material that ref refers to, or glTF's default, with its index or model.None.
func (r *reader) material(ref value) (material, int) {
	if ref.exists() {
		return r.materials.get(ref), r.materials.index(ref)
	}
	m := r.readMaterial(ref)
	m.Material.Material.Name = "default"
	return m, model.None
}

// variant is one of the file's materials as some primitives use it.
type variant struct {
	material int
	unlit    bool
}

// outputMaterial returns the index in the result of the material that ref refers to, made unlit if asked.
func (r *reader) outputMaterial(ref value, unlit bool) int {
	m, source := r.material(ref)
	out := m.Material
	out.Material.Unlit = out.Material.Unlit || unlit
	key := variant{source, out.Material.Unlit}
	index, ok := r.variants[key]
	if !ok {
		index = len(r.out.Materials)
		r.variants[key], r.out.Materials = index, append(r.out.Materials, out)
	}
	return index
}

func (r *reader) readMaterial(v value) material {
	pbr, normal, occlusion := v.field("pbrMetallicRoughness"), v.field("normalTexture"), v.field("occlusionTexture")
	share := func(v value) float32 { return geom.Clamp(v.float(1), 0, 1) }
	base := pbr.field("baseColorFactor").floats(1, 1, 1, 1)
	strength := geom.Clamp(v.extension(extEmissiveStrength).field("emissiveStrength").float(1), 0, maxBrightness)
	m := gfx.Material{
		Name:              v.field("name").string(""),
		Color:             opt.Of(color(base).WithAlpha(geom.Clamp(base[3], 0, 1))),
		Metallic:          share(pbr.field("metallicFactor")),
		Roughness:         opt.Of(share(pbr.field("roughnessFactor"))),
		Emissive:          color(v.field("emissiveFactor").floats(0, 0, 0)).Scale(strength),
		NormalScale:       opt.Of(normal.field("scale").float(1)),
		OcclusionStrength: opt.Of(share(occlusion.field("strength"))),
		AlphaCutoff:       opt.Of(v.field("alphaCutoff").float(0.5)),
		DoubleSided:       v.field("doubleSided").bool(),
		Unlit:             v.extension(extUnlit).exists(),
	}
	switch mode := v.field("alphaMode"); mode.string("OPAQUE") {
	case "OPAQUE":
	case "MASK":
		m.Alpha = gfx.AlphaMask
	case "BLEND":
		m.Alpha = gfx.AlphaBlend
	default:
		mode.want("OPAQUE, MASK or BLEND")
	}
	out := material{Material: model.Material{Material: m}}
	r.readMaps(&out, [5]value{
		pbr.field("baseColorTexture"), pbr.field("metallicRoughnessTexture"), normal, occlusion, v.field("emissiveTexture"),
	})
	return out
}

// maxBrightness keeps the product of a colour and a strength finite.
const maxBrightness = 1e12

func color(rgb []float32) geom.Color {
	limit := func(v float32) float32 { return geom.Clamp(v, 0, maxBrightness) }
	return geom.RGB(limit(rgb[0]), limit(rgb[1]), limit(rgb[2]))
}

func (r *reader) readMaps(m *material, infos [5]value) {
	maps, sets := m.Material.Material.Maps(), [5]int{}
	for i, info := range infos {
		m.MapImage[i], sets[i] = model.None, model.None
		if !info.exists() {
			continue
		}
		t := r.textures.get(info.field("index"))
		if t.image == model.None {
			continue
		}
		transform := info.extension(extTextureTransform)
		offset := transform.field("offset").floats(0, 0)
		*maps[i] = gfx.Map{
			WrapU: t.wrapU, WrapV: t.wrapV, Filter: t.filter, NoMipmaps: t.noMipmaps,
			Offset: geom.V2(offset[0], offset[1]), Rotation: transform.field("rotation").float(0),
		}
		if scale := transform.field("scale"); scale.exists() {
			maps[i].Scale = opt.Of(as[geom.Vec2](scale.floats(1, 1))[0])
		}
		m.MapImage[i], sets[i] = t.image, transform.field("texCoord").int(info.field("texCoord").int(0))
	}
	// A mesh has two sets of coordinates. A higher one takes the place of one that the material doesn't use.
	m.uvSets = [2]int{0, 1}
	for i, set := range sets {
		for slot := 1; slot >= 0 && set != model.None && !slices.Contains(m.uvSets[:], set); slot-- {
			if !slices.Contains(sets[:], m.uvSets[slot]) {
				m.uvSets[slot] = set
			}
		}
		if set != model.None && !slices.Contains(m.uvSets[:], set) {
			r.warn(infos[i], "a material can use two sets of texture coordinates; the map with a third is left out")
			m.MapImage[i], *maps[i] = model.None, gfx.Map{}
		}
		maps[i].SecondUV = set == m.uvSets[1]
	}
}

type sampler struct {
	wrapU, wrapV gfx.Wrap
	filter       gfx.Filter
	noMipmaps    bool
}

func (r *reader) readSampler(v value) sampler {
	const nearest, linear, repeat, clamp, mirror = 9728, 9729, 10497, 33071, 33648
	wrap := func(v value) gfx.Wrap {
		mode, ok := map[int]gfx.Wrap{repeat: gfx.Repeat, clamp: gfx.Clamp, mirror: gfx.Mirror}[v.int(repeat)]
		if !ok {
			r.warn(v, "%d is no wrap mode; the texture repeats", v.int(0))
		}
		return mode
	}
	s := sampler{wrapU: wrap(v.field("wrapS")), wrapV: wrap(v.field("wrapT"))}
	if v.field("magFilter").int(0) == nearest {
		s.filter = gfx.Nearest
	}
	minFilter := v.field("minFilter").int(0)
	s.noMipmaps = minFilter == nearest || minFilter == linear
	return s
}

type texture struct {
	sampler
	image int // index into the result's Images, or model.None
}

func (r *reader) readTexture(v value) texture {
	t := texture{image: model.None}
	if ref := v.field("sampler"); ref.exists() {
		t.sampler = r.samplers.get(ref)
	}
	webp, plain := v.extension(extWebP).field("source"), v.field("source")
	if !webp.exists() && !plain.exists() {
		r.warn(v, "the texture has no image of a supported kind; maps that use it are left out")
	}
	for _, ref := range [...]value{webp, plain} {
		if ref.exists() && t.image == model.None {
			t.image = r.images.get(ref)
		}
	}
	return t
}

// readImage returns an index into the result's Images, or model.None.
func (r *reader) readImage(v value) int {
	image, key := model.Image{}, ""
	switch uri, view := v.field("uri"), v.field("bufferView"); {
	case view.exists():
		image.Data, key = r.views.get(view).data, fmt.Sprint("\x00", view.int(0))
	case len(uri.bytes()) == 0:
	case isDataURI(uri):
		image.Data = decodeDataURI(uri)
	default:
		path, err := r.find(uri)
		if err != nil {
			r.warn(uri, "%v; maps that use it are left out", err)
			return model.None
		}
		image.Name, image.Path, key = path, path, path
	}
	if image.Path == "" && len(image.Data) == 0 {
		r.warn(v, "the image has no data; maps that use it are left out")
		return model.None
	}
	if index, ok := r.imageAt[key]; ok && key != "" {
		return index
	}
	if image.Name == "" {
		image.Name = fmt.Sprintf("%s: images[%d]", r.path, r.images.position(v))
	}
	r.imageAt[key], r.out.Images = len(r.out.Images), append(r.out.Images, image)
	return len(r.out.Images) - 1
}
