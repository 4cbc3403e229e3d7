uniform vec3 uSkylight;
uniform vec3 uZenith;
uniform vec3 uHorizon;
uniform vec4 uRise; // how far the rays climb: across the picture, up it, and in its middle; and 1 if the sky shows
uniform vec2 uSpread; // the tangents of half the view

in vec2 vPlace;
out vec4 fColour;

void main() {
    // The dither hides the steps of so dark a gradient.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    vec3 grey = mix(vec3(0.215, 0.227, 0.255), vec3(0.135, 0.145, 0.170), vPlace.y);
    vec3 colour = grey * sqrt(min(uSkylight / vec3(0.94, 1.0, 1.10), 1.5));
    float rise = dot(normalize(vec3((vPlace * 2.0 - 1.0) * uSpread, 1.0)), uRise.xyz);
    vec3 sky = mix(uHorizon, uZenith, sqrt(max(rise, 0.0)));
    fColour = vec4(mix(colour, sky, uRise.w * smoothstep(-0.25, 0.0, rise)) + dither / 255.0, 1.0);
}
