#version 450
#extension GL_GOOGLE_include_directive : require

#include "constants.glsl"

layout(constant_id = 0) const int fixedSwitches = -1;

layout(location = 0) in vec4 color;
layout(location = 0) out vec4 result;

// Each of the three lowest switches turns on one channel.
void main() {
	int on = fixedSwitches >= 0 ? fixedSwitches : int(constants.coords.x);
	result = color * vec4(on & 1, on >> 1 & 1, on >> 2 & 1, 1);
}
