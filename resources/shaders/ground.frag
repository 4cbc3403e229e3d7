uniform vec2 uCentre;
uniform float uReach;
uniform vec2 uOrigin;
uniform float uFinestStep;
uniform float uLineWidth;

in vec2 vPosition;
in vec3 vShadow;
out vec4 fColour;

// Lines every `step` voxels, fading out before they crowd together.
float lines(float step, vec2 pixel) {
    vec2 toLine = abs(fract(vPosition / step + 0.5) - 0.5) * step / pixel;
    vec2 cover = (1.0 - min(toLine, 1.0)) * (1.0 - smoothstep(0.06, 0.3, pixel / step));
    return max(cover.x, cover.y);
}

vec4 over(vec4 below, vec3 colour, float alpha) { return mix(below, vec4(colour, 1.0), alpha); }

void main() {
    vec4 colour = vec4(0.0, 0.0, 0.0, 0.28 * (1.0 - sunAt(vShadow)));
#ifdef GRID
    vec2 pixel = fwidth(vPosition) * uLineWidth;
    float grid = max(0.07 * lines(uFinestStep, pixel), max(0.13 * lines(uFinestStep * 8.0, pixel), 0.16 * lines(uFinestStep * 64.0, pixel)));
    colour = over(colour, vec3(1.0), grid);
    vec2 onAxis = 1.0 - min(abs(vPosition - uOrigin) / (1.3 * pixel), 1.0);
    colour = over(colour, vec3(0.92, 0.36, 0.36), 0.7 * onAxis.y);
    colour = over(colour, vec3(0.36, 0.58, 0.96), 0.7 * onAxis.x);
#endif
    fColour = colour * (1.0 - smoothstep(0.25, 1.0, length(vPosition - uCentre) / uReach));
}
