uniform sampler2D uImage;
uniform vec2 uStep;
in vec2 vPlace;
out vec4 fColour;

void main() {
#ifdef BOX
    // A tap on the corner of four texels gives their mean.
    vec2 size = vec2(textureSize(uImage, 0));
    fColour = texture(uImage, round(vPlace * size) / size);
#else
    vec3 sum = vec3(0.0);
    float total = 0.0;
#ifdef COPY
    const int reach = 0;
#else
    const int reach = 8;
#endif
    for (int i = -reach; i <= reach; ++i) {
        float weight = exp(-float(i * i) / 28.0);
        sum += texture(uImage, vPlace + uStep * float(i)).rgb * weight;
        total += weight;
    }
    sum /= total;
    fColour = vec4(sum, max(sum.r, max(sum.g, sum.b)));
#endif
}
