#include "engine/voxelize/colour_averager.hpp"

#include "engine/core/oklab.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

constexpr std::size_t sampleBudget = std::size_t{1} << 23;
/// In subcells. A surface that is a whole cell from a voxel's own is another voxel's.
constexpr int depthReach = subcellsPerCell * 3 / 4;
/// Up to here such a surface still hides what is behind it.
constexpr int coverReach = depthReach + subcellsPerCell;

using Corners = std::array<Int3, 3>;

/// Calls `visit(u, v)` for the squares of a grid, between `low` and `high`, that a triangle comes within
/// `margin` of.
template <class Visit>
void forEachSquare(const Corners& points, glm::ivec2 axes, int edge, int margin, glm::ivec2 low,
                   glm::ivec2 high, Visit visit) {
    const auto square = [edge](double at) { return static_cast<int>(std::floor(at / edge)); };
    const auto [bottom, top] = std::ranges::minmax({points[0][axes.y], points[1][axes.y], points[2][axes.y]});
    for (int v = std::max(low.y, square(bottom - margin)); v <= std::min(high.y - 1, square(top + margin));
         ++v) {
        double left = HUGE_VAL;
        double right = -HUGE_VAL;
        for (int i = 0; i < 3; ++i) {
            const glm::dvec2 from(points[i][axes.x], points[i][axes.y]);
            const glm::dvec2 to(points[(i + 1) % 3][axes.x], points[(i + 1) % 3][axes.y]);
            const double first = std::max<double>(v * edge - margin, std::min(from.y, to.y));
            const double last = std::min<double>((v + 1) * edge + margin, std::max(from.y, to.y));
            for (const double height : {first, last}) {
                const double x =
                    from.y == to.y ? from.x : glm::mix(from.x, to.x, (height - from.y) / (to.y - from.y));
                left = first <= last ? std::min(left, x) : left;
                right = first <= last ? std::max(right, x) : right;
            }
        }
        for (int u = std::max(low.x, square(left - margin));
             u <= std::min(high.x - 1, square(right + margin)); ++u) {
            visit(u, v);
        }
    }
}

/// The mean, unless nine tenths are one colour. So a neighbour's fringe, as from rounded positions, tints
/// nothing.
Real3 blendOf(const std::vector<glm::vec3>& lights) {
    const auto alike = [](glm::vec3 a, glm::vec3 b) { return glm::dot(a - b, a - b) < 1e-10F; };
    // Boyer and Moore's vote finds the only colour that can have a majority.
    glm::vec3 leader(0);
    int lead = 0;
    Real3 sum(0);
    for (const glm::vec3 light : lights) {
        leader = lead == 0 ? light : leader;
        lead += alike(light, leader) ? 1 : -1;
        sum += light;
    }
    const std::ptrdiff_t votes =
        std::ranges::count_if(lights, [&](glm::vec3 light) { return alike(light, leader); });
    return 10 * votes >= 9 * std::ssize(lights) ? Real3(leader) : sum / static_cast<double>(lights.size());
}

/// The same cell as it is seen along the axis that its triangle faces most. A grazing ray shows too little of
/// it.
SurfaceCell seenSquarely(const SnappedMesh& mesh, SurfaceCell surface) {
    const Corners points = mesh.pointsOf(surface.crossing.triangle);
    const auto areaOf = [&](int axis) { return areaAlong(axis, points[0], points[1], points[2]); };
    const int axis =
        std::ranges::max({surface.axis, 0, 1, 2}, {}, [&](int own) { return std::abs(areaOf(own)); });
    if (axis != surface.axis) {
        const Real3 depths(points[0][axis], points[1][axis], points[2][axis]);
        surface.crossing.depth =
            static_cast<int>(std::lround(glm::dot(weightsAt(points, axis, surface.cell), depths)));
        surface.crossing.enters =
            surface.crossing.enters == ((areaOf(axis) < 0) == (areaOf(surface.axis) < 0));
        surface.axis = axis;
    }
    return surface;
}

