#include "engine/sprite/links/option_following.hpp"

#include "engine/sprite/links/frame_matching.hpp"
#include "engine/sprite/plan.hpp"
#include "engine/sprite/sheets/clip_ranges.hpp"

#include <climits>

namespace tuff {
namespace {

/// A picture's frames before and after a change.
struct FrameChange {
    const std::vector<FrameRecord>& old;
    const std::vector<FrameRecord>& next;
    /// By their places in those lists.
    std::map<int, int> moves;
};

std::vector<MatchedDrawing> drawnFramesOf(const std::vector<FrameRecord>& frames) {
    std::vector<MatchedDrawing> drawn;
    for (int i = 0; i < std::ssize(frames); ++i) {
        if (frames[i].identity != 0) {
            drawn.push_back({i, frames[i].identity});
        }
    }
    return drawn;
}

/// A clip takes in what was inserted among its frames. Nothing if they are all gone.
std::optional<ClipRange> followedClip(ClipRange clip, const FrameChange& change) {
    int first = INT_MAX;
    int last = -1;
    const auto inClip = [&](int frame) { return frame >= clip.first && frame <= clip.last; };
    for (const auto& [from, to] : change.moves) {
        first = inClip(from) ? std::min(first, to) : first;
        last = inClip(from) ? std::max(last, to) : last;
    }
    if (last < 0) {
        return std::nullopt;
    }
    // If its frames were scattered among others, the range says more than they do.
    const bool scattered = std::ranges::any_of(change.moves, [&](const auto& move) {
        return !inClip(move.first) && move.second > first && move.second < last;
    });
    clip.first = scattered ? std::min(clip.first, last) : first;
    clip.last = scattered ? std::min(clip.last, last) : last;
    if (clip.rows) {
        clip.rows = {change.next[clip.first].row, change.next[clip.last].row};
    }
    return clip;
}

std::string followedClips(const std::string& text, const FrameChange& change, Warnings& warnings) {
    const std::vector<ClipRange> old =
        parseClipRanges(text, rowsOf(change.old)).value_or(std::vector<ClipRange>());
    std::vector<ClipRange> clips;
    for (const ClipRange& clip : old) {
        if (const std::optional<ClipRange> followed = followedClip(clip, change)) {
            clips.push_back(*followed);
        } else {
            warnings.push_back(
                fmt::format("dropped the clip \"{}\", whose frames have left the picture", clip.name));
        }
    }
    return formatClipRanges(clips) == formatClipRanges(old) ? text : formatClipRanges(clips);
}

/// As edits do, a depth stays with a drawing that has only moved, and otherwise with its cell's bottom left.
std::vector<Int3> followedDepths(const std::vector<Int3>& depths, const FrameChange& change) {
    std::vector<Int3> followed;
    for (const Int3 point : depths) {
        const auto move = std::ranges::find_if(change.moves, [&](const auto& one) {
            return change.old[one.first].cell.contains(Int3(point.x, point.y, 0));
        });
        if (move != change.moves.end()) {
            const FrameRecord& from = change.old[move->first];
            const FrameRecord& to = change.next[move->second];
            const glm::ivec2 byCell(to.cell.min.x - from.cell.min.x, to.cell.max.y - from.cell.max.y);
            followed.push_back(point + Int3(from.identity == to.identity ? to.foot - from.foot : byCell, 0));
        }
    }
    return followed;
}

} // namespace

bool takeSameCells(const SpriteOptions& a, const SpriteOptions& b) {
    return a.as == b.as && a.row == b.row && a.column == b.column && a.frame == b.frame && a.parts == b.parts;
}

Status followPicture(SettledSprite& sprite, const SpriteLink& link, Warnings& warnings,
                     const Progress& progress) {
    SpriteOptions& options = sprite.options;
    const SpriteOptions old = spriteOptions().bind(link.options).value_or(SpriteOptions());
    const bool clipsFollow = options.clips && options.clips == old.clips;
    const bool depthsFollow = options.depths && options.depths == old.depths;
    if ((!clipsFollow && !depthsFollow) || link.frames.empty() || options.as >= SpriteOptions::Kind::Views ||
        link.fingerprint == fingerprintOf(sprite.sources) || !takeSameCells(old, options)) {
        return {};
    }
    SpriteOptions withoutClips = options;
    withoutClips.clips = options.clips ? std::optional("") : std::nullopt;
    TUFF_TRY(plan, inFile(utf8Of(sprite.sources.at(PictureRole::Main)->path),
                          planSprite(sprite.sources, withoutClips, 1, progress)));
    const FrameChange change{
        link.frames, plan.frames,
        matchDrawings(drawnFramesOf(link.frames), drawnFramesOf(plan.frames), true, progress)};
    if (options.clips && clipsFollow) {
        sprite.values["clips"] = options.clips.emplace(followedClips(*options.clips, change, warnings));
    }
    if (options.depths && depthsFollow) {
        sprite.values["depths"] = options.depths.emplace(followedDepths(*options.depths, change));
    }
    return {};
}

} // namespace tuff
