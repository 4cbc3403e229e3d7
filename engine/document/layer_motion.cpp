#include "engine/document/layer_motion.hpp"

#include "engine/document/pivot.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

/// An offset that is out of range stays so, for `validate` to report.
Int3 nearestGridOffset(Real3 voxels) {
    return glm::clamp(glm::round(voxels), -1e9, 1e9);
}

} // namespace

std::optional<AxisMap> exactAxesOf(const glm::dmat3& matrix) {
    if (matrix == glm::dmat3(1)) {
        return AxisMap();
    }
    const AxisMap axes = nearestAxisMap(matrix);
    const glm::dmat3 error = matrix - asAffine(axes).matrix;
    return glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) <= 1e-9 ? std::optional(axes)
                                                                                         : std::nullopt;
}

Fit moveInParent(Layer& layer, const AffineMap& motion) {
    const AffineMap wanted = motion.after(layerToParent(layer));
    if (const std::optional<AxisMap> axes = exactAxesOf(motion.matrix)) {
        const Real3 step = motion.offset / layer.voxelSize.metres();
        layer.transform = {axes->after(layer.transform.axes),
                           nearestGridOffset((*axes)(Real3(layer.transform.offset)) + glm::round(step))};
        if ((*axes == AxisMap() || layer.pose.atRest()) && glm::distance(step, glm::round(step)) < 1e-6) {
            return Fit::Exact;
        }
    }
    return setLayerToParent(layer, wanted);
}

void moveAttached(Layer& layer, const AffineMap& motion) {
    for (Shared<Layer>& child : layer.attached) {
        Layer moved = *child;
        moveInParent(moved, motion);
        child = Shared(std::move(moved));
    }
}

Failure wouldShear(const Layer& layer) {
    return fail(
        "\"{}\" would have to be sheared, as it is turned within a layer that is scaled unevenly; bake "
        "that layer's pose first",
        layer.name);
}

Layer inGridOf(const Layer& sibling, Layer layer) {
    layer.transform = sibling.transform;
    layer.pose = sibling.pose;
    if (sibling.pose.turnsOrScales()) {
        layer.pivot = sibling.pivot;
        layer.pivotOnOrigin = sibling.pivotOnOrigin;
    }
    return layer;
}

void carryPivot(Layer& layer, Int3 pivot) {
    const bool onOrigin = layer.pivotOnOrigin;
    movePivot(layer, pivot);
    layer.pivotOnOrigin = onOrigin;
}

void setVoxelSizeInPlace(Layer& layer, Length voxelSize) {
    if (layer.voxelSize == voxelSize) {
        return;
    }
    const AffineMap toParent = layerToParent(layer);
    const double scale = std::exchange(layer.voxelSize, voxelSize).metres() / voxelSize.metres();
    layer.transform.offset = nearestGridOffset(Real3(layer.transform.offset) * scale);
    if (!layer.pose.atRest() || !layer.attached.empty()) {
        layer.pivot = pivotNear(Real3(layer.pivot) * (scale / 2));
        setLayerToParent(layer, toParent);
    }
}

void PosedLayers::add(const LayerList& layers, bool posed, bool offGrid) {
    for (const Shared<Layer>& layer : layers) {
        const bool ownPosed = posed || !layer->pose.atRest();
        const bool ownOffGrid = offGrid || layer->pose.position != glm::round(layer->pose.position);
        if (ownPosed) {
            posed_.insert(layer->id);
        }
        if (ownOffGrid) {
            offGrid_.insert(layer->id);
        }
        add(layer->children(), ownPosed, ownOffGrid);
    }
}

} // namespace tuff
