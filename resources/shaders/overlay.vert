layout(location = 0) in vec4 aClip;
layout(location = 1) in vec4 aColour;
layout(location = 2) in vec3 aLine; // pixels from a line's middle; its half width; opacity where hidden

out vec4 vColour;
noperspective out vec3 vLine;

void main() {
    gl_Position = aClip;
    vColour = aColour;
    vLine = aLine;
}
