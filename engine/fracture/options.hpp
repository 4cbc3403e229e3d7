#pragma once

#include "engine/fracture/bore.hpp"
#include "engine/volume/connectivity.hpp"

namespace tuff {

enum class CutStyle { Voxel, Plane };

/// The numbers that steer the cutting, which docs/breaking.md explains.
struct CuttingRules {
    int pieces = 14;
    std::uint64_t seed = 0;
    double sizeSpread = 0.5;
    double weakAxis = 0.75;
    double planeJitter = 0.35;
    double minFraction = 0.18;
    int maxDepth = 12;
};

struct BreakOptions : CuttingRules {
    CutStyle style = CutStyle::Voxel;
    std::vector<Bore> bores;
    Connectivity joinedBy = Connectivity::Corners;
};

/// The choice of a `Connectivity`, for whatever counts a model's parts.
Parameter joinedByParameter();

/// The parameters of BreakOptions. They describe at most one bore.
std::vector<Parameter> breakParameters();
/// Takes the values of those parameters, and passes over any others.
Result<BreakOptions> breakOptions(const Values& given);

} // namespace tuff
