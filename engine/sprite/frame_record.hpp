#pragma once

#include "engine/core/coords.hpp"

#include <glm/vec2.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace tuff {

/// Where a frame was in its picture, so that what the user said of it can follow it. Places are pixels from
/// the top left.
struct FrameRecord {
    /// That of its piece.
    int key = 0;
    /// Stays the same while the drawing does, wherever in its file that goes. It is 0 for an empty frame, and
    /// a double holds it exactly.
    std::uint64_t identity = 0;
    /// The sheet's row, as clips count them.
    int row = 0;
    Box cell;
    /// The bottom left corner of what is drawn.
    glm::ivec2 foot{0};
};

inline std::vector<int> rowsOf(const std::vector<FrameRecord>& frames) {
    std::vector<int> rows(frames.size());
    std::ranges::transform(frames, rows.begin(), &FrameRecord::row);
    return rows;
}

} // namespace tuff
