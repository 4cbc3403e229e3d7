// A square on the plane y = 0, in voxels from a grid crossing near the middle of the view.
uniform mat4 uToClip;
uniform mat4 uToShadow;
uniform vec2 uCentre;
uniform float uReach;

out vec2 vPosition;
out vec3 vShadow;

void main() {
    vPosition = uCentre + (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * uReach;
    vec4 position = vec4(vPosition.x, 0.0, vPosition.y, 1.0);
    vShadow = (uToShadow * position).xyz;
    gl_Position = uToClip * position;
}
