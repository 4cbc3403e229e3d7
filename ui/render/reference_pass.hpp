#pragma once

#include "ui/render/programs.hpp"
#include "ui/render/scene.hpp"

#include <map>
#include <memory>

namespace tuff {

/// Draws reference pictures, and keeps their textures for all views.
class ReferencePass {
public:
    /// Blends them over what is there, from far to near. The depth test must be on.
    void draw(const Scene& scene, const glm::dmat4& toClip, Programs& programs);
    /// Frees the textures of the pictures that are gone.
    void dropUnused();

private:
    const GlTexture& uploaded(const std::shared_ptr<const ReferenceTexture>& texture);

    std::map<std::weak_ptr<const ReferenceTexture>, GlTexture, std::owner_less<>> textures_;
    GlVertexArray noVertices_;
};

} // namespace tuff
