#version 450
#extension GL_GOOGLE_include_directive : require

#include "scene.glsl"
#include "material.glsl"
#define VARYING out
#include "varyings.glsl"

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec4 inColor;
#ifdef TEXTURED
layout(location = 3) in vec2 inUV;
layout(location = 4) in vec2 inUV2;
#endif

struct Instance {
	vec4 x, y, z; // the rows of the world transform
	vec4 tint;
};

layout(set = 1, binding = 0, std430) readonly buffer Transforms { Instance instances[]; };

layout(push_constant) uniform Draw {
	int firstInstance;
	float handedness; // -1 for mirrored instances, otherwise 1
} draw;

// Tests the bits, since a compiler may assume that no comparison meets NaN.
bool isFinite(float v) { return (floatBitsToUint(v) & 0x7f800000u) != 0x7f800000u; }

void main() {
	Instance it = instances[draw.firstInstance + gl_InstanceIndex];
	vec3 x = it.x.xyz, y = it.y.xyz, z = it.z.xyz;
	vec3 origin = vec3(it.x.w, it.y.w, it.z.w) - view.position.xyz;
	vec3 p = vec3(dot(x, inPosition), dot(y, inPosition), dot(z, inPosition)) + origin;

	// One bad number reaches every vertex of its instance, so all of them collapse to a point out of view.
	bool sound = isFinite(dot(vec4(p, 0) + it.tint, vec4(1)));
	gl_Position = sound ? view.toClip * vec4(p, 1) : vec4(2, 2, 2, 1);
	color = inColor * material.color * vec4(it.tint.rgb, 1);

#ifdef UNLIT
	gl_PointSize = 1; // Vulkan needs it for points; spirv-cross drops it under --hlsl-enable-compat
#else
	// The cofactor matrix is the inverse transpose without its division, so it also serves a flattened mesh.
	vec3 n = vec3(dot(cross(y, z), inNormal), dot(cross(z, x), inNormal), dot(cross(x, y), inNormal));
	normal = n * (draw.handedness * inversesqrt(max(dot(n, n), 1e-36)));
	position = p;
#endif
#ifdef TEXTURED
	uvs = vec4(inUV, inUV2);
#endif
#ifdef ALPHA
	fade = clamp(it.tint.a, 0, 1);
#endif
}
