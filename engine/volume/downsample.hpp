#pragma once

#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

#include <bitset>

namespace tuff {

/// Two neighbouring mip levels: a volume, and its downsampled copy in cells twice as large.
struct MipPair {
    Volume whole;
    Volume half;
};

/// Makes the next mip level. A cell is solid if any of its eight voxels is, and takes the one that is most
/// likely to be seen. It takes one of the `weak` materials only if it has no other. Whatever `volume` shares
/// with `known` costs nothing, so following an edit costs that edit. Fails only when cancelled.
Result<Volume> downsampled(const Volume& volume, const std::bitset<256>& weak, const MipPair& known,
                           const Progress& progress);

} // namespace tuff
