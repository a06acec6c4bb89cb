#version 450
#extension GL_GOOGLE_include_directive : require

// Variants: ALPHA POSED

#define SHADOW_PASS
#include "math.glsl"
#include "switches.glsl"
#include "view.glsl"
#include "instance.glsl"

layout(location = 4) in vec3 inPosition;
#ifdef ALPHA
layout(location = 5) in vec3 inNormal;
layout(location = 6) in vec4 inColor;
layout(location = 7) in vec2 inUV;
layout(location = 8) in vec2 inUV2;

layout(location = 0) out vec4 uvs;
layout(location = 1) out float opacity;
#endif

#ifdef POSED
#ifdef ALPHA
#define SKIN_LOCATION 9
#else
#define SKIN_LOCATION 5
#endif
#include "pose.glsl"
#endif

void main() {
	Instance it = thisInstance();
	vec3 p = inPosition;
#ifdef POSED
	vec3 n = vec3(0), t = vec3(0);
	bend(p, n, t);
#endif
	gl_Position = project(it, placePoint(it, p));
#ifdef ALPHA
	uvs = vec4(inUV, inUV2);
	opacity = inColor.a;
#endif
}
