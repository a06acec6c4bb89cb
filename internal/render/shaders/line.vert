#version 450
#extension GL_GOOGLE_include_directive : require

#include "view.glsl"

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec4 inColor;

layout(location = 0) out vec4 color;

void main() {
	// A little toward the viewer, so that a line that lies on a surface shows.
	vec3 p = inPosition - view.position.xyz;
	p += 0.004 * (view.back.w != 0 ? -p : view.back.xyz * abs(dot(p, view.back.xyz)));
	gl_Position = view.toClip * vec4(p, 1);
	color = inColor;
}
