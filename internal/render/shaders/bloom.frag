#version 450
#extension GL_GOOGLE_include_directive : require

// Variants: FIRST,UP

// Halves a picture, or with UP doubles one and gives it the opacity draw.amount. FIRST keeps only what is brighter
// than a screen can show. draw.values.xy is the size of one of the source's texels.

#include "math.glsl"
#include "switches.glsl"
#include "source.glsl"

vec4 tap(float x, float y) {
	vec3 c = read(uv + vec2(x, y) * draw.values.xy).rgb;
#ifdef FIRST
	// The excess starts gently, and a lone bright pixel counts for less so that it does not flicker.
	float peak = max(largest(c), 1), over = peak - 1;
	return vec4(c * (over * over / ((over + 0.5) * peak)), 1) / (1 + peak / 16);
#else
	return vec4(c, 1);
#endif
}

void main() {
	vec4 sum = tap(-0.75, -0.75) + tap(0.75, -0.75) + tap(-0.75, 0.75) + tap(0.75, 0.75);
#ifdef UP
	outColor = sum / sum.a * draw.amount;
#else
	outColor = sum / sum.a;
#endif
}
