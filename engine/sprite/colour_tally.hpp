#pragma once

#include "engine/core/oklab.hpp"
#include "engine/image/picture.hpp"
#include "engine/volume/voxel.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <map>

namespace tuff {

inline int brightnessOf(Voxel voxel) {
    return static_cast<int>(brightnessOf(voxel.colour().r, voxel.colour().g, voxel.colour().b));
}

/// The distance in Oklab, in which black and white are 1 apart.
inline double colourDistance(Voxel a, Voxel b) {
    return glm::distance(toOklab(a.colour()), toOklab(b.colour()));
}

/// Counts solid pixels by their colours.
class ColourTally {
public:
    void add(Voxel voxel) {
        if (voxel.solid()) {
            ++counts_[voxel.bits()];
            ++total_;
        }
    }

    int total() const { return total_; }
    int countOf(Voxel voxel) const { return counts_.contains(voxel.bits()) ? counts_.at(voxel.bits()) : 0; }
    /// Air if nothing was counted.
    Voxel commonest() const {
        const auto found =
            std::ranges::max_element(counts_, {}, [](const auto& entry) { return entry.second; });
        return found == counts_.end() ? Voxel() : Voxel::fromBits(found->first);
    }

private:
    std::map<std::uint32_t, int> counts_;
    int total_ = 0;
};

} // namespace tuff
