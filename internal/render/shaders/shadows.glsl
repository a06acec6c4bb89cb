// Reading the shadow maps. Their depth is reversed, like the scene's.

layout(set = 0, binding = 3) uniform texture2D sunShadows;
layout(set = 0, binding = 4) uniform texture2D lampShadows;
layout(set = 0, binding = 5) uniform samplerShadow shadowSampler;

// These match the constants of the same names in package render.
const float shadowBorder = 4, cascadeBlend = 0.15, lampNear = 0.02;

float compare(bool ofSun, vec2 uv, float depth) {
	if (ofSun) {
		return textureLod(sampler2DShadow(sunShadows, shadowSampler), vec3(uv, depth), 0);
	}
	return textureLod(sampler2DShadow(lampShadows, shadowSampler), vec3(uv, depth), 0);
}

// unshadowed returns the share of light at a depth, around a point of an atlas that is given in texels.
// The soft filter is a tent of 5x5 texels, gathered by nine bilinear comparisons as Ignacio Castaño showed.
float unshadowed(bool ofSun, vec2 texel, float depth) {
	vec2 scale = 1 / (ofSun ? view.sunAtlas.xy : view.lampAtlas.xy);
	if (!on(withSoftShadows)) {
		return compare(ofSun, texel * scale, depth);
	}
	vec2 corner = floor(texel + 0.5), f = texel + 0.5 - corner;
	vec2 w0 = 4 - 3 * f, w1 = vec2(7), w2 = 1 + 3 * f;
	corner -= 0.5;
	vec2 p0 = (corner + (3 - 2 * f) / w0 - 2) * scale, p1 = (corner + (3 + f) / w1) * scale;
	vec2 p2 = (corner + f / w2 + 2) * scale;
	vec3 across = vec3(w0.x, w1.x, w2.x);
#define ROW(y) dot(across, vec3( \
	compare(ofSun, vec2(p0.x, y), depth), compare(ofSun, vec2(p1.x, y), depth), compare(ofSun, vec2(p2.x, y), depth)))
	return (w0.y * ROW(p0.y) + w1.y * ROW(p1.y) + w2.y * ROW(p2.y)) / 144;
}

// lift returns by how many texels a point must leave its surface, so that the filter does not find the surface itself.
float lift(vec3 plane, vec3 toLight) {
	float nl = dot(plane, toLight);
	return 0.3 + (on(withSoftShadows) ? 1.9 : 0.7) * sqrt(max(1 - nl * nl, 0));
}

// inCascade reads the cascade that has a 1 in which.
float inCascade(vec4 which, vec3 position, vec3 lifted) {
	vec4 p = vec4(position + lifted * dot(view.cascadeTexels, which), 1);
	vec4 fit = view.cascades[0] * which.x + view.cascades[1] * which.y + view.cascades[2] * which.z +
		view.cascades[3] * which.w;
	vec2 texel = vec2(dot(view.sunAxes[0], p), dot(view.sunAxes[1], p)) * fit.zw + fit.xy;
	return unshadowed(true, texel, dot(view.sunAxes[2], p));
}

float sunShadow(vec3 position, vec3 plane) {
	float depth = min(dot(vec4(position, 1), view.forward), view.sunAtlas.z);
	vec3 lifted = plane * lift(plane, view.sunDirection.xyz);
	vec4 beyond = step(view.cascadeEnds, vec4(depth));
	vec4 which = vec4(1, beyond.xyz) - beyond;
	float lit = 0;
	if (on(withSoftShadows)) {
		// The ends of the last cascade and of unused ones are far off, so that it never blends.
		float next = clamp((depth / dot(view.cascadeEnds, which) - 1) / cascadeBlend + 1, 0, 1);
		float weight = 1 - next;
		bool again;
		do { // a loop, since that is the one thing that a software device can skip
			lit += weight * inCascade(which, position, lifted);
			again = next > 0;
			which = vec4(0, which.xyz), weight = next, next = 0;
		} while (again);
	} else {
		lit = inCascade(which, position, lifted);
	}
	return mix(lit, 1, clamp((depth - view.sunAtlas.z) * view.sunAtlas.w + 1, 0, 1));
}

// lampShadow takes the offset of a point from a lamp, the way back along a spot's axis, and Lamp.shadow.
float lampShadow(vec3 offset, vec3 plane, vec3 back, vec4 shadow) {
	float side = view.lampAtlas.z, inner = 0.5 * side - shadowBorder;
	float zoom = length(shadow.xyz); // 0 for the six faces of a cube
	float away = length(offset);
	offset += plane * (lift(plane, offset / max(away, 1e-9)) * away / (inner * (zoom > 0 ? zoom : 1)));

	float tile = shadow.w;
	vec3 p = vec3(dot(offset, shadow.xyz), dot(offset, cross(back, shadow.xyz)), -dot(offset, back));
	if (zoom == 0) { // as cubeFaces in package render
		vec3 size = abs(offset);
		bool x = size.x >= max(size.y, size.z), y = !x && size.y >= size.z;
		p = x ? offset.zyx : y ? offset.xzy : offset.yxz;
		tile += (x ? 0 : y ? 2 : 4) + (p.z < 0 ? 1 : 0);
		p.xz *= p.z < 0 ? -1 : 1;
	}
	float depth = max(p.z, lampNear);
	float row = floor((tile + 0.5) / view.lampAtlas.w);
	vec2 middle = (vec2(tile - row * view.lampAtlas.w, row) + 0.5) * side;
	return unshadowed(false, middle + clamp(p.xy / depth, -1, 1) * vec2(inner, -inner), lampNear / depth);
}
