#include "engine/animation/rig_space.hpp"

#include "engine/animation/inverse_kinematics.hpp"
#include "engine/document/posing.hpp"
#include "engine/document/track_carrying.hpp"

#include <utility>

namespace tuff {

RigSpace::RigSpace(Document rest, LayerId root) : rest_(std::move(rest)) {
    const Length voxelSize = root == LayerId::None ? defaultVoxelSize : rest_.find(root)->voxelSize;
    fromWorld_ = AffineMap{glm::dmat3(1 / voxelSize.metres())}.after(layerToWorld(rest_, root).inverse());
}

AffineMap RigSpace::mapOf(const Document& posed, LayerId layer) const {
    return fromWorld_.after(layerToWorld(posed, layer))
        .after({glm::dmat3(posed.find(layer)->voxelSize.metres())});
}

Real3 RigSpace::jointOf(const Document& posed, LayerId layer) const {
    return mapOf(posed, layer)(Real3(posed.find(layer)->pivot) / 2.0);
}

glm::dmat3 RigSpace::parentAxesOf(LayerId layer) const {
    return fromWorld_.matrix * parentToWorld(rest_, layer).matrix * rest_.find(layer)->voxelSize.metres();
}

glm::dmat3 RigSpace::bendAxesOf(LayerId layer) const {
    const std::optional<Limb> limb = limbEndingIn(rest_, layer);
    return limb ? withoutScale(parentAxesOf(limb->upper)) * rotationOf(rest_.find(limb->upper)->pose.rotation)
                : glm::dmat3(1);
}

Track RigSpace::fromLayer(LayerId layer, Track track) const {
    const glm::dmat3 axes = parentAxesOf(layer);
    track.bend = bendAxesOf(layer) * track.bend;
    return TrackChange{rest_.find(layer)->pose, {}, withoutScale(axes), axes}(std::move(track));
}

Track RigSpace::toLayer(LayerId layer, Track track, const glm::dmat3& linear) const {
    const glm::dmat3 axes = glm::inverse(parentAxesOf(layer)) * linear;
    track.bend = glm::transpose(bendAxesOf(layer)) * withoutScale(linear) * track.bend;
    return TrackChange{{}, rest_.find(layer)->pose, withoutScale(axes), axes}(std::move(track));
}

} // namespace tuff
