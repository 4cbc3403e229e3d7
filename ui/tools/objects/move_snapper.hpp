#pragma once

#include "ui/tools/objects/object_options.hpp"
#include "ui/viewport/picker.hpp"
#include "ui/workspace/chosen_objects.hpp"

#include <optional>
#include <vector>

namespace tuff {

/// Rounds a move of the chosen layers to the steps and the faces that it should land on. Lengths are in the
/// first layer's voxels, along the world's axes.
class MoveSnapper {
public:
    /// `scene` has the volumes on show, with those that move.
    MoveSnapper(const Document& document, const ChosenObjects& chosen, const ObjectOptions& options,
                std::vector<PlacedVolume> scene);

    /// Snaps the axes along which a move is not zero. A face attracts from `reach` away.
    Real3 snapped(Real3 move, double reach) const;
    /// Snaps a distance along a slanted line, where no grid applies.
    double stepped(double distance) const;
    /// The move that rests the layers on a face, with their middle at a point of it.
    Real3 restingOn(const Pick& face) const;

    /// The volumes that do not move.
    const std::vector<PlacedVolume>& others() const { return others_; }

private:
    double onGrid(double distance, int axis) const;
    std::optional<double> onFace(Real3 move, int axis, double reach) const;

    ObjectOptions options_;
    /// In metres.
    double unit_;
    WorldBox box_;
    bool square_ = true;
    /// The point that lands on a module's multiples, and one that lands on whole or half voxels.
    Real3 anchor_{0};
    Real3 gridOrigin_{0};
    std::vector<PlacedVolume> others_;
};

} // namespace tuff
