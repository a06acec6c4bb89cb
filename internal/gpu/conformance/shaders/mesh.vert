#version 450

layout(location = 0) in vec4 position;
layout(location = 1) in vec4 tint;
layout(location = 2) in uvec4 extra; // added to the tint, in steps of 1/65535

layout(location = 0) out vec4 color;

void main() {
	gl_Position = position;
	gl_PointSize = 1;
	color = tint + vec4(extra) / 65535.0;
}
