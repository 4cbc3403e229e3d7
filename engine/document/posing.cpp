#include "engine/document/posing.hpp"

#include "engine/document/object_bounds.hpp"
#include "engine/document/pivot.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

/// Mirrors a layer's grid about its pivot, along the axis that leaves the least for `linear` to turn.
void mirrorGrid(Layer& layer, const glm::dmat3& linear) {
    const auto agreement = [&](int axis) { return glm::normalize(linear[axis])[axis]; };
    const int axis = std::ranges::min({0, 1, 2}, {}, agreement);
    GridTransform& grid = layer.transform;
    grid.offset[axis] += grid.axes(layer.pivot)[axis];
    grid.axes.sign[axis] *= -1;
}

AffineMap mapAlong(std::span<const Layer* const> path) {
    AffineMap toWorld;
    for (const Layer* layer : path) {
        toWorld = toWorld.after(layerToParent(*layer));
    }
    return toWorld;
}

} // namespace

AffineMap layerToParent(const Layer& layer) {
    const glm::dmat3 linear = layer.pose.linear();
    const Real3 arm = Real3(layer.transform.axes(layer.pivot)) / 2.0;
    const Real3 origin = Real3(layer.transform.offset) + layer.pose.position + (arm - linear * arm);
    return {linear * asAffine(layer.transform.axes).matrix, origin * layer.voxelSize.metres()};
}

AffineMap layerToWorld(const Document& document, LayerId id) {
    return mapAlong(document.pathTo(id));
}

AffineMap parentToWorld(const Document& document, LayerId id) {
    const std::vector<const Layer*> path = document.pathTo(id);
    return path.empty() ? AffineMap() : mapAlong(std::span(path).first(path.size() - 1));
}

Real3 pivotAtRest(const Layer& layer) {
    return Real3(layer.transform.axes(layer.pivot)) / 2.0 + Real3(layer.transform.offset);
}

Fit setLayerToParent(Layer& layer, const AffineMap& toParent) {
    const auto beyondGrid = [&] { return toParent.matrix * asAffine(layer.transform.axes.inverse()).matrix; };
    if (glm::determinant(beyondGrid()) < 0) {
        mirrorGrid(layer, beyondGrid());
    }
    const glm::dmat3 linear = beyondGrid();
    const Real3 scale(glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]));

    // Gram-Schmidt, starting from Y so that what is upright stays so.
    const Real3 up = linear[1] / scale.y;
    const Real3 front = glm::normalize(glm::cross(linear[0], up));
    const glm::dmat3 rotation(glm::cross(up, front), up, front);
    const double shear =
        glm::distance(rotation[0], linear[0] / scale.x) + glm::distance(rotation[2], linear[2] / scale.z);

    // Angles that the user typed, such as 270, stay while they give the same rotation.
    const glm::dmat3 drift = rotation - rotationOf(layer.pose.rotation);
    const bool turned = glm::length(drift[0]) + glm::length(drift[1]) > 1e-10;
    const double size = layer.voxelSize.metres();
    layer.pose = {tidied(toParent(Real3(layer.pivot) * (size / 2)) / size - pivotAtRest(layer)),
                  turned ? tidied(anglesOf(rotation)) : layer.pose.rotation, tidied(scale)};
    return shear < 1e-6 ? Fit::Exact : Fit::Sheared;
}

void movePivot(Layer& layer, Int3 pivot) {
    const Real3 step = Real3(layer.transform.axes(pivot - layer.pivot)) / 2.0;
    layer.pose.position = tidied(layer.pose.position + layer.pose.linear() * step - step);
    layer.pivot = pivot;
    layer.pivotOnOrigin = pivot == Int3(0);
}

Int3 pivotInUse(const Document& document, LayerId id) {
    const Layer& layer = *document.find(id);
    const Box box = layer.pivotPlaced() || layer.pose.turnsOrScales() ? Box() : objectBox(document, id);
    return box.empty() ? layer.pivot : bottomMiddleOf(box, placementOf(document, id).axes);
}

} // namespace tuff
