#version 450
#extension GL_GOOGLE_include_directive : require
#include "quad.glsl"

layout(set = 0, binding = 0) uniform Base { vec4 base; };
layout(set = 1, binding = 0, std430) readonly buffer Instances { vec4 instances[]; };

layout(location = 0) out vec4 color;

void main() {
	gl_Position = quadPosition();
	color = base + instances[gl_InstanceIndex];
}
