#include "tuff/render/shadow_map.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace tuff {

Real3 sunDirection() {
    return glm::normalize(Real3(-0.34, 0.8, 0.5));
}

ShadowMap::ShadowMap(int size) : size_(size) {
    allocateTexture(depth_, glm::ivec2(size), GL_DEPTH_COMPONENT24, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

const ShadowFrame& ShadowMap::update(const MeshTiles& tiles, const std::vector<PlacedVolume>& volumes,
                                     Programs& programs) {
    if (tiles.revision() == revision_ && volumes == volumes_) {
        return frame_;
    }
    revision_ = tiles.revision();
    volumes_ = volumes;

    const WorldBox scene = WorldBox::of(volumes);
    const glm::dmat4 toSun = glm::lookAt(scene.centre(), scene.centre() - sunDirection(), Real3(0, 1, 0));
    WorldBox seen;
    for (const Real3& corner : scene.corners()) {
        seen.include(toSun * glm::dvec4(corner, 1));
    }
    // The margin keeps the outermost texels empty, so that the ground beyond the map is sunlit.
    const Real3 half = (seen.max - seen.min) * 0.51;
    const Lens lens{glm::ortho(-half.x, half.x, -half.y, half.y, -half.z, half.z) * toSun,
                    {sunDirection(), 0},
                    scene.centre()};
    frame_ = {glm::scale(glm::translate(glm::dmat4(1), Real3(0.5)), Real3(0.5)) * lens.toClip,
              2 * std::max(half.x, half.y) / size_};

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, size_, size_);
    glClear(GL_DEPTH_BUFFER_BIT);
    drawVoxels(tiles, volumes, programs.use(Shader::Voxel, "DEPTH_ONLY"), lens, {}, TilePart::Opaque);
    return frame_;
}

} // namespace tuff
