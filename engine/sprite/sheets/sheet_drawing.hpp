#pragma once

#include "engine/core/progress.hpp"
#include "engine/image/image.hpp"
#include "engine/volume/volume.hpp"

#include <glm/vec2.hpp>

#include <vector>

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

struct SheetModel {
    /// The frames of each animation, in one grid. There is at least one of each.
    std::vector<std::vector<Volume>> animations;
    /// It holds all frames, and they turn about its middle.
    Box box;
    /// The height of the foot point, which lies under that middle.
    int ground = 0;
};

struct Sheet {
    Image image;
    glm::ivec2 cell{0};
    /// Where the foot point lies in every cell, from its top left.
    glm::ivec2 foot{0};
    int directions = 1;
    /// A single frame has its directions side by side.
    bool inOneRow = false;

    /// The top left of a cell. `strip` counts through the directions of each animation in turn.
    glm::ivec2 cornerOf(int strip, int frame) const {
        return cell * (inOneRow ? glm::ivec2(strip, 0) : glm::ivec2(frame, strip));
    }
};

/// Draws the frames of a model from evenly spaced directions, starting at its front and going on towards +X.
/// A pixel is one ray with no perspective, so only glass mixes colours or is partly transparent. There is a
/// row for each animation and direction. All cells have one size and one centre.
Result<Sheet> drawSheet(const SheetModel& model, const Opacities& opacities, const SheetOptions& options,
                        Progress& progress);

/// A square image that the model fills, seen from the front, the right and above. The rest is transparent.
Result<Image> drawThumbnail(const Volume& volume, int edge, Progress& progress);

} // namespace tuff
