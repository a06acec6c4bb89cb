#version 450

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 outColor;

layout(set = 0, binding = 0) uniform texture2D picture;
layout(set = 0, binding = 1) uniform sampler pictureSampler;

void main() { outColor = vec4(textureLod(sampler2D(picture, pictureSampler), uv, 0).rgb, 1); }
