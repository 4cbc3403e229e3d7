uniform sampler2D uSceneDepth;
uniform vec2 uCorner;

in vec4 vColour;
in vec3 vLine;
out vec4 fColour;

void main() {
    bool hidden = gl_FragCoord.z > texelFetch(uSceneDepth, ivec2(gl_FragCoord.xy - uCorner), 0).r;
    float cover = clamp(vLine.y + 0.5 - abs(vLine.x * gl_FragCoord.w), 0.0, 1.0);
    fColour = vec4(vColour.rgb, 1.0) * vColour.a * cover * (hidden ? vLine.z : 1.0);
}