/// The samples of the cells of one tile whose rays run along one axis.
class AxisSampler {
public:
    AxisSampler(const SnappedMesh& mesh, std::span<const glm::dvec2> offsets, const Box& tile, int axis,
                std::span<const SurfaceCell> cells)
        : mesh_(mesh), offsets_(offsets), axis_(axis), across_((axis + 1) % 3, (axis + 2) % 3),
          low_(tile.min[across_.x], tile.min[across_.y]), high_(tile.max[across_.x], tile.max[across_.y]),
          firstTargets_(std::size_t(high_.x - low_.x) * (high_.y - low_.y), none) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (const auto& [cell, own, crossing] = cells[i]; own == axis) {
                std::uint32_t& first = firstTargets_[columnAt(cell[across_.x], cell[across_.y])];
                const Corners points = mesh.pointsOf(crossing.triangle);
                targets_.push_back({i, crossing, areaAlong(axis, points[0], points[1], points[2]) > 0,
                                    materialOf(crossing.triangle), first});
                first = static_cast<std::uint32_t>(targets_.size() - 1);
            }
        }
        samples_.resize(targets_.size() * offsets.size());
    }

    void draw(std::uint32_t triangle) {
        const Corners points = mesh_.pointsOf(triangle);
        const std::int64_t area = areaAlong(axis_, points[0], points[1], points[2]);
        if (area == 0) {
            return;
        }
        const auto [nearest, farthest] =
            std::ranges::minmax({points[0][axis_], points[1][axis_], points[2][axis_]});
        forEachSquare(points, across_, subcellsPerCell, 0, low_, high_,
                      [&, low = nearest, high = farthest](int u, int v) {
                          for (std::uint32_t i = firstTargets_[columnAt(u, v)]; i != none;
                               i = targets_[i].next) {
                              const Target& target = targets_[i];
                              if (target.facesUp == (area > 0) && target.material == materialOf(triangle) &&
                                  target.crossing.depth > low - coverReach &&
                                  target.crossing.depth < high + coverReach) {
                                  sample(triangle, points, static_cast<double>(area), {u, v}, i);
                              }
                          }
                      });
    }

    void finish(std::vector<std::optional<Rgb>>& colours) const {
        std::vector<glm::vec3> lights;
        for (std::size_t i = 0; i < targets_.size(); ++i) {
            lights.clear();
            for (const Sample& sample : std::span(samples_).subspan(i * offsets_.size(), offsets_.size())) {
                if (std::abs(sample.inwards) < depthReach) {
                    lights.push_back(sample.light);
                }
            }
            if (!lights.empty()) {
                colours[targets_[i].index] = fromLinearLight(blendOf(lights));
            }
        }
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// Only triangles that face as a cell's own does, and have its surface, count for it.
    struct Target {
        std::size_t index = 0;
        Crossing crossing{};
        bool facesUp = false;
        MaterialId material = 0;
        /// In the same column.
        std::uint32_t next = none;
    };
    struct Sample {
        glm::vec3 light{0};
        /// How far behind the cell's crossing it lies, in subcells.
        float inwards = depthReach;
    };

    std::size_t columnAt(int u, int v) const {
        return u - low_.x + std::size_t(high_.x - low_.x) * (v - low_.y);
    }
    MaterialId materialOf(std::uint32_t triangle) const {
        return mesh_.materialIds[mesh_.triangles[triangle].material];
    }

    void sample(std::uint32_t triangle, const Corners& points, double area, glm::ivec2 column,
                std::size_t number) {
        std::array<glm::dvec2, 3> flat{};
        for (int i = 0; i < 3; ++i) {
            flat[i] = glm::ivec2(points[i][across_.x], points[i][across_.y]) - column * subcellsPerCell;
        }
        const Crossing& crossing = targets_[number].crossing;
        const Real3 depths =
            (Real3(points[0][axis_], points[1][axis_], points[2][axis_]) - 1.0 * crossing.depth) *
            (crossing.enters ? 1.0 : -1.0);
        const auto [left, right] = std::ranges::minmax({flat[0].x, flat[1].x, flat[2].x});
        const auto cross = [](glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; };
        const double perArea = 1 / area;
        for (auto at =
                 std::ranges::lower_bound(offsets_, left, {}, [](glm::dvec2 offset) { return offset.x; });
             at != offsets_.end() && at->x <= right; ++at) {
            const glm::dvec2 a = flat[0] - *at;
            const glm::dvec2 b = flat[1] - *at;
            const glm::dvec2 c = flat[2] - *at;
            const Real3 weights = Real3(cross(b, c), cross(c, a), cross(a, b)) * perArea;
            const auto inwards = static_cast<float>(glm::dot(weights, depths));
            Sample& sample = samples_[number * offsets_.size() + (at - offsets_.begin())];
            // Of faces that coincide, the earliest in the file shows.
            if (std::min({weights.x, weights.y, weights.z}) >= 0 && inwards > -coverReach &&
                inwards < sample.inwards - 1e-3F) {
                const std::optional<Real3> light = mesh_.source.lightAt(mesh_.triangles[triangle], weights);
                sample = light ? Sample{*light, inwards} : sample;
            }
        }
    }

    const SnappedMesh& mesh_;
    std::span<const glm::dvec2> offsets_;
    int axis_;
    glm::ivec2 across_;
    glm::ivec2 low_;
    glm::ivec2 high_;
    std::vector<std::uint32_t> firstTargets_;
    std::vector<Target> targets_;
    std::vector<Sample> samples_;
};

} // namespace

