uniform sampler2D uTexture;
uniform int uTextured;
uniform int uUnlit;
uniform vec3 uSun;
uniform vec3 uSunlight;
uniform vec3 uSkylight;
uniform vec2 uSurface; // emission, opacity

in vec3 vNormal;
in vec2 vUv;
in vec3 vColour;
out vec4 fColour;

void main() {
    vec3 colour = uTextured == 0 ? vColour : vColour * texture(uTexture, vUv).rgb;
#if defined(COLLIDER)
    fColour = vec4(0.3, 1.0, 0.5, 1.0) * 0.9;
#elif defined(WIREFRAME)
    fColour = (colour.r + colour.g < 0.4 ? vec4(0.7, 0.7, 0.7, 1.0) : vec4(0.0, 0.0, 0.0, 1.0)) * 0.5;
#else
    // The light of the voxel shader, without shadows, and with no occlusion but what is baked.
    vec3 normal = normalize(vNormal);
    vec3 light = (0.40 + 0.14 * normal.y + 0.04 * normal.z) * uSkylight + max(dot(normal, uSun), 0.0) * uSunlight;
    light = uUnlit == 0 ? light : vec3(1.0);
    fColour = vec4(mix(colour * sqrt(light), colour * 1.15 + 0.1, uSurface.x), 1.0) * uSurface.y;
#endif
}
