// Each quad is one texel, as PackedQuad lays it out, and has four vertices.
uniform usamplerBuffer uQuads;
// Positions are whole voxels from this cell near the eye, so they are exact however far away the origin is.
uniform ivec3 uAnchor;
uniform mat4 uToClip;
uniform mat4 uToShadow;
uniform mat3 uNormals; // of the faces towards +X, +Y and +Z, in the world
uniform vec3 uShadowOffset;
uniform float uOverlap; // in voxels, where w is 1
uniform sampler2D uSurfaces;

flat out vec3 vColour;
flat out vec3 vNormal;
flat out vec4 vSurface; // roughness, metalness, glow, transparency
out float vAmbientOcclusion;
out vec3 vPosition;
out vec3 vShadow;

void main() {
    uvec4 quad = texelFetch(uQuads, gl_VertexID >> 2);
    ivec3 high = ivec3(quad.xyz >> 24u);
    int face = high.z & 7;
    int axis = face >> 1;
    int shades = high.y;

    // As in QuadShape::corners: counter-clockwise from outside, and split along the lighter diagonal.
    int turn = gl_VertexID + int((shades & 3) + (shades >> 6) < (shades >> 2 & 3) + (shades >> 4 & 3));
    ivec2 end = ivec2(turn + 1, turn) >> 1 & 1;
    end = (axis == 2) == ((face & 1) == 1) ? end : end.yx;
    vec3 outwards = vec3(end * 2 - 1, 0);
    outwards = axis == 0 ? outwards.zyx : axis == 1 ? outwards.xzy : outwards;
    ivec3 span = ivec3(end * (ivec2(high.x & 15, high.x >> 4) + 1), face & 1);
    span = axis == 0 ? span.zyx : axis == 1 ? span.xzy : span;

    vPosition = vec3(ivec3(quad.xyz & 0xFFFFFFu) - uAnchor + (span << (high.z >> 3)));
    gl_Position = uToClip * vec4(vPosition, 1.0);
    // A corner may lie on a neighbour's edge, where rounding would leave pin-holes.
    gl_Position += uToClip * vec4(outwards * (uOverlap * abs(gl_Position.w)), 0.0);
#if !defined(DEPTH_ONLY) && !defined(CONTACTS)
    vec3 normal = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * (float(face & 1) * 2.0 - 1.0);
    vNormal = uNormals * normal;
    vColour = vec3(ivec3(quad.www >> uvec3(0u, 8u, 16u)) & 255) / 255.0;
#if defined(SURFACES) || defined(GLOW_ONLY)
    vSurface = texelFetch(uSurfaces, ivec2(int(quad.w >> 24u), 0), 0);
#else
    vSurface = vec4(1.0, 0.0, 0.0, 0.0);
#endif
    vAmbientOcclusion = float(shades >> (2 * end.x + 4 * end.y) & 3) / 3.0;
    vShadow = (uToShadow * vec4(vPosition + normal * uShadowOffset, 1.0)).xyz;
#endif
}
