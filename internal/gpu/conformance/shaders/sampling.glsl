#include "constants.glsl"

layout(set = 0, binding = 1) uniform sampler reader;

layout(location = 0) in vec4 color;
layout(location = 0) out vec4 result;
