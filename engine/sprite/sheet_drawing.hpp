#pragma once

#include "engine/core/progress.hpp"
#include "engine/image/image.hpp"
#include "engine/volume/volume.hpp"

namespace tuff {

struct SheetOptions {
    int directions = 8;
    /// Degrees above the level.
    double pitch = 30;
    /// Pixels for one voxel.
    int zoom = 1;
    /// How much darker a face can be than its colour.
    double shading = 0.45;
    /// The transparent pixels around each cell of the sheet.
    int padding = 0;
};

/// The opacity of each material id, above 0 and at most 1.
using Opacities = std::array<double, 256>;

/// Draws the frames of a model from evenly spaced directions, starting at its front and going on towards +X.
/// A pixel is one ray with no perspective, so only glass mixes colours or is partly transparent. One frame
/// gives a row of directions; several give a row for each direction. All cells have one size and one centre.
Result<Image> drawSheet(std::span<const Volume> frames, const Opacities& opacities,
                        const SheetOptions& options, Progress& progress);

/// A square image that the model fills, seen from the front, the right and above. The rest is transparent.
Result<Image> drawThumbnail(const Volume& volume, int edge, Progress& progress);

} // namespace tuff
