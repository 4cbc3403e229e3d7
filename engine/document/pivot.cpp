#include "engine/document/pivot.hpp"

#include "engine/document/layer_motion.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/placement.hpp"

namespace tuff {
namespace {

Int3 nearestInReach(Real3 value) {
    return glm::clamp(glm::round(value), -2.0 * coordinateLimit, 2.0 * coordinateLimit);
}

/// Moves the layers of a group by some micrometres of its grid, as nearly as their voxels allow.
void shiftChildren(GroupContent& group, Long3 distance) {
    for (Shared<Layer>& child : group.children) {
        Layer moved = *child;
        moved.transform.offset =
            nearestInReach(Real3(moved.transform.offset) +
                           Real3(distance) / static_cast<double>(moved.voxelSize.micrometres));
        child = Shared(std::move(moved));
    }
}

void setGroupVoxelSize(Layer& layer, Length voxelSize) {
    if (!layer.pose.atRest()) {
        setVoxelSizeInPlace(layer, voxelSize);
        return;
    }
    const Long3 origin = Placement().of(layer).origin;
    const double scale = std::exchange(layer.voxelSize, voxelSize).metres() / voxelSize.metres();
    layer.transform.offset = nearestInReach(Real3(layer.transform.offset) * scale);
    const Long3 lost = layer.transform.axes.inverse()(origin - Placement().of(layer).origin);
    shiftChildren(std::get<GroupContent>(layer.content), lost);
    layer.pivot = pivotNear(Real3(layer.pivot) / 2.0 * scale +
                            Real3(lost) / static_cast<double>(voxelSize.micrometres));
}

/// `box` holds the layer's voxels.
void growAboutPivot(Layer& layer, const Box& box, Length voxelSize) {
    Real3 fixed = Real3(layer.pivot) / 2.0;
    if (!layer.pivotPlaced() && !layer.pose.turnsOrScales() && !box.empty()) {
        fixed = glm::clamp(fixed, Real3(box.min), Real3(box.max));
    }
    const AffineMap before = layerToParent(layer);
    const double oldSize = std::exchange(layer.voxelSize, voxelSize).metres();
    GridTransform& transform = layer.transform;
    transform.offset =
        nearestInReach((Real3(transform.offset) + transform.axes(fixed)) * (oldSize / voxelSize.metres()) -
                       transform.axes(fixed));
    if (!layer.pose.atRest()) {
        setLayerToParent(layer, before.after({.offset = fixed * (oldSize - voxelSize.metres())}));
    }
    moveAttached(layer, layerToParent(layer).inverse().after(before));
}

} // namespace

Int3 pivotNear(Real3 point) {
    return nearestInReach(2.0 * point);
}

Int3 bottomMiddleOf(const Box& box, const AxisMap& toWorld) {
    const Box upright = GridTransform{toWorld}.box(box);
    Int3 halves = upright.min + upright.max;
    halves.y = 2 * upright.min.y;
    return toWorld.inverse()(halves);
}

Int3 pivotForGroupAround(const Document& document, LayerId id) {
    const Layer& layer = *document.find(id);
    const double size = layer.voxelSize.metres();
    const Real3 own =
        Real3(pivotInUse(document, id)) * (ownerOf(document, layer)->voxelSize.metres() / size / 2);
    const AffineMap toParent = layerToParent(layer);
    return pivotNear(toParent.matrix * own +
                     (layer.pose.atRest() ? Real3(layer.transform.offset) : toParent.offset / size));
}

void setVoxelSize(Document& document, LayerId id, Length voxelSize) {
    const Box box = boundsOf(document, id);
    document.changeLayer(id, [&](Layer& layer) {
        layer.asGroup() ? setGroupVoxelSize(layer, voxelSize) : growAboutPivot(layer, box, voxelSize);
    });
}

} // namespace tuff
