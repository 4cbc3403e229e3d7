#include "tuff/edit/reshape.hpp"

#include "tuff/core/text.hpp"
#include "tuff/volume/per_cell.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace tuff {

AxisMap quarterTurns(int axis, int turns) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    AxisMap quarter;
    std::swap(quarter.source[u], quarter.source[v]);
    quarter.sign[u] = -1;
    AxisMap all;
    for (int i = 0; i < (turns & 3); ++i) {
        all = quarter.after(all);
    }
    return all;
}

GridTransform inPlace(const AxisMap& axes, const Box& box) {
    const Box turned = GridTransform{axes}.box(box);
    // Rounding towards zero makes the way back cancel the way there.
    return {axes, box.min + (box.size() - turned.size()) / 2 - turned.min};
}

GridTransform aboutPoint(const AxisMap& axes, Int3 halves) {
    return {axes, (halves - axes(halves)) / 2};
}

Int3 offsetToRest(const Box& model, Int3 cell, Int3 normal) {
    Int3 anchor = (model.min + model.max - 1) >> 1;
    const int axis = mainAxis(normal);
    anchor[axis] = normal[axis] < 0 ? model.max[axis] - 1 : model.min[axis];
    return cell - anchor;
}

Result<Volume> rotated(const Volume& volume, int axis, double degrees, Real3 centre, Progress& progress) {
    const glm::dmat3 turn(glm::rotate(glm::dmat4(1), glm::radians(degrees), Real3(unitStep(axis))));
    const Box box = volume.bounds();
    Real3 low(HUGE_VAL);
    Real3 high(-HUGE_VAL);
    for (int corner = 0; corner < 8; ++corner) {
        const Real3 point = turn * (Real3(box.min + childCorner(corner) * box.size()) - centre) + centre;
        low = glm::min(low, glm::floor(point));
        high = glm::max(high, glm::ceil(point));
    }
    TUFF_CHECK(checkInRange(low, high));
    const glm::dmat3 back = glm::transpose(turn);
    return resampled(volume, {low, high}, {back, centre - back * centre}, progress);
}

Result<Volume> scaled(const Volume& volume, double factor, Progress& progress) {
    const Box box = volume.bounds();
    const Real3 size = glm::max(glm::round(Real3(box.size()) * factor), 1.0);
    const Real3 low = Real3(box.min) + glm::trunc((Real3(box.size()) - size) / 2.0) * Real3(1, 0, 1);
    TUFF_CHECK(checkInRange(low, low + size));
    const Real3 step = Real3(box.size()) / size;
    return resampled(volume, {low, low + size},
                     {glm::scale(glm::dmat4(1), step), Real3(box.min) - low * step}, progress);
}

Status checkInRange(Real3 min, Real3 max) {
    if (std::max({-min.x, -min.y, -min.z, max.x, max.y, max.z}) > coordinateLimit) {
        return fail("the result would reach more than {} voxels from the origin",
                    groupDigits(coordinateLimit));
    }
    return {};
}

} // namespace tuff
