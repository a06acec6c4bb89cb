// Group 2: a material. The layout matches materialUniform in package render. Map i has its texture at binding
// 1 + 2i and its sampler at 2 + 2i.

const int colorSlot = 0, metalRoughSlot = 1, emissiveSlot = 4;

struct Map {
	vec4 u; // u = dot(xyz, (uv, 1)); w is 1 to use the second set of coordinates
	vec4 v; // likewise; w is 1 if the map has a texture
};

layout(set = 2, binding = 0, std140) uniform Material {
	vec4 color;
	vec4 emissive;
	float metallic;
	float roughness;
	float cutoff;  // pixels of less opacity are dropped
	float blended; // 1 if opacity mixes the surface with what lies behind it
	Map maps[5];
} material;
