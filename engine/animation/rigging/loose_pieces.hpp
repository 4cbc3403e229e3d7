#pragma once

#include "engine/animation/rigging/bone_labels.hpp"
#include "engine/animation/rigging/limb_chain.hpp"

#include <vector>

namespace tuff {

/// Labels the cells that have no bone yet. What a hand holds goes to that hand whole, and any other piece to
/// what it is most firmly joined to, or else nearest to.
void labelLoosePieces(BoneLabels& labels, const Figure& figure, const std::vector<LimbChain>& limbs);

/// Gives crumbs that are cut off from the rest of their bone to a bone that they touch.
void joinCrumbs(BoneLabels& labels, const Figure& figure, const std::vector<LimbChain>& limbs);

} // namespace tuff
