#version 450
#extension GL_GOOGLE_include_directive : require

// Variants: TEXTURED,TEXTURED+BUMPED,UNLIT,TEXTURED+UNLIT ALPHA POSED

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

#ifdef POSED
#if defined(BUMPED)
#define SKIN_LOCATION 10
#elif defined(TEXTURED)
#define SKIN_LOCATION 9
#else
#define SKIN_LOCATION 7
#endif
#include "pose.glsl"
#endif

void main() {
	Instance it = thisInstance();
	vec3 p = inPosition, n = inNormal, t = vec3(0);
#ifdef BUMPED
	t = inTangent.xyz;
#endif
#ifdef POSED
	bend(p, n, t);
#endif
	p = placePoint(it, p);
	gl_Position = project(it, p);
	position = p;
	color = inColor * material.color * vec4(it.tint.rgb, 1);
#ifdef UNLIT
	gl_PointSize = 1; // Vulkan needs it for points; spirv-cross drops it under --hlsl-enable-compat
#else
	normal = placeNormal(it, n);
#endif
#ifdef TEXTURED
	uvs = vec4(inUV, inUV2);
#endif
#ifdef BUMPED
	tangent = vec4(unit(placeVector(it, t)), inTangent.w * draw.handedness);
#endif
#ifdef ALPHA
	fade = clamp(it.tint.a, 0, 1);
#endif
}
