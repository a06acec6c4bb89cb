// From light to the colours of a screen. docs/rendering.md has the maths.
//
// The alpha of a scene's pixel says how much of it is light, which is tone mapped. The rest is colour that shows as it
// is: unlit surfaces, plain backgrounds and debug lines.

// Khronos PBR Neutral.
vec3 neutral(vec3 c) {
	const float knee = 0.76, room = 1 - knee;
	float low = min(min(c.r, c.g), min(c.b, 0.08));
	c -= low - 6.25 * low * low;
	float peak = max(largest(c), knee);
	float shown = 1 - room * room / (peak + room - knee);
	return mix(vec3(shown), c * (shown / peak), 1 / (0.15 * (peak - shown) + 1));
}

// Stephen Hill's fit of the ACES film curve, brightened by 1 / 0.6 as glTF's viewers do.
vec3 aces(vec3 c) {
	c = vec3(dot(c, vec3(0.59719, 0.35458, 0.04823)), dot(c, vec3(0.07600, 0.90834, 0.01566)),
		dot(c, vec3(0.02840, 0.13383, 0.83777))) / 0.6;
	c = (c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.4329510) + 0.238081);
	return vec3(dot(c, vec3(1.60475, -0.53108, -0.07367)), dot(c, vec3(-0.10208, 1.10813, -0.00605)),
		dot(c, vec3(-0.00327, -0.07276, 1.07602)));
}

vec3 toneMap(vec4 pixel) {
	vec3 mapped = pixel.rgb;
	if (on(withNeutral)) {
		mapped = neutral(pixel.rgb);
	}
	if (on(withACES)) {
		mapped = aces(pixel.rgb);
	}
	return pixel.a >= 1 ? mapped : mix(pixel.rgb, mapped, pixel.a);
}

// The limit keeps a highlight smaller than a pixel from making the bloom flash.
const float brightest = 256;

// store returns a pixel as the scene's target holds it: as light if that is HDR, and otherwise tone mapped.
vec4 store(vec4 pixel) {
	if (on(withHDR)) {
		vec3 c = max(pixel.rgb, 0) * (brightest / max(largest(pixel.rgb), brightest));
		return isFinite(dot(pixel, vec4(1))) ? vec4(c, pixel.a) : vec4(0); // bloom would spread a NaN
	}
	// The curves would turn light below 0 white, and light whose square overflows black.
	return vec4(toneMap(vec4(clamp(pixel.rgb, 0, 1e9), pixel.a)), 1);
}
