// Group 0: what all the draws of one camera share. The layout matches viewUniform in package render, and shadow
// passes bind only its start.
//
// Shaders work in world axes with the camera at the origin, which keeps a mesh whole far from the world's origin.
// All light is multiplied by the exposure before it gets here.

layout(set = 0, binding = 0, std140) uniform View {
	mat4 toClip;
	vec4 position; // w is the exposure
#ifndef SHADOW_PASS
	vec4 back;    // xyz - w * point leads from a point toward the viewer, in perspective and in parallel views
	vec4 forward; // of unit length; w is minus the near plane's distance
	vec4 rays[3]; // rays[0] * x + rays[1] * y + rays[2] is the direction seen at a point of clip space

	vec4 sunDirection; // toward the first directional light
	vec4 sunColor;
	vec4 sky[3];        // the colours at the top, the horizon and the bottom; sky[0].w is the share of cloud
	vec4 ambient[3];    // likewise, of the light that surfaces get
	vec4 irradiance[3]; // that light on a matt surface: the factors of 1, normal.y and its square
	vec4 panorama;      // the cosine and sine of its rotation, its brightness, and the blur of the background
	vec4 fogColor;
	vec4 fog; // where it starts, and its exponential, squared and linear rates

	vec4 tiles;  // a pixel times xy plus zw is its tile of the cluster grid
	vec4 slices; // log2(1 + depth * x + y) * z is a depth's slice
	ivec4 grid;  // its columns, rows and slices, and the view's first word of Clusters

	vec4 sunAxes[3];  // from a point to the sun's space: across, up, and depth as the shadow map holds it
	vec4 cascades[4]; // from there to the atlas: xy is added after scaling by zw
	vec4 cascadeEnds; // their depths from the camera
	vec4 cascadeTexels; // the width of a texel in each, in metres
	vec4 sunAtlas;    // its size in texels, the shadow distance, and 1 over the depth in which shadows fade
	vec4 lampAtlas;   // its size in texels, the side of a tile, and the tiles in a row
#endif
} view;
