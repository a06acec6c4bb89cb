#version 450
#extension GL_GOOGLE_include_directive : require
#include "sampling.glsl"

layout(set = 0, binding = 0) uniform texture2DArray source;

// The coords are u, v, the layer and the mip.
void main() { result = color * textureLod(sampler2DArray(source, reader), constants.coords.xyz, constants.coords.w); }
