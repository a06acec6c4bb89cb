#version 450
#extension GL_GOOGLE_include_directive : require

// Variants: TEXTURED,TEXTURED+BUMPED,UNLIT,TEXTURED+UNLIT ALPHA

#include "math.glsl"
#include "switches.glsl"
#include "view.glsl"
#include "material.glsl"
#include "tone.glsl"
#include "environment.glsl"
#include "shadows.glsl"
#include "lighting.glsl"
#define VARYING in
#include "varyings.glsl"

layout(location = 0) out vec4 outColor; // see tone.glsl

#ifdef TEXTURED
layout(set = 1, binding = 1) uniform texture2D colorTexture;
layout(set = 1, binding = 2) uniform sampler colorSampler;
layout(set = 1, binding = 3) uniform texture2D metalRoughTexture;
layout(set = 1, binding = 4) uniform sampler metalRoughSampler;
layout(set = 1, binding = 5) uniform texture2D normalTexture;
layout(set = 1, binding = 6) uniform sampler normalSampler;
layout(set = 1, binding = 7) uniform texture2D occlusionTexture;
layout(set = 1, binding = 8) uniform sampler occlusionSampler;
layout(set = 1, binding = 9) uniform texture2D emissiveTexture;
layout(set = 1, binding = 10) uniform sampler emissiveSampler;
#define MAP(name, which) (on(which) ? READ(name) : vec4(1))
#else
#define MAP(name, which) vec4(1)
#endif

#ifdef BUMPED
// bump returns the normal that the map gives the surface's front.
vec3 bump(vec3 n) {
	// With no tangents, the directions in which the map's coordinates rise are found from the neighbouring pixels.
	vec2 uv = mapUV(material.maps[normalSlot], uvs);
	vec2 uvX = dFdx(uv), uvY = dFdy(uv);
	vec3 pX = dFdx(position), pY = dFdy(position);
	float turn = uvX.x * uvY.y - uvY.x * uvX.y < 0 ? -1 : 1;
	vec3 t = (pX * uvY.y - pY * uvX.y) * turn;
	float side = dot(cross(n, t), pX * uvY.x - pY * uvX.x) * turn < 0 ? -1 : 1;
	if (abs(tangent.w) > 0) {
		t = tangent.xyz;
		side = sign(tangent.w);
	}
	t = unit(t - n * dot(n, t));

	vec3 mapped = READ(normal).xyz * 2 - 1;
	mapped.xy *= material.maps[normalSlot].v.w;
	return unit(t * mapped.x + cross(n, t) * (side * mapped.y) + n * max(mapped.z, 1e-3));
}
#endif

#ifndef UNLIT
Surface makeSurface(vec3 base) {
	Surface s;
	s.position = position;
	s.toViewer = unit(view.back.xyz - view.back.w * position);
	float facing = gl_FrontFacing ? 1 : -1;
	s.plane = dot(normal, normal) > 1e-12 ? unit(normal) * facing : s.toViewer;
#ifdef BUMPED
	s.normal = bump(s.plane * facing) * facing;
#else
	s.normal = s.plane;
#endif
	vec4 metalRough = MAP(metalRough, withMetalRoughMap);
	s.color = base;
	s.metallic = on(withGloss) ? material.metallic * metalRough.b : 0;
	s.roughness = material.roughness * metalRough.g;
	s.occlusion = on(withOcclusionMap) ? mix(1, MAP(occlusion, withOcclusionMap).r, material.maps[occlusionSlot].v.w) : 1;
	return s;
}
#endif

void main() {
	vec4 base = color * MAP(color, withColorMap);
	vec3 emitted = material.emissive.rgb * MAP(emissive, withEmissiveMap).rgb;
#ifdef UNLIT
	vec4 light = vec4(base.rgb + emitted, 0);
#else
	vec4 light = vec4(shade(makeSurface(base.rgb)) + emitted * view.position.w, 1);
#endif
	if (on(withFog)) {
		light = mix(vec4(view.fogColor.rgb, 1), light, clearness(position));
	}
#ifdef UNLIT
	outColor = on(withFog | withHDR) ? store(light) : light;
#else
	outColor = store(vec4(light.rgb, 1));
#endif

#ifdef ALPHA
	// This comes last because the maps above need their neighbours' coordinates.
	float opacity = clamp(base.a, 0, 1);
	if (!(opacity >= material.cutoff)) {
		discard;
	}
	if (draw.amount != 0) { // the pipeline blends
		outColor = vec4(outColor.rgb, 1) * (fade * mix(1, opacity, material.blended));
	}
#endif
}
