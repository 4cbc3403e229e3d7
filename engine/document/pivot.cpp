#include "engine/document/pivot.hpp"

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
    const Box box = boundsOf(document, id);
    const Int3 halves = layer.pivot != Int3(0) || box.empty()
                            ? layer.pivot
                            : bottomMiddleOf(box, placementOf(document, id).axes);
    const double scale = ownerOf(document, layer)->voxelSize.metres() / layer.voxelSize.metres();
    return pivotNear(Real3(layer.transform.axes(halves)) * (scale / 2) + Real3(layer.transform.offset));
}

void setVoxelSize(Document& document, LayerId id, Length voxelSize) {
    const Box box = boundsOf(document, id);
    document.changeLayer(id, [&](Layer& layer) {
        const Long3 origin = Placement().of(layer).origin;
        const double scale = std::exchange(layer.voxelSize, voxelSize).metres() / voxelSize.metres();
        GridTransform& transform = layer.transform;
        Real3 fixed = Real3(layer.pivot) / 2.0;
        if (auto* group = std::get_if<GroupContent>(&layer.content)) {
            transform.offset = nearestInReach(Real3(transform.offset) * scale);
            const Long3 lost = transform.axes.inverse()(origin - Placement().of(layer).origin);
            shiftChildren(*group, lost);
            layer.pivot = pivotNear(fixed * scale + Real3(lost) / static_cast<double>(voxelSize.micrometres));
            return;
        }
        if (layer.pivot == Int3(0) && !box.empty()) {
            fixed = glm::clamp(fixed, Real3(box.min), Real3(box.max));
        }
        transform.offset =
            nearestInReach((Real3(transform.offset) + transform.axes(fixed)) * scale - transform.axes(fixed));
    });
}

} // namespace tuff
