#pragma once

#include "engine/core/coords.hpp"
#include "engine/document/palette.hpp"

#include <vector>

namespace tuff {

/// Finds which of some palette entries looks most like a colour. It is for one thread.
class NearestColour {
public:
    /// There must be a candidate.
    NearestColour(const Palette& palette, const MaterialSet& candidates);

    /// The lowest id wins a tie.
    MaterialId entryFor(Rgb colour);

private:
    struct Candidate {
        Real3 lab;
        MaterialId id;
    };

    /// From dark to light.
    std::vector<Candidate> candidates_;
    /// Recent answers with their colours, by a hash of the colour.
    std::vector<Voxel> recent_;
};

} // namespace tuff
