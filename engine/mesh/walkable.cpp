#include "engine/mesh/walkable.hpp"

#include "engine/core/coords.hpp"
#include "engine/core/grid_transform.hpp"
#include "engine/core/hash.hpp"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>

namespace tuff {
namespace {

/// How far the simplified surface may stray, in voxels: sideways, and half of that up and down.
constexpr double walkableTolerance = 0.35;
constexpr float heightWeight = 2;

/// Slopes, as rise over run. Engines let a character walk up 45°, which is 1.
constexpr double steepestFloor = 0.7;
constexpr double steepestRidge = 0.75;

using Corners = std::array<std::uint32_t, 3>;

Corners cornersOf(const BareMesh& mesh, std::size_t triangle) {
    return {mesh.indices[3 * triangle], mesh.indices[3 * triangle + 1], mesh.indices[3 * triangle + 2]};
}

/// Its length is twice the triangle's area.
Real3 facingOf(const BareMesh& mesh, const Corners& corners) {
    const Real3 first = mesh.positions[corners[0]];
    return glm::cross(Real3(mesh.positions[corners[1]]) - first, Real3(mesh.positions[corners[2]]) - first);
}

/// A triangle's area as it is seen from the side and from above. Their ratio is its slope.
glm::dvec2 extentsOf(Real3 facing) {
    return {glm::length(glm::dvec2(facing.x, facing.z)), std::abs(facing.y)};
}

Real3 centroidOf(const BareMesh& mesh, const Corners& corners) {
    return (Real3(mesh.positions[corners[0]]) + Real3(mesh.positions[corners[1]]) +
            Real3(mesh.positions[corners[2]])) /
           3.0;
}

/// Finds a mesh's edges by their ends. An edge has the number of the index at which it starts.
class HalfEdges {
public:
    explicit HalfEdges(const BareMesh& mesh) {
        sorted_.reserve(mesh.indices.size());
        for (std::uint32_t edge = 0; edge < mesh.indices.size(); ++edge) {
            sorted_.push_back({mesh.indices[edge], mesh.indices[next(edge)], edge});
        }
        std::ranges::sort(sorted_);
    }

    static std::uint32_t next(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

    std::optional<std::uint32_t> find(std::uint32_t from, std::uint32_t to) const {
        const auto found = std::ranges::lower_bound(sorted_, Corners{from, to, 0});
        return found != sorted_.end() && (*found)[0] == from && (*found)[1] == to ? std::optional((*found)[2])
                                                                                  : std::nullopt;
    }

private:
    std::vector<std::array<std::uint32_t, 3>> sorted_;
};

std::vector<bool> borderOf(const BareMesh& mesh) {
    const HalfEdges edges(mesh);
    std::vector<bool> border(mesh.positions.size());
    for (std::uint32_t edge = 0; edge < mesh.indices.size(); ++edge) {
        const std::uint32_t from = mesh.indices[edge];
        if (const std::uint32_t to = mesh.indices[HalfEdges::next(edge)]; !edges.find(to, from)) {
            border[from] = border[to] = true;
        }
    }
    return border;
}

/// Knows where the fine mesh faces up, on average over a few voxels.
class FloorMap {
public:
    FloorMap(const BareMesh& mesh, double voxelEdge) : edge_(voxelEdge) {
        for (std::size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
            const Corners corners = cornersOf(mesh, triangle);
            const Real3 facing = facingOf(mesh, corners);
            // A ceiling says nothing of the floor above it.
            if (const glm::dvec2 own = extentsOf(facing); facing.y > -own.x) {
                extents_.try_emplace(cellOf(centroidOf(mesh, corners)), 0).first->second += own;
            }
        }
    }

    bool holds(Real3 point) const {
        glm::dvec2 sum(0);
        forEachCell({cellOf(point) - 1, cellOf(point) + 2}, [&](Int3 cell) {
            const auto found = extents_.find(cell);
            sum += found == extents_.end() ? glm::dvec2(0) : found->second;
        });
        return sum.y > 0 && sum.x <= steepestFloor * sum.y;
    }

private:
    Int3 cellOf(Real3 point) const { return glm::floor(point / edge_); }

