#version 450
#extension GL_GOOGLE_include_directive : require

#include "scene.glsl"
#include "material.glsl"
#include "lighting.glsl"
#define VARYING in
#include "varyings.glsl"

layout(location = 0) out vec4 outColor; // premultiplied

#ifdef TEXTURED
layout(set = 2, binding = 1) uniform texture2D colorTexture;
layout(set = 2, binding = 2) uniform sampler colorSampler;
layout(set = 2, binding = 3) uniform texture2D metalRoughTexture;
layout(set = 2, binding = 4) uniform sampler metalRoughSampler;
layout(set = 2, binding = 9) uniform texture2D emissiveTexture;
layout(set = 2, binding = 10) uniform sampler emissiveSampler;

vec4 readMap(Map map, texture2D image, sampler how) {
	vec4 value = vec4(1);
	if (map.v.w != 0) {
		vec3 uv = vec3(map.u.w != 0 ? uvs.zw : uvs.xy, 1);
		value = texture(sampler2D(image, how), vec2(dot(map.u.xyz, uv), dot(map.v.xyz, uv)));
	}
	return value;
}
#define MAP(name) readMap(material.maps[name##Slot], name##Texture, name##Sampler)
#else
#define MAP(name) vec4(1)
#endif

void main() {
	vec4 base = color * MAP(color);
	vec3 light = material.emissive.rgb * MAP(emissive).rgb;
#ifdef UNLIT
	light += base.rgb;
#else
	vec4 metalRough = MAP(metalRough);
	vec3 facing = gl_FrontFacing ? normal : -normal;
	light += shade(makeSurface(position, facing, base.rgb,
		material.metallic * metalRough.b, material.roughness * metalRough.g));
#endif

#ifdef ALPHA
	// This comes last because the maps above need their neighbours' coordinates.
	float opacity = clamp(base.a, 0, 1);
	if (opacity < material.cutoff) {
		discard;
	}
	outColor = vec4(light, 1) * (fade * mix(1, opacity, material.blended));
#else
	outColor = vec4(light, 1);
#endif
}
