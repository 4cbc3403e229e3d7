#include "ui/render/shadow_map.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace tuff {

ShadowMap::ShadowMap(int size) : size_(size) {
    allocateTexture(depth_, glm::ivec2(size), GL_DEPTH_COMPONENT24, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

WorldBox withItsShadow(const WorldBox& box, const WorldBox& bounds, Real3 sun) {
    // A shadow's edge is a few texels wide.
    const Real3 margin = Real3(glm::distance(bounds.min, bounds.max) / 300);
    const Real3 fall = sun * ((std::min(bounds.min.y, 0.0) - box.max.y) / sun.y);
    return {box.min + glm::min(fall * Real3(1, 0, 1), 0.0) - margin -
                Real3(0, box.min.y - std::min(bounds.min.y, 0.0), 0),
            box.max + glm::max(fall, 0.0) + margin};
}

std::optional<std::vector<WorldBox>> ShadowMap::changesIn(const LodSelection& lods, const WorldBox& bounds,
                                                          Real3 sun) const {
    return bounds == bounds_ && sun == sun_ ? drawn_.changesIn(lods, false) : std::nullopt;
}

bool ShadowMap::shows(const LodSelection& lods, const WorldBox& bounds, Real3 sun) const {
    const std::optional<std::vector<WorldBox>> changes = changesIn(lods, bounds, sun);
    return changes && changes->empty();
}

void ShadowMap::update(const LodSelection& lods, const WorldBox& bounds, Real3 sun, const QuadStore& store,
                       Programs& programs) {
    const std::optional<std::vector<WorldBox>> changes = changesIn(lods, bounds, sun);
    bounds_ = bounds;
    sun_ = sun;
    drawn_ = LodRecord(lods);
    const glm::dmat4 toSun =
        glm::lookAt(bounds.centre(), bounds.centre() - sun, sun.y > 0.999 ? Real3(0, 0, 1) : Real3(0, 1, 0));
    WorldBox seen;
    for (const Real3& corner : bounds.corners()) {
        seen.include(toSun * glm::dvec4(corner, 1));
    }
    // The margin keeps the outermost texels empty, so that the ground beyond the map is sunlit.
    const Real3 half = (seen.max - seen.min) * 0.51;
    const PassCamera camera{
        glm::ortho(-half.x, half.x, -half.y, half.y, -half.z, half.z) * toSun, {sun, 0}, bounds.centre()};
    frame_ = {glm::scale(glm::translate(glm::dmat4(1), Real3(0.5)), Real3(0.5)) * camera.toClip,
              2 * std::max(half.x, half.y) / size_};

    const ClipRect changed = changes ? ClipRect::around(*changes, camera.toClip) : ClipRect();
    if (changed.empty()) {
        return;
    }
    const ClipRect part = changed.inPixelsOf(glm::ivec2(size_));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, size_, size_);
    part.scissor(glm::ivec2(size_));
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    for (const Batch& batch : batchesOf(lods.layers, camera, part, TilePart::Opaque)) {
        drawBatch(batch, store, programs.use(Shader::Voxel, "DEPTH_ONLY"), camera, {});
    }
}

} // namespace tuff
