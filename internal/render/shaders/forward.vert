#version 450
#extension GL_GOOGLE_include_directive : require

// Variants: TEXTURED,TEXTURED+BUMPED,UNLIT,TEXTURED+UNLIT ALPHA

#include "math.glsl"
#include "switches.glsl"
#include "view.glsl"
#include "instance.glsl"
#include "material.glsl"
#define VARYING out
#include "varyings.glsl"

layout(location = 4) in vec3 inPosition;
layout(location = 5) in vec3 inNormal;
layout(location = 6) in vec4 inColor;
#ifdef TEXTURED
layout(location = 7) in vec2 inUV;
layout(location = 8) in vec2 inUV2;
#endif
#ifdef BUMPED
layout(location = 9) in vec4 inTangent;
#endif

void main() {
	Instance it = thisInstance();
	vec3 p = placePoint(it, inPosition);
	gl_Position = project(it, p);
	position = p;
	color = inColor * material.color * vec4(it.tint.rgb, 1);
#ifdef UNLIT
	gl_PointSize = 1; // Vulkan needs it for points; spirv-cross drops it under --hlsl-enable-compat
#else
	normal = placeNormal(it, inNormal);
#endif
#ifdef TEXTURED
	uvs = vec4(inUV, inUV2);
#endif
#ifdef BUMPED
	tangent = vec4(unit(placeVector(it, inTangent.xyz)), inTangent.w * draw.handedness);
#endif
#ifdef ALPHA
	fade = clamp(it.tint.a, 0, 1);
#endif
}
