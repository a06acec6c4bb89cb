// Switches turn parts of a shader on and off. They match Switches in package shaders.
//
// A GPU reads them from the push constants, since a branch that all pixels take alike costs it nothing. A software
// device runs both sides of every branch, so there they are fixed when the pipeline is made.

const int withColorMap = 1 << 0, withMetalRoughMap = 1 << 1, withOcclusionMap = 1 << 3, withEmissiveMap = 1 << 4;
const int withGloss = 1 << 5, withSun = 1 << 6, withSunShadows = 1 << 7, withSoftShadows = 1 << 8;
const int withLamps = 1 << 9, withLampShadows = 1 << 10, withPanorama = 1 << 11, withFog = 1 << 12;
const int withNeutral = 1 << 13, withACES = 1 << 14, withBloom = 1 << 15, withHDR = 1 << 16, withClouds = 1 << 17;
const int withAimedLamps = 1 << 18;

layout(constant_id = 0) const int fixedSwitches = -1;

layout(push_constant) uniform Draw {
	int switches;
	float handedness; // -1 for mirrored instances, otherwise 1
	float amount;     // this and values mean what a pass that covers the screen says
	int firstInstance; // in the transform buffer
	vec4 values;
} draw;

bool on(int which) { return ((fixedSwitches >= 0 ? fixedSwitches : draw.switches) & which) != 0; }
