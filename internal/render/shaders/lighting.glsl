// How a surface answers light: Lambert's diffuse term and a GGX highlight. Needs scene.glsl.

const float pi = 3.14159265;
const float plasticReflectance = 0.04;

struct Surface {
	vec3 position, normal, toViewer;
	vec3 diffuse, specular;
	float alpha; // roughness squared
};

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-20)); }

Surface makeSurface(vec3 position, vec3 normal, vec3 color, float metallic, float roughness) {
	Surface s;
	s.position = position;
	s.toViewer = unit(view.back.xyz - view.back.w * position);
	s.normal = dot(normal, normal) > 1e-12 ? unit(normal) : s.toViewer;
	s.diffuse = color * (1 - metallic);
	s.specular = mix(vec3(plasticReflectance), color, metallic);
	// A perfect mirror would show a light of no size as an infinitely small spot.
	s.alpha = max(roughness * roughness, 0.004);
	return s;
}

// reflected returns the share of the light from a direction that reaches the viewer.
vec3 reflected(Surface s, vec3 toLight) {
	vec3 halfway = unit(toLight + s.toViewer);
	float nl = clamp(dot(s.normal, toLight), 0, 1);
	float nv = clamp(dot(s.normal, s.toViewer), 1e-3, 1);
	float nh = clamp(dot(s.normal, halfway), 0, 1);
	float grazing = 1 - clamp(dot(toLight, halfway), 0, 1);

	float a2 = s.alpha * s.alpha;
	float d = 1 - nh * nh + nh * nh * a2;
	// GGX's distribution times pi, over Hammon's approximation of Smith's masking term.
	float highlight = a2 / (d * d * 2 * mix(2 * nl * nv, nl + nv, s.alpha));
	float g2 = grazing * grazing;
	vec3 fresnel = mix(s.specular, vec3(1), g2 * g2 * grazing);
	return (s.diffuse + fresnel * highlight) * (nl / pi);
}

vec3 fromLight(Surface s, Light light) {
	vec3 toLight = light.direction.xyz;
	float strength = 1;
	if (light.position.w >= 0) {
		vec3 offset = (light.position.xyz - view.position.xyz) - s.position;
		float d2 = max(dot(offset, offset), 1e-4);
		toLight = offset * inversesqrt(d2);
		// Range and cone fade as in glTF's KHR_lights_punctual.
		float reach = d2 * light.position.w;
		float cone = clamp(dot(toLight, light.direction.xyz) * light.direction.w + light.color.w, 0, 1);
		strength = clamp(1 - reach * reach, 0, 1) * cone * cone / d2;
	}
	return reflected(s, toLight) * light.color.rgb * strength;
}

// sky is the ambient light from a direction as a share of its mean, given the direction's height.
float sky(float up) { return 1 + 0.3 * up; }

vec3 fromAmbient(Surface s) {
	float mirrored = reflect(-s.toViewer, s.normal).y;
	vec3 diffuse = s.diffuse * ((1 - plasticReflectance) * sky(s.normal.y));
	return lights.ambient * (diffuse + s.specular * sky(mix(mirrored, s.normal.y, s.alpha)));
}

vec3 shade(Surface s) {
	vec3 sum = fromAmbient(s) + reflected(s, lights.sunDirection.xyz) * lights.sunColor.rgb;
#ifdef LAMPS
	for (int i = 0; i < lights.count; i++) {
		sum += fromLight(s, lights.list[i]);
	}
#endif
	return sum;
}
