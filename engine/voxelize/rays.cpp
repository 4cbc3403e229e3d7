#include "engine/voxelize/rays.hpp"

#include "engine/core/text.hpp"

#include <numeric>

namespace tuff {
namespace {

/// Calls `visit(row, first, end)` for the rays that cross a triangle. Two triangles work out an edge that
/// they share from the same numbers.
template <class Visit>
void forEachRow(std::array<Int3, 3> points, int axis, Visit visit) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    if (areaAlong(axis, points[0], points[1], points[2]) == 0) {
        return;
    }
    std::ranges::sort(points, {}, [v](Int3 point) { return point[v]; });
    for (int row = firstCentreFrom(points[0][v]); row < firstCentreFrom(points[2][v]); ++row) {
        const std::int64_t height = row * std::int64_t{subcellsPerCell} + subcellsPerCell / 2;
        const auto firstBeyond = [&](Long3 from, Long3 to) {
            const Long3 step = to - from;
            return static_cast<int>(
                -floorDivide((subcellsPerCell / 2 - from[u]) * step[v] - (height - from[v]) * step[u],
                             subcellsPerCell * step[v]));
        };
        const int one = firstBeyond(points[0], points[2]);
        const int other =
            height < points[1][v] ? firstBeyond(points[0], points[1]) : firstBeyond(points[1], points[2]);
        visit(row, std::min(one, other), std::max(one, other));
    }
}

/// A ray passes freely where a texture leaves no surface, so that a clear shell encloses nothing.
bool isCutOut(const SnappedMesh& mesh, std::uint32_t triangle, int axis, Int3 cell) {
    const MeshTriangle& own = mesh.triangles[triangle];
    return mesh.source.materials[own.material].leastAlpha > 0 &&
           !mesh.source.lightAt(own, weightsAt(mesh.pointsOf(triangle), axis, cell));
}

/// Sorts a ray's crossings, and says what lies between them.
void interpret(std::span<Crossing> ray) {
    // Shells that touch leave no gap, and of faces that coincide the earliest in the file is outermost.
    std::ranges::sort(ray, {}, [](const Crossing& crossing) {
        const auto triangle = static_cast<int>(crossing.triangle);
        return std::tuple(crossing.depth, !crossing.enters, crossing.enters ? triangle : -triangle);
    });
    const bool balanced =
        2 * std::ranges::count_if(ray, [](const Crossing& crossing) { return crossing.enters; }) ==
        std::ssize(ray);
    int winding = 0;
    for (Crossing& crossing : ray) {
        if (ray.size() % 2 != 0) {
            // The ray has gone through a hole.
            crossing.exposed = true;
            crossing.after = Containment::Unknown;
            continue;
        }
        // Where faces disagree on which side is out, they are counted instead.
        const int before = winding;
        const bool inwards = balanced ? crossing.enters : winding == 0;
        winding += inwards ? 1 : -1;
        crossing.enters = std::abs(winding) > std::abs(before);
        crossing.exposed = before == 0 || winding == 0;
        const Containment within = winding > 0 ? Containment::Inside : Containment::Inverted;
        crossing.after = winding == 0 ? Containment::Outside : within;
    }
}

} // namespace

Real3 weightsAt(const std::array<Int3, 3>& triangle, int axis, Int3 cell) {
    const Long3 centre = Long3(cell) * std::int64_t{subcellsPerCell} + std::int64_t{subcellsPerCell / 2};
    const auto [a, b, c] = triangle;
    const Real3 areas(areaAlong(axis, centre, b, c), areaAlong(axis, a, centre, c),
                      areaAlong(axis, a, b, centre));
    return areas / (areas.x + areas.y + areas.z);
}

Result<Rays> Rays::cast(const SnappedMesh& mesh, int axis, Progress& progress) {
    const auto triangles = static_cast<std::uint32_t>(mesh.triangles.size());
    // A row that a sliver passes without a crossing is work too.
    constexpr std::size_t rowsToACrossing = 16;
    std::size_t work = 0;
    for (std::uint32_t i = 0; i < triangles && !progress.cancelled(); ++i) {
        forEachRow(mesh.pointsOf(i), axis,
                   [&](int, int first, int end) { work += rowsToACrossing * (end - first) + 1; });
        if (work > rowsToACrossing * mostCrossings) {
            return fail("the surface would have more than {} voxel faces on one axis; ask for larger voxels",
                        groupDigits(mostCrossings));
        }
    }

    Rays rays;
    rays.axis_ = axis;
    rays.width_ = mesh.size[(axis + 1) % 3];
    std::vector<std::uint32_t>& starts = rays.starts_;
    starts.resize(rays.width_ * mesh.size[(axis + 2) % 3] + 1);
    const auto forEachCrossing = [&](auto visit) {
        for (std::uint32_t i = 0; i < triangles && !progress.cancelled(); ++i) {
            const std::array<Int3, 3> points = mesh.pointsOf(i);
            forEachRow(points, axis, [&](int row, int first, int end) {
                for (int column = first; column < end; ++column) {
                    const Int3 cell = unitStep((axis + 1) % 3) * column + unitStep((axis + 2) % 3) * row;
                    if (!isCutOut(mesh, i, axis, cell)) {
                        visit(i, points, cell, starts[column + rays.width_ * row]);
                    }
                }
            });
            progress.advance();
        }
        return progress.status();
    };
    // Each ray's slot holds its count, then its end, and once it has been filled backwards its start.
    TUFF_CHECK(forEachCrossing([](std::uint32_t, const auto&, Int3, std::uint32_t& slot) { ++slot; }));
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    rays.crossings_.resize(starts.back());
    TUFF_CHECK(forEachCrossing(
        [&](std::uint32_t triangle, const std::array<Int3, 3>& points, Int3 cell, std::uint32_t& slot) {
            const Real3 weights = weightsAt(points, axis, cell);
            const double depth =
                weights.x * points[0][axis] + weights.y * points[1][axis] + weights.z * points[2][axis];
            Crossing& crossing = rays.crossings_[--slot];
            crossing.depth = static_cast<int>(std::lround(depth));
            crossing.triangle = triangle & (mostMeshTriangles - 1);
            crossing.enters = areaAlong(axis, points[0], points[1], points[2]) < 0;
        }));
    for (std::size_t ray = 0; ray + 1 < starts.size() && !progress.cancelled(); ++ray) {
        interpret(std::span(rays.crossings_).subspan(starts[ray], starts[ray + 1] - starts[ray]));
    }
    return rays;
}

} // namespace tuff
