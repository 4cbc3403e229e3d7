// The unit square, which uToClip lays where the picture is.
uniform mat4 uToClip;

out vec2 vUv;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vUv = vec2(corner.x, 1.0 - corner.y);
    gl_Position = uToClip * vec4(corner, 0.0, 1.0);
}
