package gltf

import (
	"slices"
	"strings"
)

const (
	extLights           = "KHR_lights_punctual"
	extTextureTransform = "KHR_texture_transform"
	extUnlit            = "KHR_materials_unlit"
	extEmissiveStrength = "KHR_materials_emissive_strength"
	extQuantization     = "KHR_mesh_quantization"
	extInstancing       = "EXT_mesh_gpu_instancing"
	extWebP             = "EXT_texture_webp"
)

var supported = []string{
	extLights, extTextureTransform, extUnlit, extEmissiveStrength, extQuantization, extInstancing, extWebP,
}

// cures holds what to do about the required extensions that are met most.
var cures = map[string]string{
	"KHR_draco_mesh_compression":          "export the model without Draco compression",
	"EXT_meshopt_compression":             "export the model without meshopt compression (gltfpack: no -c or -cc)",
	"KHR_meshopt_compression":             "export the model without meshopt compression (gltfpack: no -c or -cc)",
	"KHR_texture_basisu":                  "export the model with PNG, JPEG or WebP textures, not Basis (KTX2)",
	"KHR_materials_pbrSpecularGlossiness": "export the model with metallic-roughness materials",
}

func (r *reader) checkVersion() {
	asset := r.root.field("asset")
	if !asset.exists() {
		asset.fail("this is missing, so the file is JSON but no glTF 2.0")
	}
	// Some writers give the version as a number.
	read := func(v value) string { return strings.Trim(string(v.required().raw()), `"`) }
	version := asset.field("version")
	if major, _, _ := strings.Cut(read(version), "."); major != "2" {
		version.fail("the file is glTF %.20s; export it as glTF 2.0", read(version))
	}
	if least := asset.field("minVersion"); least.exists() && !slices.Contains([]string{"2", "2.0"}, read(least)) {
		least.fail("the file needs glTF %.20s; export it as glTF 2.0", read(least))
	}
}

func (r *reader) checkExtensions() {
	required := r.root.field("extensionsRequired")
	var lacking, advice []string
	for _, item := range required.items() {
		if name := item.required().string(""); !slices.Contains(supported, name) && len(lacking) < 10 {
			lacking = append(lacking, name)
			if cure, ok := cures[name]; ok {
				advice = append(advice, "; "+cure)
			}
		}
	}
	if len(lacking) > 0 {
		required.fail("the file needs what is not supported: %s%s", strings.Join(lacking, ", "), strings.Join(advice, ""))
	}
	used := r.root.field("extensionsUsed")
	for _, item := range used.items() {
		if name := item.required().string(""); !slices.Contains(supported, name) {
			r.warn(used, "%s is not supported, and is ignored", name)
		}
	}
}
