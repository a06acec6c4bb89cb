#version 450
#extension GL_GOOGLE_include_directive : require

// Draws one face of one mip of the sky's light: the panorama under GGX's lobe, seen head on.
// draw.values is the face, the roughness, the number of samples and the angle that one of the face's texels covers.

#include "math.glsl"
#include "switches.glsl"
#include "source.glsl"

vec3 direction(float face, vec2 p) {
	float side = face == 0 || face == 2 || face == 4 ? 1 : -1;
	return face < 2 ? vec3(side, -p.y, -side * p.x) : face < 4 ? vec3(p.x, side, side * p.y) : vec3(side * p.x, -p.y, side);
}

void main() {
	vec3 n = unit(direction(draw.values.x, uv * 2 - 1));
	vec3 t = unit(cross(abs(n.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0), n)), b = cross(n, t);
	float alpha = draw.values.y * draw.values.y, a2 = max(alpha * alpha, 1e-8), count = draw.values.z;
	float texelsPerRadian = textureSize(sampler2D(source, sourceSampler), 0).y / pi;

	vec4 sum = vec4(0);
	for (float i = 0; i < count; i++) {
		// The samples lie on a golden spiral, and leave out the share of the lobe that is below the horizon.
		float u = (i + 0.5) / count / (1 + a2), around = fract(i * 0.618034) * 2 * pi;
		float nh2 = (1 - u) / (1 + (a2 - 1) * u), nl = 2 * nh2 - 1;
		vec3 l = n * nl + (t * cos(around) + b * sin(around)) * sqrt(max(1 - nl * nl, 0));
		// Each is read from the mip whose texels are as wide as the gaps between the samples.
		float d = a2 / (1 + (a2 - 1) * u);
		float gap = max(1.3 * sqrt(4 * pi * d * d / (a2 * (1 + a2) * count)), draw.values.w);
		sum += vec4(textureLod(sampler2D(source, sourceSampler), panoramaUV(l), log2(gap * texelsPerRadian)).rgb, 1) * nl;
	}
	outColor = sum / sum.a;
}
