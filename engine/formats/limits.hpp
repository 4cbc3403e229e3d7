#pragma once

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace tuff {

/// The most voxels in a file that lists them one by one or in runs.
inline constexpr std::uint64_t mostListedVoxels = std::uint64_t{1} << 30;

inline Status checkListedVoxels(double count) {
    return count <= mostListedVoxels ? Status()
                                     : fail("the model has more than {} voxels, the limit for this format",
                                            groupDigits(mostListedVoxels));
}

} // namespace tuff
