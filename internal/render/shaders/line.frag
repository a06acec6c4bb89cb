#version 450
#extension GL_GOOGLE_include_directive : require

#include "math.glsl"

layout(location = 0) in vec4 color;
layout(location = 0) out vec4 outColor;

void main() { outColor = isFinite(dot(color, vec4(1))) ? vec4(clamp(color.rgb, 0, 1), 1) * clamp(color.a, 0, 1) : vec4(0); }
