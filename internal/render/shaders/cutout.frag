#version 450
#extension GL_GOOGLE_include_directive : require

// Drops the parts of a shadow caster that light passes through.

#include "material.glsl"

layout(location = 0) in vec4 uvs;
layout(location = 1) in float opacity;

layout(set = 1, binding = 1) uniform texture2D colorTexture;
layout(set = 1, binding = 2) uniform sampler colorSampler;

void main() {
	if (opacity * material.color.a * READ(color).a < max(material.cutoff, 0.5 * material.blended)) {
		discard;
	}
}
