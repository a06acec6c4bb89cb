#version 450
#extension GL_GOOGLE_include_directive : require
#include "sampling.glsl"

layout(set = 0, binding = 0) uniform texture2DArray source;

// The coords are u, v, the layer and the depth to compare.
void main() { result = color * texture(sampler2DArrayShadow(source, reader), constants.coords); }
