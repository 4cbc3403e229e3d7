#pragma once

#include "engine/core/length.hpp"
#include "engine/document/palette.hpp"
#include "engine/volume/selection.hpp"

namespace tuff {

/// An upright box with a square foot, in metres.
struct Player {
    double width = 0.6;
    double height = 1.8;

    /// The eye's share of the height.
    static constexpr double eyeLevel = 0.9;
    /// The most voxels that a player may be wide or tall.
    static constexpr int largest = 256;

    /// The whole voxels that it needs.
    Int3 cells(Length voxelSize) const;
    /// Fails, naming the option, if that is too many.
    Status checkSize(Length voxelSize) const;

    bool operator==(const Player&) const = default;
};

/// The cells that stop a player.
Result<Selection> obstaclesIn(const Volume& volume, const MaterialSet& liquids, const Progress& progress);

/// The cells where the low corner of a box of that size can be, with all of the box in `open`.
Result<Selection> placesFor(Selection open, Int3 size, Progress& progress);

} // namespace tuff
