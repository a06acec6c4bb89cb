// What a pass that covers the screen reads and writes.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 outColor;

layout(set = 0, binding = 0) uniform texture2D source;
layout(set = 0, binding = 1) uniform sampler sourceSampler;

vec4 read(vec2 at) { return textureLod(sampler2D(source, sourceSampler), at, 0); }
