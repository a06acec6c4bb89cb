layout(push_constant) uniform Constants {
	vec4 corners; // left, bottom, right and top, in clip space
	vec4 color;
	vec4 coords;  // where a texture is read; each fragment shader says how
	float depth;  // at the left edge
	float tilt;   // added to the depth at the right edge
	float stride; // from one instance to the next, to the right
} constants;
