#pragma once

#include "ui/render/gl.hpp"
#include "ui/render/overlay.hpp"
#include "ui/render/programs.hpp"
#include "ui/render/scene.hpp"

namespace tuff {

class OverlayRenderer {
public:
    /// Draws with the overlay program, which must be in use.
    void draw(const Overlay& overlay, const Scene& scene, const glm::dmat4& toClip);
    void drawBackplate(const Overlay::Backplate& backplate, const View& view, Programs& programs);

private:
    std::optional<Shared<Image>> uploaded_;
    GlTexture backplate_;
    GlVertexArray noVertices_;
    GlBuffer vertices_;
    GlVertexArray layout_;
};

} // namespace tuff
