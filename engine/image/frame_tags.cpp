#include "engine/image/frame_tags.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace tuff {

std::optional<FrameTag> tagWithin(FrameTag tag, int frameCount) {
    // More passes than fit into this are as good as for ever.
    constexpr int mostFramesPlayed = 4096;
    tag.last = std::min(tag.last, frameCount - 1);
    if (tag.first < 0 || tag.first > tag.last) {
        return std::nullopt;
    }
    const int mostPasses = std::max(mostFramesPlayed / (tag.last - tag.first + 1), 1);
    tag.repeat = tag.repeat > mostPasses ? 0 : std::max(tag.repeat, 0);
    return tag;
}

std::vector<FrameTag> readFrameTags(ByteView chunk, int frameCount) {
    ByteReader reader(chunk);
    std::vector<FrameTag> tags;
    int left = reader.u16();
    for (reader.take(8); left > 0 && !reader.overrun(); --left) {
        FrameTag tag{.first = reader.u16(), .last = reader.u16()};
        const int direction = reader.u8();
        tag.reversed = direction == 1 || direction == 3;
        tag.pingPong = direction == 2 || direction == 3;
        tag.repeat = reader.u16();
        reader.take(10);
        tag.name = cleanText(reader.text(reader.u16()));
        if (const std::optional<FrameTag> fitted = tagWithin(tag, frameCount); fitted && !reader.overrun()) {
            tags.push_back(*fitted);
        }
    }
    return tags;
}

std::vector<int> framesPlayedBy(const FrameTag& tag) {
    const int count = tag.last - tag.first + 1;
    const bool turns = tag.pingPong && count > 1;
    const int cycle = turns ? 2 : 1;
    std::vector<int> frames;
    for (int pass = 0; pass < (tag.repeat > 0 ? tag.repeat : cycle); ++pass) {
        const bool backwards = tag.reversed != (turns && pass % 2 == 1);
        // The frame at which it turns shows once.
        for (int i = turns && pass > 0 ? 1 : 0; i < count; ++i) {
            frames.push_back(backwards ? tag.last - i : tag.first + i);
        }
    }
    if (turns && tag.repeat == 0) {
        frames.pop_back();
    }
    return frames;
}

} // namespace tuff
