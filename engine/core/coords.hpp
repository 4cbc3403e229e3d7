#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cstdint>

namespace tuff {

/// A cell or an offset in voxels. Right-handed, Y up, front +Z.
using Int3 = glm::ivec3;
using Long3 = glm::vec<3, std::int64_t>;
using Real3 = glm::dvec3;

/// Cells have coordinates in [-coordinateLimit, coordinateLimit).
inline constexpr int coordinateLimit = 1 << 23;

/// Division that rounds down, also below zero. The divisor is positive.
constexpr std::int64_t floorDivide(std::int64_t value, std::int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// One step along axis 0, 1 or 2.
constexpr Int3 unitStep(int axis) {
    return {axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0};
}

/// 0, 1 or 2: where a vector is longest. Y wins a tie.
inline int mainAxis(Real3 vector) {
    const Real3 size = glm::abs(vector);
    if (size.y >= size.x && size.y >= size.z) {
        return 1;
    }
    return size.x >= size.z ? 0 : 2;
}

/// The cells from `min` up to, but not including, `max`.
struct Box {
    Int3 min{0};
    Int3 max{0};

    /// The box with two cells, in any order, as opposite corners.
    static Box spanning(Int3 a, Int3 b) { return {glm::min(a, b), glm::max(a, b) + 1}; }
    static Box everything() { return {Int3(-coordinateLimit), Int3(coordinateLimit)}; }

    bool empty() const { return min.x >= max.x || min.y >= max.y || min.z >= max.z; }
    Int3 size() const { return max - min; }
    /// A real number because the largest boxes hold 2^72 cells.
    double cellCount() const { return empty() ? 0.0 : 1.0 * size().x * size().y * size().z; }

    bool contains(Int3 cell) const {
        return cell.x >= min.x && cell.y >= min.y && cell.z >= min.z && cell.x < max.x && cell.y < max.y &&
               cell.z < max.z;
    }
    bool contains(const Box& other) const {
        return other.empty() || (contains(other.min) && contains(other.max - 1));
    }
    bool overlaps(const Box& other) const { return !clipped(other).empty(); }

    Box clipped(const Box& other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }
    Box moved(Int3 offset) const { return {min + offset, max + offset}; }
    Box grown(int margin) const { return {min - margin, max + margin}; }
    /// The part from `from` up to, but not including, `to` on one axis.
    Box slab(int axis, int from, int to) const {
        Box part = *this;
        part.min[axis] = std::max(min[axis], from);
        part.max[axis] = std::min(max[axis], to);
        return part;
    }
    Box joined(const Box& other) const {
        if (empty() || other.empty()) {
            return empty() ? other : *this;
        }
        return {glm::min(min, other.min), glm::max(max, other.max)};
    }

    bool operator==(const Box&) const = default;
};

/// Visits every cell of a box, x fastest.
template <class Visit>
void forEachCell(const Box& box, Visit visit) {
    for (int z = box.min.z; z < box.max.z; ++z) {
        for (int y = box.min.y; y < box.max.y; ++y) {
            for (int x = box.min.x; x < box.max.x; ++x) {
                visit(Int3(x, y, z));
            }
        }
    }
}

} // namespace tuff
