#include "engine/sprite/sheets/atlas.hpp"

#include "engine/core/text.hpp"
#include "engine/image/picture.hpp"
#include "engine/platform/paths.hpp"
#include "engine/sprite/sheets/sheet_cutting.hpp"

#include <nlohmann/json.hpp>

namespace tuff {
namespace {

using AtlasJson = nlohmann::json;

constexpr int largestAtlasNumber = 1 << 20;

/// Null if there is no such member.
const AtlasJson& memberOf(const AtlasJson& object, const char* key) {
    static const AtlasJson none;
    return object.is_object() && object.contains(key) ? object[key] : none;
}

std::string textMemberOf(const AtlasJson& object, const char* key) {
    const AtlasJson& member = memberOf(object, key);
    return member.is_string() ? cleanText(member.get<std::string>()) : "";
}

/// Aseprite writes some numbers as text.
std::optional<int> numberMemberOf(const AtlasJson& object, const char* key) {
    const AtlasJson& member = memberOf(object, key);
    const std::optional<double> number =
        member.is_number() ? member.get<double>() : parseNumber<double>(textMemberOf(object, key));
    return number && std::abs(*number) <= largestAtlasNumber ? std::optional(static_cast<int>(*number))
                                                             : std::nullopt;
}

std::optional<glm::ivec2> pairIn(const AtlasJson& object, const char* first, const char* second) {
    const std::optional<int> x = numberMemberOf(object, first);
    const std::optional<int> y = numberMemberOf(object, second);
    return x && y ? std::optional(glm::ivec2(*x, *y)) : std::nullopt;
}

Result<AtlasFrame> readAtlasFrame(const std::string& name, const AtlasJson& entry) {
    const std::optional<glm::ivec2> corner = pairIn(memberOf(entry, "frame"), "x", "y");
    const std::optional<glm::ivec2> size = pairIn(memberOf(entry, "frame"), "w", "h");
    if (!corner || !size || std::min({corner->x, corner->y, size->x, size->y}) < 0) {
        return fail("the frame \"{}\" has no rectangle with x, y, w and h", name);
    }
    const bool hasExtension = std::ranges::count(pictureExtensions(), extensionOf(name)) > 0;
    AtlasFrame frame{hasExtension ? name.substr(0, name.rfind('.')) : name, *corner, *size,
                     memberOf(entry, "rotated") == true};
    frame.offset = glm::max(pairIn(memberOf(entry, "spriteSourceSize"), "x", "y").value_or(glm::ivec2(0)), 0);
    frame.canvas =
        glm::max(pairIn(memberOf(entry, "sourceSize"), "w", "h").value_or(*size), frame.offset + *size);
    if (const std::optional<int> duration = numberMemberOf(entry, "duration")) {
        frame.milliseconds = std::clamp(*duration, 1, 600'000);
    }
    return frame;
}

std::vector<FrameTag> readAtlasTags(const AtlasJson& list, int frameCount) {
    std::vector<FrameTag> tags;
    for (const AtlasJson& entry : list) {
        const std::string direction = textMemberOf(entry, "direction");
        const FrameTag tag{textMemberOf(entry, "name"),
                           numberMemberOf(entry, "from").value_or(-1),
                           numberMemberOf(entry, "to").value_or(-1),
                           direction.ends_with("reverse"),
                           direction.starts_with("pingpong"),
                           numberMemberOf(entry, "repeat").value_or(0)};
        if (const std::optional<FrameTag> fitted = tagWithin(tag, frameCount)) {
            tags.push_back(*fitted);
        }
    }
    return tags;
}

/// "walk" and 2 for walk_02. The number is -1 if the name ends in none.
std::pair<std::string, int> stemAndNumberOf(const AtlasFrame& frame) {
    const std::size_t digits = frame.name.find_last_not_of("0123456789") + 1;
    const std::string stem = frame.name.substr(0, digits);
    return {stem.substr(0, stem.find_last_not_of("_- ./") + 1),
            parseNumber<int>(frame.name.substr(digits)).value_or(-1)};
}

/// A packer knows only file names. They are one animation if most are numbered and the canvases are alike.
void findRunsByName(SheetAtlas& atlas) {
    std::vector<AtlasFrame> sorted = atlas.frames;
    std::ranges::stable_sort(sorted, {}, stemAndNumberOf);
    std::vector<FrameTag> runs;
    int inRuns = 0;
    glm::ivec2 smallest(largestAtlasNumber);
    glm::ivec2 largest(0);
    for (int i = 0; i < std::ssize(sorted); ++i) {
        const std::string stem = stemAndNumberOf(sorted[i]).first;
        if (runs.empty() || runs.back().name != stem) {
            runs.push_back({stem, i, i});
        } else {
            inRuns += runs.back().last++ == runs.back().first ? 2 : 1;
        }
        smallest = glm::min(smallest, sorted[i].canvas);
        largest = glm::max(largest, sorted[i].canvas);
    }
    if (2 * inRuns > std::ssize(sorted) && glm::all(glm::lessThanEqual(2 * largest, 3 * smallest))) {
        std::erase_if(runs, [](const FrameTag& run) { return run.name.empty(); });
        // A folder that all of them share is the character's name.
        const std::string folder =
            runs.empty() ? "" : runs.front().name.substr(0, runs.front().name.rfind('/') + 1);
        if (std::ranges::all_of(runs, [&](const FrameTag& run) { return run.name.starts_with(folder); })) {
            std::ranges::for_each(runs, [&](FrameTag& run) { run.name.erase(0, folder.size()); });
        }
        atlas.frames = std::move(sorted);
        atlas.tags = std::move(runs);
        atlas.animated = true;
    }
}

/// `order` gets the keys of a hash of frames as they are written, which is the order of Aseprite's frames.
Result<AtlasJson> parseAtlasJson(std::string_view text, std::vector<std::string>& order) {
    constexpr int deepest = 16;
    bool inFrames = false;
    const auto watch = [&](int depth, AtlasJson::parse_event_t event, const AtlasJson& value) {
        if (event == AtlasJson::parse_event_t::key && depth == 1) {
            inFrames = value == "frames";
        } else if (event == AtlasJson::parse_event_t::key && depth == 2 && inFrames) {
            order.push_back(value.get<std::string>());
        }
        return depth < deepest;
    };
    try {
        return AtlasJson::parse(text, watch, true, true);
    } catch (const AtlasJson::parse_error& error) {
        return fail("line {} is not valid JSON", 1 + std::ranges::count(text.substr(0, error.byte), '\n'));
    } catch (const AtlasJson::exception&) {
        return fail("a number is too large");
    }
}

} // namespace

bool looksLikeAtlas(std::string_view text) {
    return text.find("\"frames\"") != std::string_view::npos &&
           text.find("\"frame\"") != std::string_view::npos;
}

Result<SheetAtlas> parseAtlas(std::string_view text) {
    std::vector<std::string> order;
    TUFF_TRY(root, parseAtlasJson(text, order));
    // Phaser's form wraps the same in a list of textures.
    const AtlasJson& textures = memberOf(root, "textures");
    const bool wrapped = textures.is_array() && !textures.empty();
    const AtlasJson& frames = memberOf(wrapped ? textures.front() : root, "frames");
    const AtlasJson& meta = wrapped ? textures.front() : memberOf(root, "meta");
    const std::size_t count = frames.is_array() ? frames.size() : order.size();
    if (count == 0 || count > mostSheetCells) {
        return fail("it lists {}",
                    count == 0 ? "no frames" : "more than " + countOf(mostSheetCells, "frame"));
    }
    SheetAtlas atlas{.imageName = utf8Of(Path(textMemberOf(meta, "image")).filename()),
                     .imageSize = pairIn(memberOf(meta, "size"), "w", "h")};
    for (std::size_t i = 0; i < count; ++i) {
        TUFF_TRY(frame, frames.is_array()
                            ? readAtlasFrame(textMemberOf(frames[i], "filename"), frames[i])
                            : readAtlasFrame(cleanText(order[i]), memberOf(frames, order[i].c_str())));
        atlas.frames.push_back(std::move(frame));
    }
    atlas.tags = readAtlasTags(memberOf(meta, "frameTags"), static_cast<int>(count));
    atlas.animated = !atlas.tags.empty() || atlas.frames.front().milliseconds;
    if (!atlas.animated) {
        findRunsByName(atlas);
    }
    return atlas;
}

} // namespace tuff
