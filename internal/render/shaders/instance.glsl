// The transform buffer's entry. Every pass that draws meshes places their vertices through this file.
//
// It comes as vertex attributes, which a software device reads many times as fast as a storage buffer.

layout(location = 0) in vec4 inRowX;
layout(location = 1) in vec4 inRowY;
layout(location = 2) in vec4 inRowZ;
layout(location = 3) in vec4 inTint;

struct Instance {
	vec4 x, y, z; // the rows of the world transform
	vec4 tint;
};

Instance thisInstance() { return Instance(inRowX, inRowY, inRowZ, inTint); }

vec3 placeVector(Instance it, vec3 v) { return vec3(dot(it.x.xyz, v), dot(it.y.xyz, v), dot(it.z.xyz, v)); }

// placePoint returns a vertex's position as seen from the view's.
vec3 placePoint(Instance it, vec3 p) {
	return placeVector(it, p) + (vec3(it.x.w, it.y.w, it.z.w) - view.position.xyz);
}

// The cofactor matrix is the inverse transpose without its division, so it also serves a flattened mesh.
vec3 turnNormal(Instance it, vec3 normal) {
	vec3 x = it.x.xyz, y = it.y.xyz, z = it.z.xyz;
	return vec3(dot(cross(y, z), normal), dot(cross(z, x), normal), dot(cross(x, y), normal));
}

vec3 placeNormal(Instance it, vec3 normal) {
	vec3 n = turnNormal(it, normal);
	return n * (draw.handedness * inversesqrt(max(dot(n, n), 1e-36)));
}

// One bad number reaches every vertex of its instance, so all of them collapse to a point out of view.
vec4 project(Instance it, vec3 p) {
	return isFinite(dot(vec4(p, 0) + it.tint, vec4(1))) ? view.toClip * vec4(p, 1) : vec4(2, 2, 2, 1);
}
