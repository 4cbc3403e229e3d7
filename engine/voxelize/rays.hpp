#pragma once

#include "engine/voxelize/snapped_mesh.hpp"

#include <span>

namespace tuff {

/// Whether a segment of a ray is inside the mesh. Within a shell whose faces point inwards, it is `Inverted`.
enum class Containment : std::uint32_t { Outside, Inside, Inverted, Unknown };

/// Where a ray passes through a triangle.
struct Crossing {
    /// The distance along the ray, in subcells.
    std::int32_t depth;
    std::uint32_t triangle : 26;
    bool enters : 1;
    /// The crossing is not inside another shell.
    bool exposed : 1;
    /// The containment of the ray from here to the next crossing.
    Containment after : 2;
};

/// The rays along one axis through the centres of all cells. A ray through an edge or a vertex crosses just
/// one of the triangles that meet there, so a closed mesh never leaks.
class Rays {
public:
    static constexpr std::size_t mostCrossings = std::size_t{1} << 26;

    /// Fails if there would be too many crossings, before it allocates them.
    static Result<Rays> cast(const SnappedMesh& mesh, int axis, Progress& progress);

    /// The crossings of the ray through a cell, nearest first.
    std::span<const Crossing> through(Int3 cell) const {
        const std::size_t ray = cell[(axis_ + 1) % 3] + width_ * cell[(axis_ + 2) % 3];
        return std::span(crossings_).subspan(starts_[ray], starts_[ray + 1] - starts_[ray]);
    }
    std::size_t crossingCount() const { return crossings_.size(); }

private:
    int axis_ = 0;
    std::size_t width_ = 0;
    std::vector<std::uint32_t> starts_;
    std::vector<Crossing> crossings_;
};

/// The first cell whose centre is at or beyond a depth.
constexpr int firstCentreFrom(int depth) {
    return (depth + subcellsPerCell / 2 - 1) / subcellsPerCell;
}

/// The barycentric coordinates at which the ray through a cell crosses a triangle.
Real3 weightsAt(const std::array<Int3, 3>& triangle, int axis, Int3 cell);

} // namespace tuff
