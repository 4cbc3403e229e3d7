#pragma once

#include "engine/generate/world/world.hpp"

namespace tuff {

/// A world cut along X and Y, as seen from the front. It is sampled straight from the fields.
struct CrossSection {
    int width = 0;
    int height = 0;
    /// Rows run from the top.
    std::vector<Rgb> colours;
};

/// Samples a world at the depth `z`, in at most `longest` points along each axis.
Result<CrossSection> crossSectionOf(const World& world, Length z, int longest, Progress& progress);

} // namespace tuff
