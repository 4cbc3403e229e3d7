#pragma once

#include "engine/animation/rigging/figure.hpp"
#include "engine/animation/rigging/joints.hpp"

#include <cstdint>

namespace tuff {

/// For each cell of a figure, an index into `bonesOf`. Air has `noBone`.
using BoneLabels = CellArray<std::int16_t>;
inline constexpr std::int16_t noBone = -1;

/// Gives each cell of a figure that faces +Z to a bone. The joints are in its cells, and only the tail may be
/// missing.
Result<BoneLabels> cutByJoints(const Figure& figure, RigTemplate kind, const Joints& joints,
                               Progress& progress);

} // namespace tuff
