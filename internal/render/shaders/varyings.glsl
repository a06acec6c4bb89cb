// What forward.vert hands to forward.frag. Both include this one list, since Direct3D pairs them by position.

layout(location = 0) VARYING vec4 color; // of the vertex, the material and the tint, without the tint's opacity
layout(location = 1) VARYING vec3 position;
#ifndef UNLIT
layout(location = 2) VARYING vec3 normal;
#endif
#ifdef TEXTURED
layout(location = 3) VARYING vec4 uvs; // both sets
#endif
#ifdef BUMPED
layout(location = 4) VARYING vec4 tangent; // zero if the mesh has none
#endif
#ifdef ALPHA
layout(location = 5) VARYING float fade; // the tint's opacity
#endif
