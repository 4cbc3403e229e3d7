uniform sampler2D uPicture; // with straight alpha, from the top
uniform vec4 uFrame; // the picture's lower left corner and its size, as shares of the view

in vec2 vPlace;
out vec4 fColour;

void main() {
    vec2 place = (vPlace - uFrame.xy) / uFrame.zw;
    vec4 colour = texture(uPicture, vec2(place.x, 1.0 - place.y));
    ivec2 square = ivec2(gl_FragCoord.xy) >> 3;
    vec3 chequerboard = vec3(((square.x ^ square.y) & 1) == 0 ? 0.62 : 0.72);
    // What lies outside the frame is dimmed.
    fColour = place == clamp(place, 0.0, 1.0) ? vec4(mix(chequerboard, colour.rgb, colour.a), 1.0) : vec4(0.0, 0.0, 0.0, 0.55);
}
