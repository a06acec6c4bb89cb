#version 450

layout(location = 0) in vec4 shift; // these two are the instance's
layout(location = 1) in vec4 tint;
layout(location = 2) in vec2 position;

layout(location = 0) out vec4 color;

void main() {
	gl_Position = vec4(position + shift.xy, 0, 1);
	color = tint;
}
