#pragma once

#include "engine/core/colour.hpp"
#include "engine/core/progress.hpp"
#include "engine/volume/voxel.hpp"

#include <span>
#include <vector>

namespace tuff {

struct WeightedColour {
    Rgb colour;
    double weight = 1;
};

/// Quantises colours: gives each its replacement among at most `count` colours that look as close as can be
/// found. Colours that are few enough stay as they are.
Result<std::vector<Rgb>> reduceColours(std::span<const WeightedColour> colours, int count,
                                       Progress& progress);

/// Sorts colours, and joins the equal ones.
std::vector<WeightedColour> distinctColours(std::vector<WeightedColour> colours);

/// The result of `reduceColours`, to look colours up in. It is flat, as there may be millions.
class ReducedColours {
public:
    /// `colours` is a result of `distinctColours`.
    static Result<ReducedColours> of(std::span<const WeightedColour> colours, int count, Progress& progress);

    /// A voxel of a colour that was not given stays as it is.
    Voxel operator()(Voxel voxel) const;

private:
    std::vector<std::uint32_t> keys_;
    std::vector<Rgb> replacements_;
};

} // namespace tuff
