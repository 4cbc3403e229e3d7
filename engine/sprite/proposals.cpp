#include "engine/sprite/proposals.hpp"

#include "engine/parameters/forms.hpp"
#include "engine/sprite/shapes/slices.hpp"

namespace tuff {
namespace {

Values valuesOfGrid(const SheetGrid& grid) {
    Values values{{"cell", fmt::format("{}x{}", grid.cell.x, grid.cell.y)}};
    if (grid.margin > 0) {
        values["margin"] = std::int64_t{grid.margin};
    }
    if (grid.spacing > 0) {
        values["spacing"] = std::int64_t{grid.spacing};
    }
    return values;
}

/// Nothing unless the frames are whole cells, from the top left on.
std::optional<SheetGrid> gridOfAtlas(const PictureFile& file) {
    if (!file.atlas || file.atlas->frames.size() < 2) {
        return std::nullopt;
    }
    const AtlasFrame& first = file.atlas->frames.front();
    const glm::ivec2 step = file.atlas->frames[1].corner - first.corner - first.size;
    const SheetGrid grid{glm::max(first.size, 1), first.corner.x, std::max({step.x, step.y, 0})};
    const bool even = std::ranges::all_of(file.atlas->frames, [&](const AtlasFrame& frame) {
        return frame.size == grid.cell && !frame.turned &&
               (frame.corner - grid.margin) % (grid.cell + grid.spacing) == glm::ivec2(0);
    });
    return even ? std::optional(grid) : std::nullopt;
}

/// Returns what the rules chose, and why.
std::string applyRules(Values& values, const PictureFile& file, const HintRules& ownRules) {
    if (leavesShapeOpen(values) && file.picture.notes.contains(sliceSizeNote)) {
        values.emplace("as", std::string("slices"));
    }
    if (!leavesShapeOpen(values)) {
        return "";
    }
    HintChoice choice = chooseHint(ownRules, file.path);
    if (values.contains("cell") || isOn(values, "gaps")) {
        choice.options.erase("cell");
        choice.options.erase("gaps");
    }
    values.merge(choice.options);
    values["hint"] = std::string(nameOf(choice.hint));
    const auto* kind = findValue<std::string>(values, "as");
    return fmt::format("{}, {}", kind && *kind != "sprite" ? *kind : nameOf(choice.hint), choice.reason);
}

Status settleCutting(SettledSprite& sprite) {
    using enum SpriteOptions::Kind;
    const SpriteOptions& options = sprite.options;
    const PictureFile& file = *sprite.sources.at(PictureRole::Main);
    const bool asked = asciiLower(options.cell.value_or("")) == "auto";
    const bool open = asked || (!options.cell && !options.gaps);
    const auto atlas = sprite.sources.find(PictureRole::Atlas);
    const std::optional<SheetGrid> listed =
        atlas == sprite.sources.end() || options.ignoreAtlas ? std::nullopt : gridOfAtlas(*atlas->second);
    if (!open || options.ignoreAtlas || options.parts || options.as == Character) {
        sprite.sources.erase(PictureRole::Atlas);
    }
    if (asked) {
        sprite.values.erase("cell");
    }
    const bool needsGrid = asked || options.as == Character || options.as == Tiles;
    if (!open || !needsGrid || sprite.sources.contains(PictureRole::Atlas)) {
        return {};
    }
    constexpr int largestTile = 128;
    const Image& image = file.picture.frames.front().image;
    if (listed) {
        sprite.values.merge(valuesOfGrid(*listed));
    } else if (file.sheet) {
        sprite.values.merge(valuesOfGrid(file.sheet->grid));
    } else if (options.as == Character ||
               (options.as == Tiles && std::max(image.width, image.height) > largestTile)) {
        return fail("no grid was found in the picture; give its size with <cell>");
    }
    return {};
}

} // namespace

bool leavesShapeOpen(const Values& given) {
    return (!given.contains("hint") || isChosen(given, "hint", "auto")) &&
           (!given.contains("as") || isChosen(given, "as", "sprite"));
}

Result<SettledSprite> settleSprite(SpriteSources sources, Values given, const HintRules& ownRules) {
    const Shared<PictureFile> file = sources.at(PictureRole::Main);
    SettledSprite sprite{std::move(sources), std::move(given)};
    sprite.choice = applyRules(sprite.values, *file, ownRules);
    TUFF_TRY(open, spriteOptions().bind(sprite.values));
    sprite.options = open;
    std::erase_if(sprite.sources, [&](const auto& source) { return !takesPicture(open.as, source.first); });
    TUFF_CHECK(inFile(utf8Of(file->path), settleCutting(sprite)));
    TUFF_TRY(settled, spriteOptions().bind(sprite.values));
    sprite.options = settled;
    // Only a sprite's layers are parts, and those of a sheet are not.
    sprite.options.parts =
        settled.parts && settled.as == SpriteOptions::Kind::Sprite && !settled.cell && !settled.gaps;
    return sprite;
}

Values optionsForSheet(const SheetGuess& sheet) {
    Values values = valuesOfGrid(sheet.grid);
    if (sheet.kind == SheetGuess::Kind::Frames) {
        values["into"] = std::string("frames");
    } else if (sheet.kind != SheetGuess::Kind::Things) {
        values["as"] = std::string(sheet.kind == SheetGuess::Kind::Tiles ? "tiles" : "character");
    }
    if (sheet.onBackground) {
        values["remove_background"] = true;
    }
    return values;
}

std::vector<SpriteOffer> offersFor(const SpriteSources& sources, const SpriteOptions& options) {
    using enum SpriteOptions::Kind;
    const PictureFile& file = *sources.at(PictureRole::Main);
    std::vector<SpriteOffer> offers;
    if (options.as == Heightmap) {
        return offers;
    }
    if (file.sheet && options.as == Sprite && !options.cell && !options.gaps && !options.parts &&
        !sources.contains(PictureRole::Atlas)) {
        offers.push_back({"cell",
                          fmt::format("the picture looks like a sheet: {}", describeSheet(*file.sheet)),
                          optionsForSheet(*file.sheet)});
    }
    const bool keyed = options.removeBackground || options.background;
    const bool tiles = options.as == Tiles || (file.sheet && file.sheet->kind == SheetGuess::Kind::Tiles);
    if (file.magentaKey && !keyed && file.likelyBackground != keyMagenta) {
        offers.push_back({"background",
                          "the picture has no transparency, so its magenta may be its background",
                          {{"background", keyMagenta}}});
    } else if (file.likelyBackground && !keyed && (!tiles || file.magentaKey)) {
        offers.push_back({"remove_background",
                          fmt::format("the picture has no transparency, so {} may be its background",
                                      hexColour(*file.likelyBackground)),
                          {{"remove_background", true}}});
    }
    if (file.enlargement > 1 && !options.trueSize && options.shrink == 1 && options.as != Slices) {
        const Image& image = file.picture.frames.front().image;
        offers.push_back(
            {"true_size",
             fmt::format("the picture looks like {} × {} pixel art, enlarged {} times",
                         image.width / file.enlargement, image.height / file.enlargement, file.enlargement),
             {{"true_size", true}}});
    }
    return offers;
}

} // namespace tuff
