#include "engine/sprite/plan.hpp"

#include "engine/sprite/shapes/character.hpp"
#include "engine/sprite/shapes/thickness.hpp"
#include "engine/sprite/sheets/clip_ranges.hpp"

namespace tuff {
namespace {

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
        std::vector<int> rows(plan.drawings.size());
        std::ranges::transform(plan.drawings, rows.begin(),
                               [&](const Drawing& drawing) { return sheet ? drawing.row : 0; });
        TUFF_TRY(clips, options.clips ? parseClipRanges(*options.clips, rows) : tagsOf(sources, options));
        plan.clips = std::move(clips);
    }
    return {};
}

Status planParts(SpritePlan& plan, const SpriteOptions& options) {
    TUFF_TRY(given, parsePartDepths(options.partDepths.value_or("")));
    std::map<std::string, int> unused = given;
    for (const Drawing& drawing : plan.drawings) {
        const int usual = isDrawn(drawing) ? usualDepth(drawing.art.front, options.hint, options.bulk) : 1;
        const auto own = given.find(partKeyOf(drawing.name));
        plan.partDepths.push_back(own == given.end() ? options.depth.value_or(usual) : own->second);
        unused.erase(partKeyOf(drawing.name));
    }
    for (const auto& [name, depth] : unused) {
        plan.warnings.push_back(fmt::format("found no part \"{}\", which <part_depths> names", name));
    }
    return {};
}

Result<SheetViews> viewsOf(const SheetCells& cells, const SpriteOptions& options) {
    if (!options.views) {
        return likeliestViews(cells, options.viewsIn);
    }
    TUFF_TRY(views, parseViews(*options.views));
    const bool fitsColumns = std::ssize(views) == cells.width;
    const bool fitsRows = std::ssize(views) == cells.height;
    const ViewsIn fitting = fitsColumns ? ViewsIn::Columns : ViewsIn::Rows;
    const ViewsIn in =
        options.viewsIn.value_or(fitsColumns == fitsRows ? likeliestViews(cells, std::nullopt).in : fitting);
    if (const int lines = in == ViewsIn::Columns ? cells.width : cells.height; std::ssize(views) > lines) {
        return fail("<views> lists {}, and the sheet has only {}", views.size(),
                    countOf(lines, in == ViewsIn::Columns ? "column" : "row"));
    }
    return SheetViews{in, views};
}

/// Leaves out the poses that no clip shows, and those that lack the front or both sides.
Status keepPosesOfClips(SpritePlan& plan) {
    std::vector<std::string> idle;
    for (int frame = 0; frame < std::ssize(plan.poses); ++frame) {
        std::array<int, 4>& pose = plan.poses[frame];
        const bool shown =
            plan.clips.empty() || std::ranges::any_of(plan.clips, [frame](const FrameTag& clip) {
                return frame >= clip.first && frame <= clip.last;
            });
        const bool whole = pose[0] >= 0 && std::max(pose[2], pose[3]) >= 0;
        if (!shown && whole) {
            idle.push_back(std::to_string(frame + 1));
        } else if (!whole && std::ranges::max(pose) >= 0) {
            plan.warnings.push_back(
                fmt::format("left out frame {}, which lacks the front or both sides", frame + 1));
        }
        if (!shown || !whole) {
            pose.fill(-1);
        }
    }
    if (!idle.empty()) {
        plan.notes.push_back(fmt::format("left out {} {}, which no clip has",
                                         idle.size() > 1 ? "frames" : "frame", joinText(idle, ", ")));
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
    std::vector<int> rows;
    for (const std::array<glm::ivec2, 4>& frame : views.framesIn(count)) {
        std::ranges::transform(frame, plan.poses.emplace_back().begin(), [&](glm::ivec2 cell) {
            return cell.x >= 0 && solidCountOf(cells(cell.x, cell.y)) > 0 ? cell.x + cell.y * count.x : -1;
        });
        rows.push_back(std::max(frame[0].y, rows.empty() ? 0 : rows.back()));
    }
    TUFF_TRY(clips, options.clips ? parseClipRanges(*options.clips, rows) : guessClips(cells, views));
    plan.clips = std::move(clips);
    plan.flipbook = true;
    plan.guessed = {{"views", formatViews(views.views)},
                    {"views_in", std::string(views.in == ViewsIn::Columns ? "columns" : "rows")},
                    {"clips", formatClipRanges(plan.clips)}};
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
    } else if (options.as == SpriteOptions::Kind::Sprite && options.parts) {
        TUFF_CHECK(planParts(plan, options));
    } else if (options.as == SpriteOptions::Kind::Sprite) {
        plan.guessed["depth"] =
            std::int64_t{options.depth ? *options.depth : usualDepthOf(plan.drawings, options)};
        TUFF_CHECK(planFrames(plan, sources, options));
    }
    return plan;
}

std::string partKeyOf(std::string_view name) {
    const std::vector<std::string_view> words = splitText(name, " ,=");
    return asciiLower(joinText({words.begin(), words.end()}, " "));
}

Result<std::map<std::string, int>> parsePartDepths(std::string_view text) {
    std::map<std::string, int> depths;
    for (const std::string_view entry : splitText(text, ",")) {
        const std::size_t sign = entry.rfind('=');
        const int depth = parseNumber<int>(partKeyOf(entry.substr(sign + 1))).value_or(0);
        if (sign != std::string_view::npos && depth >= 1 && depth <= deepestSprite) {
            depths[partKeyOf(entry.substr(0, sign))] = depth;
        } else if (!partKeyOf(entry).empty()) {
            return failUsage("<part_depths> cannot have \"{}\"; it looks like head=8, cape=2",
                             cleanText(entry));
        }
    }
    return depths;
}

std::string formatPartDepths(const std::map<std::string, int>& depths) {
    std::vector<std::string> entries;
    for (const auto& [name, depth] : depths) {
        entries.push_back(fmt::format("{}={}", name, depth));
    }
    return joinText(entries, ", ");
}

} // namespace tuff
