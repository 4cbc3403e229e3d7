#pragma once

#include "ui/render/gl.hpp"
#include "ui/render/overlay.hpp"
#include "ui/render/scene.hpp"

namespace tuff {

class OverlayRenderer {
public:
    /// Draws with the overlay program, which must be in use.
    void draw(const Overlay& overlay, const Scene& scene, const glm::dmat4& toClip);

private:
    GlBuffer vertices_;
    GlVertexArray layout_;
};

} // namespace tuff
