#pragma once

#include "engine/core/error.hpp"
#include "engine/image/frame_tags.hpp"

#include <span>

// Clips as a user types them: "idle=1, walk=1-4 pingpong, jump=row 3 once".
namespace tuff {

struct ClipRange : FrameTag {
    ClipRange() = default;
    explicit ClipRange(FrameTag tag) : FrameTag(std::move(tag)) {}

    /// The first and the last row, from 0, if it was given by those.
    std::optional<std::pair<int, int>> rows;
};

/// `rows` has the sheet's row of each frame, from 0 and in order. A range that runs down plays backwards.
Result<std::vector<ClipRange>> parseClipRanges(std::string_view text, std::span<const int> rows);
std::string formatClipRanges(const std::vector<ClipRange>& clips);

} // namespace tuff
