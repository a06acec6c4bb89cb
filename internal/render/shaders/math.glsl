const float pi = 3.14159265;

// Tests the bits, since a compiler may assume that no comparison meets NaN.
bool isFinite(float v) { return (floatBitsToUint(v) & 0x7f800000u) != 0x7f800000u; }

// unit leaves a zero vector as it is.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

float largest(vec3 v) { return max(v.x, max(v.y, v.z)); }

// panoramaUV returns where a direction lies in a panorama, whose middle is toward +X.
vec2 panoramaUV(vec3 d) {
	return vec2(0.5 + atan(d.z, d.x + 1e-9) / (2 * pi), 0.5 - atan(d.y, length(d.xz)) / pi);
}
