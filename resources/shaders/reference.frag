uniform sampler2D uPicture; // premultiplied
uniform float uOpacity;

in vec2 vUv;
out vec4 fColour;

void main() {
    fColour = texture(uPicture, vUv) * uOpacity;
}
