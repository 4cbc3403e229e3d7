#pragma once

#include "ui/render/voxel_pass.hpp"

namespace tuff {

/// A box with the space that it may shade, down to the floor of the scene's bounds or the ground.
WorldBox withItsShadow(const WorldBox& box, const WorldBox& bounds, Real3 sun);

/// The depth of the whole scene as the sun sees it.
class ShadowMap {
public:
    explicit ShadowMap(int size);

    bool shows(const LodSelection& lods, const WorldBox& bounds, Real3 sun) const;
    /// Draws again the part in which something has changed.
    void update(const LodSelection& lods, const WorldBox& bounds, Real3 sun, const QuadStore& store,
                Programs& programs);

    int size() const { return size_; }
    const ShadowFrame& frame() const { return frame_; }
    const GlTexture& texture() const { return depth_; }

private:
    std::optional<std::vector<WorldBox>> changesIn(const LodSelection& lods, const WorldBox& bounds,
                                                   Real3 sun) const;

    int size_;
    GlFramebuffer framebuffer_;
    GlTexture depth_;
    ShadowFrame frame_;
    WorldBox bounds_;
    Real3 sun_{0};
    LodRecord drawn_;
};

} // namespace tuff
