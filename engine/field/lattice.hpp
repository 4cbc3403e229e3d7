#pragma once

#include "engine/core/coords.hpp"
#include "engine/core/length.hpp"

#include <array>

namespace tuff {

inline constexpr int blockEdge = 16;
inline constexpr int blockPoints = blockEdge * blockEdge * blockEdge;

/// The points from `low` to `high`, both included, in micrometres.
struct Extent {
    Long3 low{0};
    Long3 high{0};

    Extent grown(Long3 margin) const { return {low - margin, high + margin}; }
    bool overlaps(const Extent& other) const {
        return glm::max(low, other.low) == glm::min(glm::max(low, other.low), glm::min(high, other.high));
    }
};

inline Long3 micrometres(Real3 metres) {
    return Long3(glm::round(metres * 1e6));
}

/// A block of evenly spaced points, in micrometres.
struct Lattice {
    Long3 first{0};
    /// The distance between points on each axis, which is never negative.
    Long3 step{0};
    /// The number of points on each axis, which is at most blockEdge.
    Int3 size{blockEdge};

    static Lattice ofPoint(Long3 point) { return {point, Long3(0), Int3(1)}; }

    Long3 at(Int3 index) const { return first + step * Long3(index); }
    Extent extent() const { return {first, at(size - 1)}; }
};

/// A value for each point of a lattice, at x + 16y + 256z. Those beyond its size mean nothing.
template <class T>
struct alignas(64) Samples {
    std::array<T, blockPoints> values;

    T* row(int y, int z) { return &values[(y + z * blockEdge) * blockEdge]; }
    const T* row(int y, int z) const { return &values[(y + z * blockEdge) * blockEdge]; }
};

/// A lattice in a generator's own coordinates: those of its points along x, along y and along z.
struct alignas(64) LatticeAxes {
    std::array<std::array<float, blockEdge>, 3> at{};
    Int3 size{blockEdge};

    /// `convert` takes a point in micrometres, and must treat each axis by itself.
    template <class Convert>
    static LatticeAxes of(const Lattice& lattice, Convert convert) {
        LatticeAxes axes{.size = lattice.size};
        for (int i = 0; i < blockEdge; ++i) {
            const glm::vec3 point = convert(lattice.at(glm::min(Int3(i), lattice.size - 1)));
            for (int axis = 0; axis < 3; ++axis) {
                axes.at[axis][i] = point[axis];
            }
        }
        return axes;
    }

    static LatticeAxes inMetres(const Lattice& lattice, Long3 origin) {
        return of(lattice, [origin](Long3 point) { return Real3(point - origin) / 1e6; });
    }

    glm::vec3 first() const { return {at[0].front(), at[1].front(), at[2].front()}; }
    glm::vec3 last() const { return {at[0].back(), at[1].back(), at[2].back()}; }
};

/// Some of a lattice's rows along x: bit y of entry z.
using RowSet = std::array<std::uint16_t, blockEdge>;

inline RowSet allRows(Int3 size) {
    RowSet rows{};
    std::fill_n(rows.begin(), size.z, static_cast<std::uint16_t>((1 << size.y) - 1));
    return rows;
}

/// Visits (y, z) of each row of a lattice.
template <class Visit>
void forEachRow(Int3 size, Visit visit) {
    for (int z = 0; z < size.z; ++z) {
        for (int y = 0; y < size.y; ++y) {
            visit(y, z);
        }
    }
}

} // namespace tuff
