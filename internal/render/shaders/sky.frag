#version 450
#extension GL_GOOGLE_include_directive : require

#include "math.glsl"
#include "switches.glsl"
#include "view.glsl"
#include "tone.glsl"
#include "environment.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 outColor;

layout(set = 0, binding = 8) uniform texture2D panorama;

float hash(vec2 p) {
	vec3 q = fract(p.xyx * 0.1031);
	q += dot(q, q.yzx + 33.33);
	return fract((q.x + q.y) * q.z);
}

float valueNoise(vec2 p) {
	vec2 i = floor(p), f = p - i;
	f = f * f * (3 - 2 * f);
	return mix(mix(hash(i), hash(i + vec2(1, 0)), f.x), mix(hash(i + vec2(0, 1)), hash(i + 1), f.x), f.y);
}

vec2 octave(vec2 p) { return vec2(1.6 * p.x + 1.2 * p.y, 1.6 * p.y - 1.2 * p.x) + 7.3; }

// underClouds lays a flat sheet of cloud over the clear sky.
vec3 underClouds(vec3 clear, vec3 d) {
	vec2 p0 = intoPanorama(d).xz * (1.7 / (max(d.y, 0) + 0.12)), p1 = octave(p0), p2 = octave(p1), p3 = octave(p2);
	float thickness = 0.5 * valueNoise(p0) + 0.26 * valueNoise(p1) + 0.14 * valueNoise(p2) + 0.07 * valueNoise(p3) +
		0.03 * valueNoise(octave(p3)) - mix(0.8, 0.05, view.sky[0].w);
	vec3 cloud = mix(view.sky[1].rgb, vec3(largest(view.sky[1].rgb)), 0.7) * (1.25 - 0.9 * max(thickness - 0.1, 0));
	return mix(clear, cloud, smoothstep(0, 0.28, thickness) * smoothstep(0.01, 0.2, d.y));
}

vec3 procedural(vec3 d) {
	vec3 light = gradient(view.sky[0].rgb, view.sky[1].rgb, view.sky[2].rgb, d.y, horizonSharpness);
	if (on(withClouds)) {
		light = underClouds(light, d);
	}
	if (on(withSun)) {
		vec3 off = d - view.sunDirection.xyz;
		float angle2 = dot(off, off);
		float disc = clamp((0.00034 - angle2) * 1e4, 0, 1), glow = 0.0006 / (angle2 + 0.003) + 0.02 / (angle2 + 0.3);
		light += view.sunColor.rgb * (12 * disc + glow) * clamp(d.y * 40 + 1, 0, 1);
	}
	return light;
}

vec3 fromPanorama(vec3 d) {
	// The mip comes from the angle that a pixel covers, since the coordinates jump at the seam and the poles.
	float texels = length(dFdy(d)) / pi * textureSize(sampler2D(panorama, skySampler), 0).y;
	if (view.panorama.w > 0) {
		return blurredPanorama(d, view.panorama.w);
	}
	return textureLod(sampler2D(panorama, skySampler), panoramaUV(intoPanorama(d)), log2(texels)).rgb * view.panorama.z;
}

void main() {
	vec3 d = unit(view.rays[0].xyz * (uv.x * 2 - 1) + view.rays[1].xyz * (1 - uv.y * 2) + view.rays[2].xyz);
	vec3 light = on(withPanorama) ? fromPanorama(d) : procedural(d);
	if (on(withFog)) {
		// The ground is lost in fog, which reaches the higher the thicker it is.
		light = mix(view.fogColor.rgb, light, smoothstep(0, view.fogColor.w, d.y));
	}
	// Noise of about one step of a screen hides the bands in so slow a gradient.
	float grain = fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029))) - 0.5;
	outColor = store(vec4(light * (1 + 0.012 * grain), 1));
}
