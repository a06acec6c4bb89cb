// Morphing and skinning, which bend a vertex within its model's space. The layouts match Pose and Morph in package
// scenequeue, and addMorphs in package render. SKIN_LOCATION is the first that the shader's other inputs leave free.

layout(location = SKIN_LOCATION) in uvec4 inJoints;
layout(location = SKIN_LOCATION + 1) in vec4 inWeights;

layout(set = 2, binding = 0, std430) readonly buffer Poses { uvec4 poses[]; };
layout(set = 2, binding = 1, std430) readonly buffer Joints { vec4 jointRows[]; };
layout(set = 2, binding = 2, std430) readonly buffer Morphs { uvec2 morphs[]; };
layout(set = 3, binding = 0, std430) readonly buffer Targets { uint targets[]; };

const uint none = 0xffffffffu;

// offsetOf reads one of a morph target's lists: 0 for positions, 1 for normals and 2 for tangents.
vec3 offsetOf(uint target, uint list) {
	uint first = targets[3u * target + list];
	if (first == 0u) {
		return vec3(0);
	}
	uint at = first + 3u * uint(gl_VertexIndex);
	return uintBitsToFloat(uvec3(targets[at], targets[at + 1u], targets[at + 2u]));
}

vec4 skinRow(uvec4 rows) {
	return jointRows[rows.x] * inWeights.x + jointRows[rows.y] * inWeights.y +
		jointRows[rows.z] * inWeights.z + jointRows[rows.w] * inWeights.w;
}

void bend(inout vec3 p, inout vec3 n, inout vec3 t) {
	uvec4 pose = poses[draw.firstInstance + gl_InstanceIndex];
	for (uint i = pose.y; i < pose.z; i++) {
		uint target = morphs[i].x;
		float weight = uintBitsToFloat(morphs[i].y);
		p += weight * offsetOf(target, 0u);
#if !defined(SHADOW_PASS) && !defined(UNLIT)
		n += weight * offsetOf(target, 1u);
#endif
#ifdef BUMPED
		t += weight * offsetOf(target, 2u);
#endif
	}
	if (pose.x != none) {
		uvec4 rows = 3u * (pose.x + inJoints);
		Instance skin = Instance(skinRow(rows), skinRow(rows + 1u), skinRow(rows + 2u), vec4(0));
		p = placeVector(skin, p) + vec3(skin.x.w, skin.y.w, skin.z.w);
		n = turnNormal(skin, n);
		t = placeVector(skin, t);
	}
}
