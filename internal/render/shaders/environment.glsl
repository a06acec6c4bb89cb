// The light from all around, and fog.

layout(set = 0, binding = 6) uniform textureCube skyLight; // each mip is the panorama as a rougher surface reflects it
layout(set = 0, binding = 7) uniform sampler skySampler;

const float roughestMip = 5;

// gradient returns a sky's colour at a height from -1 to 1. It is gradientAt in package render.
vec3 gradient(vec3 top, vec3 horizon, vec3 bottom, float up, float sharpness) {
	float haze = 1 - abs(up);
	haze *= haze;
	haze *= haze;
	float ground = clamp(0.5 - up * sharpness, 0, 1);
	return mix(mix(top, horizon, haze), mix(bottom, horizon, 0.45 * haze), ground * ground * (3 - 2 * ground));
}

const float horizonSharpness = 16;

vec3 intoPanorama(vec3 d) {
	vec2 turn = view.panorama.xy;
	return vec3(turn.x * d.x - turn.y * d.z, d.y, turn.y * d.x + turn.x * d.z);
}

vec3 blurredPanorama(vec3 d, float roughness) {
	return textureLod(samplerCube(skyLight, skySampler), intoPanorama(d), roughness * roughestMip).rgb * view.panorama.z;
}

// irradiance returns the colour of a white, matt surface with the normal n.
vec3 irradiance(vec3 n) {
	if (on(withPanorama)) {
		return blurredPanorama(n, 1);
	}
	return view.irradiance[0].rgb + n.y * (view.irradiance[1].rgb + n.y * view.irradiance[2].rgb);
}

// radiance returns what a surface of some roughness reflects from around the direction d.
vec3 radiance(vec3 d, float roughness) {
	if (on(withPanorama)) {
		return blurredPanorama(d, roughness);
	}
	float alpha = roughness * roughness;
	vec3 sharp = gradient(view.ambient[0].rgb, view.ambient[1].rgb, view.ambient[2].rgb, d.y,
		1 / (1 / horizonSharpness + 4 * alpha));
	return mix(sharp, irradiance(d), min(2.5 * alpha, 1));
}

// clearness returns the share of a point's light that gets through the fog.
float clearness(vec3 position) {
	float away = view.back.w != 0 ? length(position) : dot(position, view.forward.xyz);
	float d = max(away - view.fog.x, 0);
	return exp2(-d * (view.fog.y + d * view.fog.z)) * max(1 - d * view.fog.w, 0);
}
