#include "ui/render/reference_pass.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace tuff {

const GlTexture& ReferencePass::uploaded(const std::shared_ptr<const ReferenceTexture>& texture) {
    const auto [entry, fresh] = textures_.try_emplace(texture);
    if (fresh) {
        uploadImage(entry->second, texture->image);
        if (texture->pixelArt) {
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        } else {
            smoothBoundTexture();
        }
    }
    return entry->second;
}

void ReferencePass::dropUnused() {
    std::erase_if(textures_, [](const auto& entry) { return entry.first.expired(); });
}

void ReferencePass::draw(const Scene& scene, const glm::dmat4& toClip, Programs& programs) {
    std::vector<ReferencePlane> planes = scene.references;
    std::ranges::stable_sort(planes, std::greater(), [&](const ReferencePlane& plane) {
        return scene.view.depthOf(plane.toWorld({0.5, 0.5, 0}));
    });
    const Program program = programs.use(Shader::Reference);
    glBindVertexArray(noVertices_.name());
    // A picture that lies on a face of voxels shows on it.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -16);
    for (const ReferencePlane& plane : planes) {
        glm::dmat4 toWorld(plane.toWorld.matrix);
        toWorld[3] = glm::dvec4(plane.toWorld.offset, 1);
        bindTexture(0, uploaded(plane.texture));
        program.set("uToClip", glm::mat4(toClip * toWorld));
        program.set("uOpacity", plane.opacity);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

} // namespace tuff
