// Group 0: what all the draws of one camera share. The layouts match viewUniform and lightsUniform in package render.
//
// Shaders work in world axes with the camera at the origin, which keeps a mesh whole far from the world's origin.

layout(set = 0, binding = 0, std140) uniform View {
	mat4 toClip;
	vec4 position;
	vec4 back; // xyz - w * point leads from a point toward the viewer, in perspective and in parallel views
} view;

const int maxLights = 256;

struct Light {
	vec4 position;  // w is 1 / range², or 0 with no range; negative for a directional light
	vec4 direction; // toward the light; w scales the cosine of the angle from a spot's axis
	vec4 color;     // w is added to the scaled cosine
};

layout(set = 0, binding = 1, std140) uniform Lights {
	vec3 ambient;
	int count;
	vec4 sunDirection; // toward the first directional light, which is not in the list
	vec4 sunColor;
	Light list[maxLights];
} lights;
