layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUv;
layout(location = 3) in vec3 aColour;

uniform mat4 uToClip;
uniform mat3 uToWorld;

out vec3 vNormal;
out vec2 vUv;
out vec3 vColour;

void main() {
    gl_Position = uToClip * vec4(aPosition, 1.0);
    vNormal = uToWorld * aNormal;
    vUv = aUv;
    vColour = aColour;
}
