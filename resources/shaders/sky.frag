in vec2 vPlace;
out vec4 fColour;

void main() {
    // The dither hides the steps of so dark a gradient.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    fColour = vec4(mix(vec3(0.215, 0.227, 0.255), vec3(0.135, 0.145, 0.170), vPlace.y) + dither / 255.0, 1.0);
}
