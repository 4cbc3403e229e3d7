layout(location = 0) in vec4 aClip;
layout(location = 1) in vec4 aColour;
layout(location = 2) in vec3 aLine; // pixels from a line's middle; its half width; opacity where hidden

out vec4 vColour;
out vec3 vLine;

void main() {
    gl_Position = aClip;
    vColour = aColour;
    // The fragment divides by w again. "noperspective" would fail on a face that reaches behind the eye.
    vLine = vec3(aLine.x * aClip.w, aLine.yz);
}
