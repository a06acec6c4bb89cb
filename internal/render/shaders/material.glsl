// Group 1: a material. The layout matches materialUniform in package render. Map i has its texture at binding
// 1 + 2i and its sampler at 2 + 2i.

const int colorSlot = 0, metalRoughSlot = 1, normalSlot = 2, occlusionSlot = 3, emissiveSlot = 4;

struct Map {
	vec4 u; // u = dot(xyz, (uv, 1)); w is 1 to use the second set of coordinates
	vec4 v; // likewise; w is the strength of a normal or occlusion map
};

layout(set = 1, binding = 0, std140) uniform Material {
	vec4 color;
	vec4 emissive;
	float metallic;
	float roughness;
	float cutoff;  // pixels of less opacity are dropped
	float blended; // 1 if opacity mixes the surface with what lies behind it
	Map maps[5];
} material;

vec2 mapUV(Map map, vec4 uvs) {
	vec3 uv = vec3(map.u.w != 0 ? uvs.zw : uvs.xy, 1);
	return vec2(dot(map.u.xyz, uv), dot(map.v.xyz, uv));
}

#define READ(name) texture(sampler2D(name##Texture, name##Sampler), mapUV(material.maps[name##Slot], uvs))
