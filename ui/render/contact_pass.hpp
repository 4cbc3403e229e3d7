#pragma once

#include "ui/render/voxel_pass.hpp"

namespace tuff {

/// How far a layer shades another that it touches, in metres.
inline double contactReach(const Scene& scene) {
    return 2 * scene.gridStep.metres();
}

/// Shades the corners where layers meet, which no layer's own mesh knows of. It works in a small picture.
class ContactPass {
public:
    static glm::ivec2 sizeFor(const Scene& scene) { return glm::max(scene.pixels() / 2, 1); }

    /// Works out the shade in a part of the picture, from `layers`.
    void findShade(const Scene& scene, const PassCamera& camera, const ClipRect& part, Programs& programs);
    /// Darkens the bound target by that shade.
    void shadeTarget(Programs& programs) const;

    /// The opaque voxels are drawn into this with the variant CONTACTS.
    RenderTarget layers;

private:
    void drawScreen() const;

    RenderTarget shade_;
    GlVertexArray noVertices_;
};

} // namespace tuff
