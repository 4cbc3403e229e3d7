uniform mat3 uToWorld;
uniform vec3 uSun;
uniform vec3 uSunlight;
uniform vec3 uSkylight;
uniform vec3 uZenith;
uniform vec3 uHorizon;
uniform float uMark; // tells the layer from its neighbours
uniform float uStripe; // the length of the selection's dashes, in pixels
uniform vec4 uEye; // a point, or with w = 0 the direction to an eye infinitely far away

uniform float uLampReach; // in metres
uniform float uVoxelSize;
uniform vec4 uTint; // of a ghost, with its opacity

flat in vec3 vColour;
flat in vec3 vNormal;
flat in vec4 vSurface;
in float vAmbientOcclusion;
in vec3 vPosition;
in vec3 vShadow;
out vec4 fColour;

// Each way that a face can look has a brightness of its own, or steps would vanish under a light at the eye.
vec3 lampLit() {
    vec3 toEye = uToWorld * (uEye.xyz - vPosition * uEye.w);
    float away = length(toEye) * uVoxelSize / uLampReach * uEye.w;
    toEye = normalize(toEye);
    float near = 1.0 / (1.0 + away * away);
    float side = 0.66 + 0.24 * vNormal.y + 0.10 * abs(vNormal.z);
    vec3 light = (vec3(1.9, 1.8, 1.6) * near * (0.55 + 0.45 * dot(vNormal, toEye)) + vec3(0.14, 0.17, 0.26)) * side;
    // Close by, light levels off at 1, so that snow keeps its shades.
    vec3 colour = vColour * sqrt(light * inversesqrt(1.0 + light * light) * 1.15 * mix(0.30, 1.0, vAmbientOcclusion));
#ifdef SURFACES
    float polish = 1.0 - vSurface.x;
    colour += 0.22 * polish * near * pow(max(dot(vNormal, toEye), 0.0), 2.0 + 20.0 * polish);
    colour = mix(colour, vColour, min(vSurface.z, 1.0));
#endif
    return colour;
}

// What metal mirrors: a dark floor, a bright horizon, and bands of light. A flat face sees little of its
// surroundings, so the bands are narrow, and slide over it as the camera moves.
vec3 surroundings(vec3 mirrored, float polish) {
    float above = smoothstep(-0.75 + 0.3 * polish, 0.1, mirrored.y);
    float band = sin(dot(mirrored, vec3(9.0, 14.0, -7.0)) + 1.3 * sin(dot(mirrored, vec3(-17.0, 11.0, 13.0))));
    vec3 sky = mix(uHorizon, uZenith, max(mirrored.y, 0.0)) * 0.5 + sqrt(uSkylight) * 0.66;
    return sky * mix(0.66, 1.0, above) * (1.0 + (0.14 + 0.26 * polish) * band);
}

// Light is linear. With the default stage it is 1 on a sunlit top face, which therefore shows its exact colour.
vec3 lit() {
    float sun = max(dot(vNormal, uSun), 0.0) * sunAt(vShadow);
    float sky = 0.40 + 0.14 * vNormal.y + 0.04 * vNormal.z;
    float open = mix(0.30, 1.0, vAmbientOcclusion);
    vec3 light = (sky * uSkylight + sun * uSunlight) * open;
    vec3 colour = vColour * sqrt(light);
#ifdef SURFACES
    vec3 toEye = normalize(uToWorld * (uEye.xyz - vPosition * uEye.w));
    vec3 mirrored = reflect(-toEye, vNormal);
    float polish = 1.0 - vSurface.x;
    float glint = pow(max(dot(mirrored, uSun), 0.0), 2.0 + 60.0 * polish * polish) * min(2.2 * sun * uSunlight.g, 1.0);
    float horizon = smoothstep(-1.2 + 0.5 * polish, 0.9 - 0.6 * polish, mirrored.y + 0.25 * mirrored.x);
    vec3 around = surroundings(mirrored, polish) * sqrt(open * (0.75 + 0.5 * sun * uSunlight));
    colour = mix(colour, vColour * around + 0.9 * max(around - 0.95, 0.0), vSurface.y);
    colour += mix(vec3(0.45 * polish), vColour * 0.8, vSurface.y) * glint + 0.07 * polish * horizon;
    colour = mix(colour, vColour * 1.15 + 0.1, min(vSurface.z, 1.0));
#endif
    return colour;
}

