// How a surface answers light: glTF's metallic-roughness model. docs/rendering.md has the maths.

// Lamp is a light other than the sun. It is lampUniform in package render.
struct Lamp {
	vec4 position;  // w is 1 / range², or 0 for a directional light
	vec4 direction; // toward the light; w scales the cosine of the angle from a spot's axis
	vec4 color;     // w is added to the scaled cosine
	vec4 shadow;    // a spot's right-hand axis times its zoom; w is its first tile in the atlas, or -1
};

// A software device reads uniforms much faster than storage.
layout(set = 0, binding = 1, std140) uniform Lamps { Lamp lamps[1024]; };
// For each view, a word for each cluster and then their lists. Reading is the dearest part of a lamp, so a word holds
// three, in 10 bits each from the lowest up. A cluster's word has up to three itself, and their number in its top two
// bits. If those are 0, it is the start of its list << 8 | the number of lamps.
layout(set = 0, binding = 2, std430) readonly buffer Clusters { uint clusters[]; };

const float plasticReflectance = 0.04;

struct Surface {
	vec3 position, toViewer;
	vec3 plane, normal; // without and with the normal map
	vec3 color;
	float metallic, roughness, occlusion;
};

// reflected returns how much reaches the viewer of white light of some strength from a direction.
vec3 reflected(Surface s, vec3 toLight, float strength) {
	vec3 halfway = toLight + s.toViewer; // its length is twice the cosine of its angle to either
	float length2 = max(dot(halfway, halfway), 1e-12), toUnit = inversesqrt(length2);
	float nl = clamp(dot(s.normal, toLight), 0, 1);
	float nv = clamp(dot(s.normal, s.toViewer), 1e-3, 1);
	float nh = clamp(dot(s.normal, halfway) * toUnit, 0, 1);
	float grazing = 1 - 0.5 * length2 * toUnit;

	// A perfect mirror would show a light of no size as an infinitely small spot.
	float alpha = max(s.roughness * s.roughness, 0.004), a2 = alpha * alpha;
	float d = 1 - nh * nh + nh * nh * a2;
	// GGX's distribution times pi, over Hammon's approximation of Smith's masking term.
	float highlight = a2 / (d * d * 2 * mix(2 * nl * nv, nl + nv, alpha));
	float g2 = grazing * grazing, rim = g2 * g2 * grazing;
	vec3 light = s.color * (1 - rim) + mix(plasticReflectance, 1, rim) * highlight;
	if (on(withGloss)) {
		light = mix(light, mix(s.color, vec3(1), rim) * highlight, s.metallic);
	}
	return light * (nl * strength / pi);
}

// fromAround is the split sum, with Karis's fit in place of a table. Light that is scattered more than once is put
// back, so that a white surface under even light shows exactly that light.
vec3 fromAround(Surface s) {
	float nv = clamp(dot(s.normal, s.toViewer), 0, 1);
	vec4 r = s.roughness * vec4(-1, -0.0275, -0.572, 0.022) + vec4(1, 0.0425, 1.04, -0.04);
	float x = 1 - nv, x2 = x * x;
	vec2 fit = vec2(-1.04, 1.04) * (min(r.x * r.x, x2 * x2 * x) * r.x + r.y) + r.zw;
	float lost = 1 / (fit.x + fit.y) - 1;
	float plastic = (plasticReflectance * fit.x + fit.y) * (1 + plasticReflectance * lost);

	vec3 matt = irradiance(s.normal), mirrored = matt;
	if (on(withGloss | withPanorama)) {
		// A rough surface's reflection leans from the mirror's direction toward the normal.
		vec3 d = mix(reflect(-s.toViewer, s.normal), s.normal, s.roughness * s.roughness);
		mirrored = radiance(unit(d), s.roughness);
	}
	vec3 light = s.color * matt * (1 - plastic) + mirrored * plastic;
	if (on(withGloss)) {
		light = mix(light, (s.color * fit.x + fit.y) * (1 + s.color * lost) * mirrored, s.metallic);
	}
	return light * s.occlusion;
}

vec3 fromLamp(Surface s, uint index) {
	vec4 position = lamps[index].position, color = lamps[index].color;
	vec3 offset = (position.xyz - view.position.xyz) - s.position;
	float d2 = max(dot(offset, offset), 1e-4), nearness = inversesqrt(d2);
	vec3 toLight = offset * nearness;
	// Range and cone fade as in glTF's KHR_lights_punctual.
	float reach = d2 * position.w;
	float strength = max(1 - reach * reach, 0) * nearness * nearness;
	vec4 direction = vec4(0);
	if (on(withAimedLamps)) {
		direction = lamps[index].direction;
		float cone = clamp(dot(toLight, direction.xyz) * direction.w + color.w, 0, 1);
		strength = position.w == 0 ? 1 : strength * cone * cone;
		toLight = position.w == 0 ? direction.xyz : toLight;
	}
	if (on(withLampShadows)) {
		vec4 shadow = lamps[index].shadow;
		if (shadow.w >= 0 && strength > 0) {
			strength *= lampShadow(-offset, s.plane, direction.xyz, shadow);
		}
	}
	return reflected(s, toLight, strength) * color.rgb;
}

vec3 fromLamps(Surface s) {
	float depth = max(dot(s.position, view.forward.xyz) * view.slices.x + view.slices.y, 0);
	vec3 place = vec3(gl_FragCoord.xy * view.tiles.xy + view.tiles.zw, log2(1 + depth) * view.slices.z);
	ivec3 cell = clamp(ivec3(min(place, 256)), ivec3(0), view.grid.xyz - 1);
	uint first = uint(view.grid.w);
	uint word = clusters[first + uint((cell.z * view.grid.y + cell.y) * view.grid.x + cell.x)];

	vec3 sum = vec3(0);
	uint inWord = word >> 30, left = inWord != 0 ? inWord : word & 255u, next = first + (word >> 8);
	if (left != 0) {
		do { // with the test first, a software device would run the body once more
			if (inWord == 0) {
				word = clusters[next++], inWord = 3;
			}
			sum += fromLamp(s, word & 1023u);
			word >>= 10, inWord--;
		} while (--left != 0);
	}
	return sum;
}

vec3 shade(Surface s) {
	vec3 sum = fromAround(s);
	if (on(withSun)) {
		vec3 sun = reflected(s, view.sunDirection.xyz, 1) * view.sunColor.rgb;
		if (on(withSunShadows)) {
			sun *= sunShadow(s.position, s.plane);
		}
		sum += sun;
	}
	if (on(withLamps)) {
		sum += fromLamps(s);
	}
	return sum;
}
