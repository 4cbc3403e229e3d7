#include "engine/sprite/sheets/clip_ranges.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace tuff {
namespace {

Failure notAClipRange(std::string_view entry) {
    return failUsage("<clips> cannot have \"{}\"; a clip looks like walk=1-4 or walk=row 2",
                     cleanText(entry));
}

/// Turns a range of rows into that of their frames. All count from 0.
Status takeRows(ClipRange& clip, std::span<const int> rows) {
    const auto first = std::ranges::lower_bound(rows, clip.first);
    const auto end = std::ranges::upper_bound(rows, clip.last);
    if (first >= end || clip.last > rows.back()) {
        return fail("<clips> gives \"{}\" row {}, which is not among the frames", clip.name, clip.last + 1);
    }
    clip.rows = {clip.first, clip.last};
    clip.first = static_cast<int>(first - rows.begin());
    clip.last = static_cast<int>(end - rows.begin()) - 1;
    return {};
}

Result<ClipRange> parseClipRange(std::string_view entry, std::span<const int> rows) {
    const std::size_t sign = entry.find_last_of("=:");
    const std::vector<std::string_view> nameWords = splitText(entry.substr(0, sign), " ");
    if (sign == std::string_view::npos || nameWords.empty()) {
        return notAClipRange(entry);
    }
    ClipRange clip(FrameTag{joinText({nameWords.begin(), nameWords.end()}, " ")});
    bool inRows = false;
    std::vector<int> numbers;
    const std::string range = asciiLower(entry.substr(sign + 1));
    for (std::string_view word : splitText(range, " -–.")) {
        if (word.starts_with("row")) {
            inRows = true;
            word.remove_prefix(word.starts_with("rows") ? 4 : 3);
        }
        if (const int number = parseNumber<int>(word).value_or(0); number > 0) {
            numbers.push_back(number - 1);
        } else if (word == "pingpong") {
            clip.pingPong = true;
        } else if (word == "once") {
            clip.repeat = 1;
        } else if (!word.empty()) {
            return notAClipRange(entry);
        }
    }
    if (numbers.empty() || numbers.size() > 2) {
        return notAClipRange(entry);
    }
    clip.first = std::ranges::min(numbers);
    clip.last = std::ranges::max(numbers);
    clip.reversed = numbers.front() > numbers.back();
    clip.repeat *= clip.pingPong ? 2 : 1;
    TUFF_CHECK(inRows ? takeRows(clip, rows) : Status());
    if (clip.last >= std::ssize(rows)) {
        return fail("<clips> gives \"{}\" frame {}, and there are only {}", clip.name, clip.last + 1,
                    rows.size());
    }
    return clip;
}

} // namespace

Result<std::vector<ClipRange>> parseClipRanges(std::string_view text, std::span<const int> rows) {
    std::vector<ClipRange> clips;
    for (const std::string_view entry : splitText(text, ",;")) {
        if (entry.find_first_not_of(' ') != std::string_view::npos) {
            TUFF_TRY(clip, parseClipRange(entry.substr(entry.find_first_not_of(' ')), rows));
            clips.push_back(std::move(clip));
        }
    }
    return clips;
}

std::string formatClipRanges(const std::vector<ClipRange>& clips) {
    std::vector<std::string> entries;
    for (const ClipRange& clip : clips) {
        const auto [first, last] = clip.rows.value_or(std::pair(clip.first, clip.last));
        const std::string range =
            fmt::format("{}-{}", 1 + (clip.reversed ? last : first), 1 + (clip.reversed ? first : last));
        entries.push_back(fmt::format("{}={}{}{}{}", clip.name, clip.rows ? "row " : "",
                                      first == last ? std::to_string(first + 1) : range,
                                      clip.pingPong ? " pingpong" : "", clip.repeat > 0 ? " once" : ""));
    }
    return joinText(entries, ", ");
}

} // namespace tuff
