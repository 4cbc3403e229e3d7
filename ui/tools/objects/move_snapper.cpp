#include "ui/tools/objects/move_snapper.hpp"

#include "engine/document/object_bounds.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

namespace tuff {

MoveSnapper::MoveSnapper(const Document& document, const ChosenObjects& chosen, const ObjectOptions& options,
                         std::vector<PlacedVolume> scene)
    : options_(options), unit_(chosen.each.front().grid.voxelSize.metres()), others_(std::move(scene)) {
    std::set<LayerId> moving;
    WorldBox bounds;
    for (const ChosenObject& object : chosen.each) {
        moving.insert(object.id);
        forEachLayer(document.find(object.id)->children(),
                     [&](const Layer& layer) { moving.insert(layer.id); });
        bounds = bounds.joined(objectBounds(document, object.id));
    }
    std::erase_if(others_, [&](const PlacedVolume& placed) { return moving.contains(placed.layer); });
    bounds = bounds.empty() ? WorldBox{chosen.pivot, chosen.pivot} : bounds;
    box_ = {bounds.min / unit_, bounds.max / unit_};

    // A layer at an angle has no corner on the grid, so it keeps its fraction of a voxel for when it is
    // turned back.
    const Placement& grid = chosen.each.front().grid;
    square_ = !grid.residual;
    gridOrigin_ =
        grid.residual ? Real3(0) : Real3(grid.origin) / static_cast<double>(grid.voxelSize.micrometres);
    // A part with a pivot was made for a kit, and may lie anywhere in its module.
    anchor_ = grid.residual || document.find(chosen.each.front().id)->pivotPlaced() ? gridOrigin_ : box_.min;
}

double MoveSnapper::onGrid(double distance, int axis) const {
    const auto landing = [](double from, double by, double step) {
        return std::round((from + by) / step) * step - from;
    };
    if (options_.snap == ObjectOptions::Snap::Off) {
        return distance;
    }
    const bool modular = options_.snap == ObjectOptions::Snap::Module;
    return landing(gridOrigin_[axis], modular ? landing(anchor_[axis], distance, options_.step()) : distance,
                   std::min(options_.step(), 1.0));
}

std::optional<double> MoveSnapper::onFace(Real3 move, int axis, double reach) const {
    std::optional<double> best;
    double least = reach;
    for (const PlacedVolume& placed : others_) {
        // The box of a layer at an angle is none of its faces.
        const WorldBox other =
            placed.placement.residual ? WorldBox() : WorldBox::of(placed.volume.bounds(), placed.placement);
        const Real3 apart =
            glm::max(other.min / unit_ - box_.max - move, box_.min + move - other.max / unit_);
        if (other.empty() || std::max({apart.x, apart.y, apart.z}) > reach) {
            continue;
        }
        // A layer at an angle has no sides to line up, and only stops against what it runs into.
        const bool facing = std::max(apart[(axis + 1) % 3], apart[(axis + 2) % 3]) < -1e-6;
        for (int pair = 0; pair < 4; ++pair) {
            const double distance = std::array{other.min, other.max}[pair / 2][axis] / unit_ -
                                    std::array{box_.min, box_.max}[pair % 2][axis];
            if ((square_ || (facing && pair / 2 != pair % 2)) && std::abs(distance - move[axis]) < least) {
                least = std::abs(distance - move[axis]);
                best = distance;
            }
        }
    }
    return best;
}

Real3 MoveSnapper::snapped(Real3 move, double reach) const {
    Real3 result(0);
    for (int axis = 0; axis < 3; ++axis) {
        if (move[axis] != 0) {
            const std::optional<double> face = options_.faces ? onFace(move, axis, reach) : std::nullopt;
            result[axis] = face.value_or(onGrid(move[axis], axis));
        }
    }
    return result;
}

double MoveSnapper::stepped(double distance) const {
    return options_.snap == ObjectOptions::Snap::Off
               ? distance
               : std::round(distance / options_.step()) * options_.step();
}

Real3 MoveSnapper::restingOn(const Pick& face) const {
    const int normal = mainAxis(face.worldNormal);
    Real3 move = face.point / unit_ - box_.centre();
    for (int axis = 0; axis < 3; ++axis) {
        move[axis] = onGrid(move[axis], axis);
    }
    // A pick lies a hair inside its voxel.
    const double level = std::round(face.point[normal] / unit_ * 100) / 100;
    move[normal] = level - (face.worldNormal[normal] > 0 ? box_.min : box_.max)[normal];
    return move;
}

} // namespace tuff
