#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/placement.hpp"
#include "engine/image/image.hpp"

#include <span>

namespace tuff {

/// A picture that is thrown onto voxels along parallel rays.
struct Projector {
    Shared<Image> image;
    /// From the world's metres to pixels from the picture's top left. Z grows towards the projector.
    AffineMap toPicture;
    double opacity = 1;
    /// It paints all voxels in its way, and not only those that it sees.
    bool through = false;

    /// Whether any part of a volume's box is in the picture's way.
    bool reaches(const PlacedVolume& placed) const;

    /// The voxels of `target` with the picture's colours and their own materials. Only `mask` changes, unless
    /// it is empty. `model` holds all that may hide a voxel, the target too.
    Result<Volume> paint(const PlacedVolume& target, const Selection& mask,
                         std::span<const PlacedVolume> model, Progress& progress) const;
};

/// The map to a picture's pixels from a grid in which it faces +Z, and reaches from `low` to `high`.
AffineMap gridToPixels(const Image& image, glm::dvec2 low, glm::dvec2 high);

} // namespace tuff
