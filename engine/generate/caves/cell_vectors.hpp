#pragma once

#include "engine/generate/caves/sites.hpp"

// The steps of a cell cave that go through every point of a block. They decide its bits.
namespace tuff {

/// Each point's distance from the nearest air site and the nearest rock site. It is infinite where there is
/// none.
struct SiteDistances {
    Samples<float> air;
    Samples<float> rock;
    /// The rows in which air and rock somewhere differ by no more than was asked.
    RowSet close{};
};

/// Measures distances if `closeness` is positive, and otherwise their squares.
void measureSites(const Sites& sites, const LatticeAxes& axes, float closeness, SiteDistances& out);

/// How a sum of noise moves a wall: by ((sum / weights) * amplitude) * 8 cells.
struct WallNoise {
    float weights = 1;
    float amplitude = 0;
};

/// Works out a density with noisy walls from distances. `noise` is replaced by that density, in metres.
void roughDensity(const SiteDistances& distances, WallNoise wall, float cell, Int3 size,
                  Samples<float>& noise);
/// Works out a density from squared distances, which is enough for its sign.
void plainDensity(const SiteDistances& squares, float cell, Int3 size, Samples<float>& out);

/// `deep` where the distances differ by four cells or more, turning to `wall` where they are equal.
void blendAtWalls(const SiteDistances& distances, VoxelBits deep, VoxelBits wall, Int3 size,
                  Samples<VoxelBits>& out);

} // namespace tuff
