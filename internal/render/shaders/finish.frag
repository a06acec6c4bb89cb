#version 450
#extension GL_GOOGLE_include_directive : require

// Stretches a picture over the target, and adds draw.amount of its bloom and tone maps it as the switches say.

#include "math.glsl"
#include "switches.glsl"
#include "source.glsl"
#include "tone.glsl"

layout(set = 1, binding = 0) uniform texture2D bloom;
layout(set = 1, binding = 1) uniform sampler bloomSampler;

void main() {
	vec4 pixel = read(uv);
	if (on(withBloom)) {
		pixel.rgb += textureLod(sampler2D(bloom, bloomSampler), uv, 0).rgb * draw.amount;
	}
	outColor = vec4(toneMap(pixel), 1);
}
