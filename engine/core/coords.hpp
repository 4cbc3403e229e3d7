#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>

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
