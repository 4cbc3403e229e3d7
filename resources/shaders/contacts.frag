// Screen-space ambient occlusion by other layers alone, as a layer's mesh has its own.
uniform sampler2D uLayers; // a layer's mark, and 24 bits of depth
uniform mat4 uFromClip; // to the view's axes, in units of the reach of the shade
uniform vec2 uReach; // that reach in the picture, where w is 1

in vec2 vPlace;
out vec4 fColour;

// The point that shows at a texel, and in w its layer's mark.
vec4 pointAt(ivec2 texel, out float perW) {
    ivec2 size = textureSize(uLayers, 0);
    vec4 stored = texelFetch(uLayers, clamp(texel, ivec2(0), size - 1), 0);
    float depth = dot(stored.gba, vec3(65536.0, 256.0, 1.0) * (255.0 / 16777215.0));
    vec4 point = uFromClip * vec4(vec3((vec2(texel) + 0.5) / vec2(size), depth) * 2.0 - 1.0, 1.0);
    perW = point.w;
    return vec4(point.xyz / point.w, stored.r);
}

// The step along a face, from the side on which it does not end.
vec3 along(vec3 here, ivec2 texel, ivec2 step) {
    float perW;
    vec3 after = pointAt(texel + step, perW).xyz - here;
    vec3 before = here - pointAt(texel - step, perW).xyz;
    return abs(after.z) < abs(before.z) ? after : before;
}

void main() {
    const int taps = 12;
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float perW;
    vec4 here = pointAt(texel, perW);
    vec2 radius = min(uReach * perW * vec2(textureSize(uLayers, 0)), 40.0);
    vec3 normal = normalize(cross(along(here.xyz, texel, ivec2(1, 0)), along(here.xyz, texel, ivec2(0, 1))));
    float shade = 0.0;
    for (int i = 0; i < taps; ++i) {
        // Each texel of a block of four takes other points of one spiral, and the blur evens them out.
        float place = float(i) + float((texel.x & 1) + 2 * (texel.y & 1)) / 4.0;
        vec2 offset = vec2(cos(place * 9.6), sin(place * 9.6)) * (place + 0.5) / float(taps);
        vec4 there = pointAt(texel + ivec2(round(offset * radius)), perW);
        vec3 away = there.xyz - here.xyz;
        float rise = max(dot(normal, away) / max(length(away), 1e-4) - 0.1, 0.0);
        shade += there.w == here.w || there.w == 0.0 ? 0.0 : rise * max(1.0 - dot(away, away), 0.0);
    }
    fColour = vec4(vec3(here.w == 0.0 ? 1.0 : max(1.0 - 1.5 * shade / float(taps), 0.5)), 1.0);
}
