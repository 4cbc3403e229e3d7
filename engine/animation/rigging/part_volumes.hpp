#pragma once

#include "engine/animation/rigging/bone_labels.hpp"

#include <vector>

namespace tuff {

struct LabelledModel {
    const Volume& volume;
    const Palette& palette;
    const Figure& figure;
    const BoneLabels& labels;
};

/// The voxels of each bone, in the order of `bonesOf`. With `recolour`, a hidden voxel that a cut lays bare
/// takes the nearest colour of its part's surface, unless its own is common there.
Result<std::vector<Volume>> volumesOfBones(const LabelledModel& model, RigTemplate kind, bool recolour,
                                           Progress& progress);

} // namespace tuff
