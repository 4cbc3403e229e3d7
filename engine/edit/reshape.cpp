#include "engine/edit/reshape.hpp"

#include "engine/core/text.hpp"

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

AxisMap quarterTurnsInWorld(int axis, int turns, const AxisMap& toWorld) {
    return toWorld.inverse().after(quarterTurns(axis, turns)).after(toWorld);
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

AffineMap turning(int axis, double degrees, Real3 centre) {
    const glm::dmat3 turn(glm::rotate(glm::dmat4(1), glm::radians(degrees), Real3(unitStep(axis))));
    return {turn, centre - turn * centre};
}

AffineMap scaling(const Box& box, Real3 factors) {
    const Real3 before = glm::max(box.size(), 1);
    const Real3 size = glm::max(glm::round(before * factors), 1.0);
    const Real3 low = Real3(box.min) + glm::trunc((before - size) / 2.0) * Real3(1, 0, 1);
    return {glm::scale(glm::dmat4(1), size / before), low - Real3(box.min) * size / before};
}

Result<Volume> reshaped(const Volume& volume, const AffineMap& motion, const MaterialSet& transparent,
                        Progress& progress) {
    constexpr double rounding = 1e-6;
    if (volume.empty()) {
        return volume;
    }
    const Box box = volume.bounds();
    Real3 low(HUGE_VAL);
    Real3 high(-HUGE_VAL);
    for (int corner = 0; corner < 8; ++corner) {
        const Real3 point = motion(box.min + childCorner(corner) * box.size());
        low = glm::min(low, glm::floor(point + rounding));
        high = glm::max(high, glm::ceil(point - rounding));
    }
    TUFF_CHECK(checkInRange(low, high));
    const Real3 factors(motion.matrix[0][0], motion.matrix[1][1], motion.matrix[2][2]);
    if (const glm::bvec3 shrinks = glm::lessThan(factors, Real3(1 - rounding));
        glm::any(shrinks) && glm::any(glm::greaterThan(factors, Real3(1 + rounding)))) {
        // The axes that shrink go first, as they need another method than those that grow.
        const AffineMap shrinking{scaleMatrix(glm::min(factors, 1.0)), motion.offset * Real3(shrinks)};
        TUFF_TRY(smaller, reshaped(volume, shrinking, transparent, progress));
        return reshaped(smaller, motion.after(shrinking.inverse()), transparent, progress);
    }
    const AffineMap back = motion.inverse();
    if (glm::determinant(back.matrix) > 1 + rounding) {
        return reduced(volume, {low, high}, back.matrix * Real3(1), back.offset, progress, transparent);
    }
    return resampled(volume, {low, high}, back, progress);
}

Status checkInRange(Real3 min, Real3 max) {
    if (std::max({-min.x, -min.y, -min.z, max.x, max.y, max.z}) > coordinateLimit) {
        return fail("the result would reach more than {} voxels from the origin",
                    groupDigits(coordinateLimit));
    }
    return {};
}

} // namespace tuff
