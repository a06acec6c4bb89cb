#version 450
#extension GL_GOOGLE_include_directive : require
#include "sampling.glsl"

layout(set = 0, binding = 0) uniform textureCube source;

// The coords are a direction and the mip.
void main() { result = color * textureLod(samplerCube(source, reader), constants.coords.xyz, constants.coords.w); }
