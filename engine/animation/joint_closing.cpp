#include "engine/animation/joint_closing.hpp"

#include "engine/document/posing.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/volume_writer.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <set>
#include <tuple>

namespace tuff {
namespace {

/// How far from a pivot its joint is sought, and the most steps that a bridge takes, in voxels.
constexpr int jointReach = 4;
constexpr int longestBridge = 3;

/// One placed layer, alone in the world's grid.
struct GriddedPart {
    LayerId layer = LayerId::None;
    Volume volume;
    Box bounds;
};
using GriddedParts = std::vector<GriddedPart>;

Result<GriddedParts> griddedPartsOf(const Document& document, Length voxelSize, Progress& progress) {
    GriddedParts parts;
    for (const PlacedVolume& placed : placeVisibleLayers(document)) {
        TUFF_TRY(flat, flatten(document, {placed}, progress, voxelSize));
        parts.push_back({placed.layer, flat.volume, flat.volume.bounds()});
    }
    return parts;
}

struct JointSides {
    /// The layer with its descendants.
    std::set<LayerId> limb;
    /// What it hangs from: its ancestors, or if they are all groups, whatever else they hold.
    std::set<LayerId> body;
};

JointSides jointSidesOf(const Document& document, const Layer& layer) {
    JointSides sides{{layer.id}};
    forEachLayer(layer.children(), [&](const Layer& inner) { sides.limb.insert(inner.id); });
    const std::vector<const Layer*> path = document.pathTo(layer.id);
    for (const Layer* ancestor : std::span(path).first(path.size() - 1)) {
        if (!ancestor->asGroup()) {
            sides.body.insert(ancestor->id);
        }
    }
    if (sides.body.empty() && path.size() > 1) {
        forEachLayer(path.front()->children(), [&](const Layer& other) {
            if (!sides.limb.contains(other.id)) {
                sides.body.insert(other.id);
            }
        });
    }
    return sides;
}

struct JointBridge {
    Int3 from{0};
    Int3 to{0};
    Voxel voxel;
    int steps = 0;
    double distance = 0;
};

/// The solid cells that some parts have in a box.
std::vector<std::pair<Int3, Voxel>> cellsOfParts(const GriddedParts& parts, const std::set<LayerId>& layers,
                                                 const Box& box) {
    std::vector<std::pair<Int3, Voxel>> cells;
    for (const GriddedPart& part : parts) {
        if (layers.contains(part.layer) && part.bounds.overlaps(box)) {
            forEachCell(box.clipped(part.bounds), [&](Int3 cell) {
                if (const Voxel voxel = part.volume.at(cell); voxel.solid()) {
                    cells.emplace_back(cell, voxel);
                }
            });
        }
    }
    return cells;
}

/// The shortest way from the limb to the body, and of those the nearest to the pivot. It has no steps if they
/// touch.
std::optional<JointBridge> shortestBridge(const GriddedParts& parts, const JointSides& sides, Real3 pivot) {
    const Int3 middle = glm::clamp(glm::round(pivot), -1.0 * coordinateLimit, 1.0 * coordinateLimit);
    const Box near{middle - jointReach, middle + jointReach};
    const auto body = cellsOfParts(parts, sides.body, near);
    std::optional<JointBridge> best;
    for (const auto& [from, voxel] : cellsOfParts(parts, sides.limb, near)) {
        for (const auto& [to, unused] : body) {
            const Int3 gap = glm::abs(to - from);
            const int steps = gap.x + gap.y + gap.z;
            if (steps <= 1) {
                return JointBridge();
            }
            const double distance = glm::distance(Real3(from + to + 1) / 2.0, pivot);
            if (steps <= longestBridge &&
                (!best || std::tie(steps, distance) < std::tie(best->steps, best->distance))) {
                best = {from, to, voxel, steps, distance};
            }
        }
    }
    return best;
}

void drawBridge(VolumeWriter& writer, const JointBridge& bridge) {
    Int3 cell = bridge.from;
    for (const int axis : {1, 2, 0}) {
        while (cell[axis] != bridge.to[axis]) {
            cell[axis] += cell[axis] < bridge.to[axis] ? 1 : -1;
            if (!writer.at(cell).solid()) {
                writer.set(cell, bridge.voxel);
            }
        }
    }
}

} // namespace

Result<Volume> flattenWithJoints(const Document& rest, const Document& posed, Length voxelSize,
                                 Progress& progress) {
    TUFF_TRY(parts, griddedPartsOf(posed, voxelSize, progress));
    Volume merged;
    for (const GriddedPart& part : parts) {
        TUFF_TRY(both, overlay(merged, part.volume, progress));
        merged = both;
    }

    VolumeWriter writer(merged);
    GriddedParts restParts;
    const std::map<LayerId, const Layer*> restLayers = rest.index();
    for (const auto& [id, layer] : posed.index()) {
        const Layer& still = *restLayers.at(id);
        // A part that slides away is meant to leave its parent.
        if (!layer->pivotPlaced() || glm::distance(layer->pose.position, still.pose.position) >= 1) {
            continue;
        }
        const auto pivotIn = [&, own = id](const Document& document) {
            return layerToWorld(document, own)(Real3(still.pivot) * (still.voxelSize.metres() / 2)) /
                   voxelSize.metres();
        };
        const JointSides sides = jointSidesOf(rest, still);
        const JointBridge bridge = shortestBridge(parts, sides, pivotIn(posed)).value_or(JointBridge());
        if (bridge.steps == 0) {
            continue;
        }
        if (restParts.empty()) {
            TUFF_TRY(gridded, griddedPartsOf(rest, voxelSize, progress));
            restParts = std::move(gridded);
        }
        if (const auto atRest = shortestBridge(restParts, sides, pivotIn(rest));
            atRest && atRest->steps == 0) {
            drawBridge(writer, bridge);
        }
    }
    return writer.commit();
}

} // namespace tuff
