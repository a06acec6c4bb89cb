#version 450
#extension GL_GOOGLE_include_directive : require
#include "sampling.glsl"

layout(set = 0, binding = 0) uniform texture2D source;

// The coords are u, v, nothing and the mip.
void main() { result = color * textureLod(sampler2D(source, reader), constants.coords.xy, constants.coords.w); }
