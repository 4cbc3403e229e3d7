#pragma once

#include "tuff/render/voxel_pass.hpp"

namespace tuff {

/// The direction to the sun: high, and to the front and left of a model.
Real3 sunDirection();

/// The depth of the whole scene as the sun sees it.
class ShadowMap {
public:
    explicit ShadowMap(int size);

    /// Draws it again, unless nothing that casts a shadow has changed.
    const ShadowFrame& update(const MeshTiles& tiles, const std::vector<PlacedVolume>& volumes,
                              Programs& programs);
    const GlTexture& texture() const { return depth_; }

private:
    int size_;
    GlFramebuffer framebuffer_;
    GlTexture depth_;
    ShadowFrame frame_;
    std::vector<PlacedVolume> volumes_;
    std::uint64_t revision_ = 0;
};

} // namespace tuff
