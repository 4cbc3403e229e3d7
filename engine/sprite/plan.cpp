#include "engine/sprite/plan.hpp"

#include "engine/core/hash.hpp"
#include "engine/sprite/parts.hpp"
#include "engine/sprite/shapes/character.hpp"
#include "engine/sprite/shapes/thickness.hpp"
#include "engine/sprite/sheets/clip_ranges.hpp"

namespace tuff {
namespace {

std::uint64_t identityOf(ByteView bytes, std::uint64_t seed = 0) {
    return hashBytes(bytes, seed) >> 12;
}

/// Neither the canvas nor the material counts.
std::uint64_t identityOf(const Cutout& cutout, std::uint64_t seed = 0) {
    const Box bounds = boundsOf(cutout);
    Cutout drawn = partOf(cutout, bounds);
    std::ranges::transform(drawn.values, drawn.values.begin(),
                           [](Voxel voxel) { return Voxel(voxel.solid() ? 1 : 0, voxel.colour()); });
    return identityOf(bytesOf(drawn.values), seed + drawn.width);
}

FrameRecord recordOf(const Drawing& drawing, const PictureFile& file, const SpriteOptions& options) {
    const int height = file.picture.frames.front().image.height;
    const Box drawn = boundsOf(drawing.art.front);
    const Int3 foot = drawing.box.min + drawn.min * shrinkageOf(file, options);
    const std::uint64_t identity =
        options.parts ? identityOf(bytesOf(drawing.name)) : identityOf(drawing.art.front);
    return {drawing.key,
            drawn.empty() ? 0 : identity,
            options.cell || options.gaps ? drawing.row : 0,
            {{drawing.box.min.x, height - drawing.box.max.y, 0},
             {drawing.box.max.x, height - drawing.box.min.y, 1}},
            {foot.x, height - foot.y}};
}

Result<std::vector<FrameTag>> typedClips(const std::string& text, const SpritePlan& plan) {
    TUFF_TRY(ranges, parseClipRanges(text, rowsOf(plan.frames)));
    return std::vector<FrameTag>(ranges.begin(), ranges.end());
}

/// Such as "2, 5-7", for numbers from 0 in rising order.
std::string describeFrames(const std::vector<int>& frames) {
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < frames.size(); first = ++last) {
        while (last + 1 < frames.size() && frames[last + 1] == frames[last] + 1) {
            ++last;
        }
        runs.push_back(std::to_string(frames[first] + 1) +
                       (last > first ? fmt::format("-{}", frames[last] + 1) : ""));
    }
    return fmt::format("{} {}", frames.size() > 1 ? "frames" : "frame", joinText(runs, ", "));
}

bool isDrawn(const Drawing& drawing) {
    return solidCountOf(drawing.art.front) > 0;
}

/// The depth that suits the middling drawing, of a few that are spread over all.
int usualDepthOf(const std::vector<Drawing>& drawings, const SpriteOptions& options) {
    constexpr std::size_t mostLookedAt = 15;
    std::vector<const Drawing*> drawn;
    for (const Drawing& drawing : drawings) {
        if (isDrawn(drawing)) {
            drawn.push_back(&drawing);
        }
    }
    std::vector<int> depths;
    for (std::size_t i = 0; i < drawn.size(); i += 1 + drawn.size() / mostLookedAt) {
        depths.push_back(usualDepth(drawn[i]->art.front, options.hint, options.bulk));
    }
    std::ranges::sort(depths);
    return depths[depths.size() / 2];
}

/// The clips that the picture's own file, or its atlas, has.
std::vector<FrameTag> tagsOf(const SpriteSources& sources, const SpriteOptions& options) {
    if (const auto found = sources.find(PictureRole::Atlas); found != sources.end()) {
        return found->second->atlas->tags;
    }
    const Picture& picture = sources.at(PictureRole::Main)->picture;
    const auto chunk = picture.notes.find(frameTagsNote);
    return chunk == picture.notes.end() || options.cell || options.gaps
               ? std::vector<FrameTag>()
               : readFrameTags(bytesOf(chunk->second), static_cast<int>(picture.frames.size()));
}

Status planFrames(SpritePlan& plan, const SpriteSources& sources, const SpriteOptions& options) {
    const bool sheet = options.cell || options.gaps;
    const auto atlas = sources.find(PictureRole::Atlas);
    const bool animated = atlas == sources.end() ? !sheet || options.clips : atlas->second->atlas->animated;
    const bool frames =
        options.into == SpriteOptions::Into::Auto ? animated : options.into == SpriteOptions::Into::Frames;
    plan.flipbook =
        frames && (sheet ? std::ranges::count_if(plan.drawings, isDrawn) : std::ssize(plan.drawings)) > 1;
    if (plan.flipbook) {
        TUFF_TRY(clips, options.clips ? typedClips(*options.clips, plan) : tagsOf(sources, options));
        plan.clips = std::move(clips);
    }
    return {};
}

/// Whether a list of that many views means the columns or the rows.
ViewsIn linesForViews(const SheetCells& cells, std::ptrdiff_t count) {
    if ((count == cells.width) == (count == cells.height)) {
        return likeliestViews(cells, std::nullopt).in;
    }
    return count == cells.width ? ViewsIn::Columns : ViewsIn::Rows;
}

Result<SheetViews> viewsOf(const SheetCells& cells, const SpriteOptions& options) {
    if (!options.views) {
        return likeliestViews(cells, options.viewsIn);
    }
    TUFF_TRY(views, parseViews(*options.views));
    const ViewsIn in = options.viewsIn ? *options.viewsIn : linesForViews(cells, std::ssize(views));
    if (const int lines = in == ViewsIn::Columns ? cells.width : cells.height; std::ssize(views) > lines) {
        return fail("<views> lists {}, and the sheet has only {}", views.size(),
                    countOf(lines, in == ViewsIn::Columns ? "column" : "row"));
    }
    return SheetViews{in, views};
}

/// Leaves out the poses that no clip shows, and those that lack the front or both sides.
Status keepPosesOfClips(SpritePlan& plan) {
    std::vector<int> inNoClip;
    std::vector<int> lacking;
    for (int frame = 0; frame < std::ssize(plan.poses); ++frame) {
        std::array<int, 4>& pose = plan.poses[frame];
        const bool shown =
            plan.clips.empty() || std::ranges::any_of(plan.clips, [frame](const FrameTag& clip) {
                return frame >= clip.first && frame <= clip.last;
            });
        const bool whole = pose[0] >= 0 && std::max(pose[2], pose[3]) >= 0;
        if (!shown && whole) {
            inNoClip.push_back(frame);
        } else if (!whole && std::ranges::max(pose) >= 0) {
            lacking.push_back(frame);
        }
        if (!shown || !whole) {
            pose.fill(-1);
        }
    }
    if (!inNoClip.empty()) {
        plan.notes.push_back(fmt::format("left out {}, which no clip has", describeFrames(inNoClip)));
    }
    if (!lacking.empty()) {
        plan.warnings.push_back(
            fmt::format("left out {} for lack of the front or of both sides", describeFrames(lacking)));
    }
    if (std::ranges::none_of(plan.poses, [](const std::array<int, 4>& pose) { return pose[0] >= 0; })) {
        return fail("no frame has both the front and a side; say which is which with <views>");
    }
    return {};
}

Status planCharacter(SpritePlan& plan, const SpriteOptions& options) {
    const Drawing& first = plan.drawings.front();
    const Cutout& canvas = first.art.front;
    if (std::uint64_t{1} * canvas.width * canvas.width * canvas.height > mostCharacterCells) {
        return fail("cells of {} × {} are too large for a character; use <shrink>", canvas.width,
                    canvas.height);
    }
    const glm::ivec2 count(plan.drawings.back().column - first.column + 1,
                           plan.drawings.back().row - first.row + 1);
    SheetCells cells(count.x, count.y);
    std::ranges::transform(plan.drawings, cells.values.begin(),
                           [](const Drawing& drawing) { return drawing.art.front; });
    TUFF_TRY(views, viewsOf(cells, options));
    for (const std::array<glm::ivec2, 4>& frame : views.framesIn(count)) {
        std::ranges::transform(frame, plan.poses.emplace_back().begin(), [&](glm::ivec2 cell) {
            return cell.x >= 0 && solidCountOf(cells(cell.x, cell.y)) > 0 ? cell.x + cell.y * count.x : -1;
        });
        FrameRecord record{.key = static_cast<int>(plan.frames.size()),
                           .row = std::max(frame[0].y, plan.frames.empty() ? 0 : plan.frames.back().row)};
        for (const int drawing : plan.poses.back()) {
            record.identity =
                drawing < 0 ? record.identity : identityOf(plan.drawings[drawing].art.front, record.identity);
        }
        plan.frames.push_back(record);
    }
    TUFF_TRY(clips, options.clips ? typedClips(*options.clips, plan) : guessClips(cells, views));
    plan.clips = std::move(clips);
    plan.flipbook = true;
    plan.guessed = {
        {"views", formatViews(views.views)},
        {"views_in", std::string(views.in == ViewsIn::Columns ? "columns" : "rows")},
        {"clips", formatClipRanges(std::vector<ClipRange>(plan.clips.begin(), plan.clips.end()))}};
    return keepPosesOfClips(plan);
}

} // namespace

Result<SpritePlan> planSprite(const SpriteSources& sources, const SpriteOptions& options, MaterialId material,
                              const Progress& progress) {
    SpritePlan plan;
    if (options.as == SpriteOptions::Kind::Character && !options.cell) {
        return fail("a character's sheet is cut by a grid; give its size with <cell>");
    }
    TUFF_TRY(drawings, drawingsOf(sources, options, material, plan.warnings, progress));
    plan.drawings = std::move(drawings);
    if (options.as == SpriteOptions::Kind::Character) {
        TUFF_CHECK(planCharacter(plan, options));
        return plan;
    }
    for (const Drawing& drawing : plan.drawings) {
        plan.frames.push_back(recordOf(drawing, *sources.at(PictureRole::Main), options));
    }
    if (options.as == SpriteOptions::Kind::Sprite && options.parts) {
        TUFF_CHECK(planParts(plan, options));
    } else if (options.as == SpriteOptions::Kind::Sprite) {
        plan.guessed["depth"] =
            std::int64_t{options.depth ? *options.depth : usualDepthOf(plan.drawings, options)};
        TUFF_CHECK(planFrames(plan, sources, options));
    }
    return plan;
}

} // namespace tuff
