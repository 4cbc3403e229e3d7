// Positions are whole voxels from a cell near the eye, so they are exact however far away the origin is.
layout(location = 0) in uvec4 aCorner; // x, y and z in the tile; face + 8 * occlusion
layout(location = 1) in vec4 aVoxel;   // red, green, blue, material

uniform vec3 uTile;
uniform mat4 uToClip;
uniform mat4 uToShadow;
uniform mat3 uToWorld;
uniform float uShadowOffset;
uniform sampler2D uSurfaces;

flat out vec3 vColour;
flat out vec3 vNormal;
flat out vec4 vSurface; // roughness, metalness, emission, transparency
out float vOpenness;
out vec3 vPosition;
out vec3 vShadow;

void main() {
    vPosition = vec3(aCorner.xyz) + uTile;
    gl_Position = uToClip * vec4(vPosition, 1.0);
#ifndef DEPTH_ONLY
    uint face = aCorner.w & 7u;
    vec3 normal = vec3(equal(uvec3(face >> 1u), uvec3(0u, 1u, 2u))) * (float(face & 1u) * 2.0 - 1.0);
    vNormal = uToWorld * normal;
    vColour = aVoxel.rgb;
    vSurface = texelFetch(uSurfaces, ivec2(int(aVoxel.a * 255.0 + 0.5), 0), 0);
    vOpenness = float(aCorner.w >> 3u) / 3.0;
    vShadow = (uToShadow * vec4(vPosition + normal * uShadowOffset, 1.0)).xyz;
#endif
}
