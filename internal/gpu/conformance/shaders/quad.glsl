#include "constants.glsl"

// quadPosition returns a corner of two counter-clockwise triangles.
vec4 quadPosition() {
	vec2 corner = vec2((0x16 >> gl_VertexIndex) & 1, (0x34 >> gl_VertexIndex) & 1);
	vec2 p = mix(constants.corners.xy, constants.corners.zw, corner);
	return vec4(p.x + constants.stride * float(gl_InstanceIndex), p.y, constants.depth + constants.tilt * corner.x, 1);
}
