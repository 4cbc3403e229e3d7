#ifdef SHADOWS
uniform sampler2DShadow uShadowMap;

// How much sun reaches a place in the shadow map's cube, from 0 to 1.
float sunAt(vec3 place) {
    vec2 spread = 0.6 / vec2(textureSize(uShadowMap, 0));
    float depth = min(place.z, 1.0);
    return 0.5 * (texture(uShadowMap, vec3(place.xy + spread, depth)) + texture(uShadowMap, vec3(place.xy - spread, depth)));
}
#else
float sunAt(vec3 place) { return 1.0; }
#endif