ColourAverager::ColourAverager(const SnappedMesh& mesh, std::size_t crossings, const Progress& progress)
    : mesh_(mesh) {
    int bits = 8;
    while (bits > 4 && crossings << bits > sampleBudget) {
        bits -= 2;
    }
    for (int i = 0; i < 1 << bits; ++i) {
        int reversed = 0;
        for (int bit = 0; bit < bits; ++bit) {
            reversed = reversed << 1 | (i >> bit & 1);
        }
        offsets_.push_back((glm::dvec2(i, reversed) + 0.5) * (1.0 * subcellsPerCell / (1 << bits)));
    }

    const Int3 tiles = chunksOf({Int3(0), mesh.size}).size();
    tilesAlongX_ = tiles.x;
    triangles_.resize(std::size_t(tiles.x) * tiles.z);
    for (std::uint32_t i = 0; i < mesh.triangles.size() && !progress.cancelled(); ++i) {
        forEachSquare(mesh.pointsOf(i), {0, 2}, chunkEdge * subcellsPerCell, 3 * subcellsPerCell, {0, 0},
                      {tiles.x, tiles.z},
                      [&](int x, int z) { triangles_[x + std::size_t(tiles.x) * z].push_back(i); });
    }
}

std::vector<std::optional<Rgb>> ColourAverager::average(const Box& tile, std::span<const SurfaceCell> cells,
                                                        const Progress& progress) const {
    std::vector<std::optional<Rgb>> colours(cells.size());
    std::vector<SurfaceCell> seen(cells.size());
    std::ranges::transform(cells, seen.begin(),
                           [&](const SurfaceCell& cell) { return seenSquarely(mesh_, cell); });
    for (int axis = 0; axis < 3 && !cells.empty(); ++axis) {
        AxisSampler sampler(mesh_, offsets_, tile, axis, seen);
        for (const std::uint32_t triangle :
             triangles_[tile.min.x / chunkEdge + std::size_t(tilesAlongX_) * (tile.min.z / chunkEdge)]) {
            if (!progress.cancelled()) {
                sampler.draw(triangle);
            }
        }
        sampler.finish(colours);
    }
    return colours;
}

bool hasOneColour(const SnappedMesh& mesh) {
    const MeshTriangle& first = mesh.triangles.front();
    const auto sameColour = [&](std::uint32_t corner) {
        return mesh.source.vertices[corner].colour == mesh.source.vertices[first.corners[0]].colour;
    };
    return !mesh.source.materials[first.material].texture &&
           std::ranges::all_of(mesh.triangles, [&](const MeshTriangle& triangle) {
               return triangle.material == first.material &&
                      std::ranges::all_of(triangle.corners, sameColour);
           });
}

} // namespace tuff