    double edge_;
    std::unordered_map<Int3, glm::dvec2, BytewiseHash> extents_;
};

/// Simplifying can fold a sliver of a floor under its neighbour, whose edge is then a lip. Flips that edge.
void unfold(BareMesh& mesh, const FloorMap& floor, double voxelEdge) {
    const HalfEdges edges(mesh);
    std::vector<bool> flipped(mesh.indices.size() / 3);
    for (std::uint32_t edge = 0; edge < mesh.indices.size(); ++edge) {
        const std::uint32_t from = mesh.indices[edge];
        const std::uint32_t to = mesh.indices[HalfEdges::next(edge)];
        const std::uint32_t apex = mesh.indices[HalfEdges::next(HalfEdges::next(edge))];
        const Real3 facing = facingOf(mesh, {from, to, apex});
        const double base = glm::distance(Real3(mesh.positions[from]), Real3(mesh.positions[to]));
        if (facing.y >= 0 || glm::length(facing) > 2 * voxelEdge * base || flipped[edge / 3]) {
            continue;
        }
        const std::optional<std::uint32_t> twin = edges.find(to, from);
        if (!twin || flipped[*twin / 3] || !floor.holds(centroidOf(mesh, {from, to, apex}))) {
            continue;
        }
        const std::uint32_t opposite = mesh.indices[HalfEdges::next(HalfEdges::next(*twin))];
        if (facingOf(mesh, {from, opposite, apex}).y > 0 && facingOf(mesh, {to, apex, opposite}).y > 0) {
            mesh.indices[HalfEdges::next(edge)] = opposite;
            mesh.indices[HalfEdges::next(*twin)] = apex;
            flipped[edge / 3] = flipped[*twin / 3] = true;
        }
    }
}

/// Raises and lowers a triangle's corners by the least that brings its slope down to `steepestRidge`.
void ease(BareMesh& mesh, const Corners& corners, const std::vector<bool>& fixed) {
    const Real3 facing = facingOf(mesh, corners);
    const double across = extentsOf(facing).x;
    const double allowed = steepestRidge * extentsOf(facing).y;
    if (across <= allowed) {
        return;
    }
    // How `across` changes with the height of each corner.
    Real3 rates(0);
    for (int i = 0; i < 3; ++i) {
        const Real3 side =
            Real3(mesh.positions[corners[(i + 2) % 3]]) - Real3(mesh.positions[corners[(i + 1) % 3]]);
        rates[i] = fixed[corners[i]] ? 0 : (facing.z * side.x - facing.x * side.z) / across;
    }
    for (int i = 0; i < 3 && rates != Real3(0); ++i) {
        mesh.positions[corners[i]].y +=
            static_cast<float>(rates[i] * (allowed - across) / glm::dot(rates, rates));
    }
}

/// Simplifying bounds distances and not slopes, so it leaves thin, steep triangles across a ramp.
Status easeRidges(BareMesh& mesh, const FloorMap& floor, double voxelEdge, const Progress& progress) {
    constexpr int passes = 50;
    const auto farthest = static_cast<float>(0.75 * voxelEdge);
    const std::vector<bool> border = borderOf(mesh);
    const std::vector<glm::vec3> before = mesh.positions;
    std::vector<Corners> floors;
    for (std::size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        if (const Corners corners = cornersOf(mesh, triangle); floor.holds(centroidOf(mesh, corners))) {
            floors.push_back(corners);
        }
    }
    for (int pass = 0; pass < passes && !progress.cancelled(); ++pass) {
        for (const Corners& corners : floors) {
            ease(mesh, corners, border);
            for (const std::uint32_t corner : corners) {
                float& height = mesh.positions[corner].y;
                height = std::clamp(height, before[corner].y - farthest, before[corner].y + farthest);
            }
        }
    }
    return progress.status();
}

/// Easing may bring the two ends of an upright edge together.
void dropCollapsed(BareMesh& mesh) {
    weld(mesh);
    std::vector<std::uint32_t> kept;
    for (std::size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        if (const auto [a, b, c] = cornersOf(mesh, triangle); a != b && b != c && c != a) {
            kept.insert(kept.end(), {a, b, c});
        }
    }
    mesh.indices = std::move(kept);
}

} // namespace

Status simplifyForWalking(BareMesh& mesh, double voxelEdge, Int3 up, Progress& progress) {
    // Turned, and never mirrored, so that Y is up.
    const int axis = mainAxis(up);
    const AxisMap upright{{(axis + 2) % 3, axis, (axis + 1) % 3}, {up[axis], up[axis], 1}};
    const auto change = [&](const AxisMap& axes, float heightFactor) {
        for (glm::vec3& position : mesh.positions) {
            position = glm::vec3(axes(Real3(position))) * glm::vec3(1, heightFactor, 1);
        }
    };
    change(upright, 1);
    const FloorMap floor(mesh, voxelEdge);
    change({}, heightWeight);
    TUFF_CHECK(simplify(mesh, walkableTolerance * voxelEdge, progress));
    change({}, 1 / heightWeight);
    unfold(mesh, floor, voxelEdge);
    TUFF_CHECK(easeRidges(mesh, floor, voxelEdge, progress));
    change(upright.inverse(), 1);
    dropCollapsed(mesh);
    return {};
}

} // namespace tuff
