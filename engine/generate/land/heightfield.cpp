#include "engine/generate/land/heightfield.hpp"

#include "engine/field/noise.hpp"

#include <glm/geometric.hpp>

#include <mutex>

namespace tuff {
namespace {

constexpr int patchShift = 4;
constexpr int patchCells = 1 << patchShift;
/// A cell lies under three nodes along each axis.
constexpr int patchNodes = patchCells + 2;
constexpr std::size_t mostPatchesKept = 4096;
constexpr std::int64_t mostPatchesBounded = 64;

/// Where a point lies along one axis.
struct Station {
    std::int64_t patch = 0;
    int node = 0;
    std::array<float, 3> weights{};

    static Station of(std::int64_t offset, std::int64_t spacing) {
        const std::int64_t cell = floorDivide(offset, spacing);
        const float along = static_cast<float>(offset - cell * spacing) / static_cast<float>(spacing);
        return {cell >> patchShift,
                static_cast<int>(cell & (patchCells - 1)),
                {(1 - along) * (1 - along) / 2, 0.5F + along * (1 - along), along * along / 2}};
    }

    LandSide mean(const LandSide& a, const LandSide& b, const LandSide& c) const {
        const auto of = [&](float LandSide::* member) {
            return weights[0] * a.*member + weights[1] * b.*member + weights[2] * c.*member;
        };
        return {of(&LandSide::height), of(&LandSide::crag), of(&LandSide::slope), of(&LandSide::tone)};
    }
};

void include(Heightfield::Span& span, const LandSide& side) {
    span.lowest = std::min(span.lowest, side.height - Noise::bound * side.crag);
    span.highest = std::max(span.highest, side.height + Noise::bound * side.crag);
}

} // namespace

struct Heightfield::Patch {
    /// By side, z and x.
    std::array<std::array<std::array<LandSide, patchNodes>, patchNodes>, 2> nodes;
};

Heightfield::Place Heightfield::cellAt(Long3 point) const {
    return {floorDivide(point.x - rules_.origin.x, rules_.spacing.micrometres),
            floorDivide(point.z - rules_.origin.z, rules_.spacing.micrometres)};
}

std::shared_ptr<const Heightfield::Patch> Heightfield::makePatch(Place place) const {
    constexpr int edge = patchNodes + 2;
    const double spacing = rules_.spacing.metres();
    std::array<std::array<LandColumn, edge>, edge> raw;
    forEachCell({Int3(0), {edge, 1, edge}}, [&](Int3 node) {
        raw[node.z][node.x] = rules_.shape(
            (glm::dvec2(place * std::int64_t{patchCells} + Place(node.x, node.z)) - 1.5) * spacing);
    });
    auto patch = std::make_shared<Patch>();
    forEachCell({{1, 0, 1}, {edge - 1, rules_.floats ? 2 : 1, edge - 1}}, [&](Int3 node) {
        const auto height = node.y == 0 ? &LandColumn::top : &LandColumn::bottom;
        const LandColumn& own = raw[node.z][node.x];
        const glm::vec2 rise(raw[node.z][node.x + 1].*height - raw[node.z][node.x - 1].*height,
                             raw[node.z + 1][node.x].*height - raw[node.z - 1][node.x].*height);
        const float slope = std::min(glm::length(rise) / static_cast<float>(2 * spacing), 6.0F);
        // Crags grow on steep rock alone, and never out of thin air.
        const float crag = std::clamp((slope - 0.9F) * rules_.cragginess * 1.3F, 0.0F,
                                      rules_.floats ? std::max(0.3F * (own.top - own.bottom), 0.0F) : 6.0F);
        patch->nodes[node.y][node.z - 1][node.x - 1] = {own.*height, crag, slope, own.tone};
    });
    return patch;
}

std::shared_ptr<const Heightfield::Patch> Heightfield::patchAt(Place place) const {
    const std::pair key(place.x, place.y);
    {
        const std::shared_lock reading(mutex_);
        if (const auto found = patches_.find(key); found != patches_.end()) {
            return found->second;
        }
    }
    std::shared_ptr<const Patch> patch = makePatch(place);
    const std::scoped_lock writing(mutex_);
    if (patches_.size() >= mostPatchesKept) {
        patches_.clear();
    }
    return patches_.emplace(key, std::move(patch)).first->second;
}

void Heightfield::sample(const Lattice& lattice, Columns& out) const {
    std::array<Station, blockEdge> alongX;
    for (int x = 0; x < lattice.size.x; ++x) {
        alongX[x] = Station::of(lattice.at(Int3(x)).x - rules_.origin.x, rules_.spacing.micrometres);
    }
    std::shared_ptr<const Patch> patch;
    Place held(0);
    for (int z = 0; z < lattice.size.z; ++z) {
        const Station row = Station::of(lattice.at(Int3(z)).z - rules_.origin.z, rules_.spacing.micrometres);
        std::array<std::array<LandSide, 3>, 2> across;
        for (int x = 0; x < lattice.size.x; ++x) {
            const Station& column = alongX[x];
            if (const Place wanted(column.patch, row.patch); !patch || wanted != held) {
                patch = patchAt(wanted);
                held = wanted;
            }
            const bool sameNodes =
                x > 0 && column.node == alongX[x - 1].node && column.patch == alongX[x - 1].patch;
            for (int side = 0; side < (rules_.floats ? 2 : 1); ++side) {
                const auto* rows = &patch->nodes[side][row.node];
                for (int i = 0; i < 3 && !sameNodes; ++i) {
                    const int node = column.node + i;
                    across[side][i] = row.mean(rows[0][node], rows[1][node], rows[2][node]);
                }
                out[x + z * blockEdge][side] = column.mean(across[side][0], across[side][1], across[side][2]);
            }
        }
    }
}

std::optional<Heightfield::Bounds> Heightfield::over(const Extent& box) const {
    const Place low = cellAt(box.low);
    const Place high = cellAt(box.high);
    const Place first(low.x >> patchShift, low.y >> patchShift);
    const Place count = Place(high.x >> patchShift, high.y >> patchShift) - first + std::int64_t{1};
    if (count.x > mostPatchesBounded / count.y) {
        return std::nullopt;
    }
    Bounds bounds;
    forEachCell({Int3(0), Int3(count.x, 1, count.y)}, [&](Int3 step) {
        const Place place = first + Place(step.x, step.z);
        const std::shared_ptr<const Patch> patch = patchAt(place);
        const glm::ivec2 from = glm::max(low - place * std::int64_t{patchCells}, Place(0));
        const glm::ivec2 to = glm::min(high - place * std::int64_t{patchCells}, Place(patchCells - 1));
        forEachCell({{from.x, 0, from.y}, {to.x + 3, 1, to.y + 3}}, [&](Int3 node) {
            const LandSide& top = patch->nodes[0][node.z][node.x];
            include(bounds.top, top);
            bounds.top.innermost = std::min(bounds.top.innermost, top.height - top.skin());
            if (rules_.floats) {
                const LandSide& bottom = patch->nodes[1][node.z][node.x];
                include(bounds.bottom, bottom);
                bounds.bottom.innermost = std::max(bounds.bottom.innermost, bottom.height + bottom.skin());
                bounds.thickest = std::max(bounds.thickest, top.height - bottom.height +
                                                                Noise::bound * (top.crag + bottom.crag));
            }
        });
    });
    return bounds;
}

} // namespace tuff
