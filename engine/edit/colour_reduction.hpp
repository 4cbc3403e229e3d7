#pragma once

#include "engine/core/colour.hpp"
#include "engine/core/progress.hpp"

#include <span>

namespace tuff {

struct WeightedColour {
    Rgb colour;
    double weight = 1;
};

/// Quantises colours: gives each its replacement among at most `count` colours that look as close as can be
/// found. Colours that are few enough stay as they are.
Result<std::vector<Rgb>> reduceColours(std::span<const WeightedColour> colours, int count,
                                       Progress& progress);

} // namespace tuff