// 1 on the edges between voxels, fading out where they crowd together.
float onEdge() {
    vec3 pixel = fwidth(vPosition);
    vec3 toEdge = abs(fract(vPosition + 0.5) - 0.5) / max(pixel, 1e-6) + abs(normalize(vNormal * uToWorld)) * 2.0;
    float crowding = max(pixel.x, max(pixel.y, pixel.z));
    return (1.0 - min(min(toEdge.x, min(toEdge.y, toEdge.z)), 1.0)) * (1.0 - smoothstep(0.12, 0.4, crowding));
}

// The selection leaves faces their colours. It shows as dashes on the voxels' edges, and where those would crowd
// together, as sparse dots. Both are light and dark by turns, to show on any colour.
vec4 selectionMarks() {
    const vec3 light = vec3(1.0, 0.72, 0.36);
    const vec3 dark = vec3(0.12, 0.05, 0.0);
    float scale = uStripe / 5.0;
    vec3 pixel = max(sqrt(dFdx(vPosition) * dFdx(vPosition) + dFdy(vPosition) * dFdy(vPosition)) * scale, 1e-6);
    vec3 inFace = step(abs(normalize(vNormal * uToWorld)), vec3(0.5));
    vec3 toEdge = mix(vec3(9.0), abs(fract(vPosition + 0.5) - 0.5) / pixel, inFace);
    pixel *= inFace;
    float faceSize = inversesqrt(dot(pixel, pixel.yzx));
    float thinnest = 1.0 / max(pixel.x, max(pixel.y, pixel.z));
    float crowded = 1.0 - smoothstep(12.0, 13.5, min(faceSize, 2.5 * thinnest));

    // A dash is a quarter of an edge, so all edges look alike whichever way they run.
    float nearest = min(toEdge.x, min(toEdge.y, toEdge.z));
    float along = dot(fract(vPosition), inFace * step(nearest + 1e-4, toEdge));
    vec4 dashes = vec4(abs(along - 0.5) > 0.25 ? light : dark, 1.0) * clamp(1.1 - nearest, 0.0, 0.8);

    vec2 place = floor(gl_FragCoord.xy / scale);
    place = mod(place + vec2(5.0 * floor(place.y / 7.0), 0.0), vec2(10.0, 7.0));
    vec4 dots = place.y < 1.0 && place.x < 4.0 ? vec4(place.x < 2.0 ? light : dark, 1.0) : vec4(0.0);
    return mix(dashes, dots, crowded);
}

void main() {
#if defined(DEPTH_ONLY)
    fColour = vec4(0.0);
#elif defined(CONTACTS)
    uint depth = uint(gl_FragCoord.z * 16777215.0);
    fColour = vec4(uMark, vec3(uvec3(depth >> 16u, depth >> 8u, depth) & 255u) / 255.0);
#elif defined(SELECTION)
    fColour = selectionMarks();
#elif defined(GHOST)
    float shade = (0.72 + 0.28 * dot(vNormal, uSun)) * (0.75 + 0.25 * vColour.g);
    fColour = vec4(uTint.rgb * shade, 1.0) * uTint.a;
#elif defined(GLOW_ONLY)
    // A glow that is brighter than its colour fills the halo's range, and keeps its hue.
    float brightest = max(max(vColour.r, vColour.g), max(vColour.b, 1e-3));
    fColour = vec4(vColour * min(vSurface.z, 1.0 / brightest), 1.0);
#else
#ifdef UNLIT
    vec3 colour = vColour;
#elif defined(LAMP)
    vec3 colour = lampLit();
#else
    vec3 colour = lit();
#endif
#ifdef EDGES
    colour = mix(colour, colour.g + colour.r < 0.3 ? vec3(0.5) : vec3(0.0), 0.35 * onEdge());
#endif
    // Clear glass stays faintly visible, so that it can be edited.
    fColour = vec4(colour, 1.0) * (1.0 - 0.88 * vSurface.w);
#endif
}
