#include "engine/sprite/options.hpp"

#include "engine/parameters/arguments.hpp"
#include "engine/parameters/forms.hpp"
#include "engine/sprite/shapes/slices.hpp"

#include <algorithm>

namespace tuff {
namespace {

Parameter number(const char* name, const char* help, int least, int most, int slider, const char* unit = "") {
    return {.name = name,
            .help = help,
            .minimum = 1.0 * least,
            .maximum = 1.0 * most,
            .sliderMaximum = slider,
            .unit = unit};
}

Parameter oneOrAll(const char* name, const char* help) {
    Parameter parameter = number(name, help, 0, 65'536, 16);
    parameter.zeroMeans = "All";
    return parameter;
}

using SpriteTable = ParameterTable<SpriteOptions>;

// The rows of a form also depend on these facts about its image, which `withImageFacts` adds to the values.
constexpr const char* animatedFact = "image is animated";
constexpr const char* cornerColourFact = "image has a corner colour";
constexpr const char* opaqueFact = "image has no transparency";
constexpr const char* enlargedFact = "image is enlarged";

Values withImageFacts(const PictureFile& file, Values values) {
    values[animatedFact] = file.picture.frames.size() > 1;
    values[cornerColourFact] = cornerColour(file.picture).has_value();
    values[opaqueFact] = file.likelyBackground.has_value();
    values[enlargedFact] = file.enlargement > 1;
    return values;
}

bool makesSprite(const Values& values) {
    return isChosen(values, "as", "sprite");
}

bool cutsSheet(const Values& values) {
    return makesSprite(values) && (values.contains("cell") || isOn(values, "gaps"));
}

bool cutsCells(const Values& values) {
    return values.contains("cell") && (makesSprite(values) || isChosen(values, "as", "slices"));
}

Hint chosenHint(const Values& values) {
    const auto* found = std::ranges::find_if(
        hintNames, [&](std::string_view name) { return isChosen(values, "hint", name); });
    return found == hintNames.end() ? Hint::Auto : static_cast<Hint>(found - hintNames.begin());
}

void addShapeOptions(SpriteTable& table) {
    const auto hasDepth = [](const Values& values) {
        return makesSprite(values) && takesDepth(chosenHint(values));
    };
    const auto mayBeBlob = [](const Values& values) {
        return makesSprite(values) && (chosenHint(values) == Hint::Blob || chosenHint(values) == Hint::Auto);
    };
    table
        .add(&SpriteOptions::as,
             {.name = "as",
              .help = "What the picture is. A side view, a colour map or a stored slice size says so too",
              .choices = {"sprite", "views", "slices", "heightmap"}})
        .add(&SpriteOptions::hint, {.name = "hint",
                                    .help = "The shape; auto goes by the file's name",
                                    .choices = {hintNames.begin(), hintNames.end()},
                                    .label = "Shape",
                                    .showsWhen = makesSprite})
        .add(
            &SpriteOptions::depth,
            shownWhen(hasDepth,
                      number("depth", "Of flat, balloon and the walls, and of each half of mirror; 0 means 1",
                             0, 4096, 64, "voxels")))
        .add(&SpriteOptions::seed,
             shownWhen(mayBeBlob, number("seed", "Chooses a blob's lumps", 0, 1'000'000'000, 20)))
        .add(&SpriteOptions::outline,
             {.name = "outline",
              .help = "Whether a dark outline shows on the sides; auto hides one that it finds",
              .choices = {"auto", "hide", "keep"},
              .showsWhen = makesSprite})
        .add(&SpriteOptions::sideFaces, {.name = "side_faces",
                                         .help = "Where the model's front is in the side view",
                                         .choices = {"left", "right"},
                                         .showsWhen = whileChosen("as", "views")})
        .add(&SpriteOptions::height,
             shownWhen(whileChosen("as", "heightmap"),
                       number("height", "Of a heightmap's white; black is 1", 1, 65'536, 256, "voxels")));
}

void addSheetOptions(SpriteTable& table) {
    const auto takesCell = [](const Values& values) {
        return makesSprite(values) ? !isOn(values, "gaps") : isChosen(values, "as", "slices");
    };
    const auto takesGaps = [](const Values& values) {
        return makesSprite(values) && !values.contains("cell");
    };
    const auto hasRows = [](const Values& values) { return cutsSheet(values) || cutsCells(values); };
    const auto givesSeveral = [](const Values& values) {
        return cutsSheet(values) ||
               (makesSprite(values) && isOn(values, animatedFact) && !isOn(values, "frame"));
    };
    const auto animatesSheet = [](const Values& values) {
        return cutsSheet(values) && isChosen(values, "into", "frames");
    };
    table
        .add(&SpriteOptions::cell, {.name = "cell",
                                    .help = "Cuts a sheet into cells of this size, such as 16x16",
                                    .label = "Frame size",
                                    .showsWhen = takesCell})
        .add(&SpriteOptions::gaps, {.name = "gaps",
                                    .help = "Cuts a sheet along its transparent gaps",
                                    .label = "Cut at gaps",
                                    .showsWhen = takesGaps})
        .add(&SpriteOptions::margin,
             shownWhen(cutsCells, number("margin", "Before a sheet's first cell", 0, 4096, 16, "pixels")))
        .add(&SpriteOptions::spacing,
             shownWhen(hasRows,
                       number("spacing", "Between cells, or the narrowest gap", 0, 4096, 16, "pixels")))
        .add(&SpriteOptions::row,
             shownWhen(hasRows, oneOrAll("row", "Takes one row of a sheet, from 1; 0 takes all")))
        .add(&SpriteOptions::column,
             shownWhen(hasRows, oneOrAll("column", "Takes one column of a sheet, from 1; 0 takes all")))
        .add(&SpriteOptions::frame,
             shownWhen(whileOn(animatedFact),
                       oneOrAll("frame", "Takes one frame of a file, from 1; 0 takes all")))
        .add(&SpriteOptions::into, {.name = "into",
                                    .help = "What cells and frames become; auto makes layers of a sheet",
                                    .choices = {"auto", "layers", "frames"},
                                    .choiceLabels = {{"frames", "Animation"}},
                                    .showsWhen = givesSeveral})
        .add(&SpriteOptions::duration,
             shownWhen(animatesSheet,
                       number("duration", "Of each frame that is cut from a sheet", 1, 600'000, 500, "ms")));
}

void addPixelOptions(SpriteTable& table) {
    // A switch that is on stays in the form, even if a changed image has left it without effect.
    const auto whileEitherOn = [](const char* fact, const char* own) {
        return [=](const Values& values) { return isOn(values, fact) || isOn(values, own); };
    };
    const ValuesPredicate keyed = whileEitherOn("remove_background", "background");
    table
        .add(&SpriteOptions::removeBackground,
             {.name = "remove_background",
              .help = "Leaves out the colour of the picture's corners",
              .showsWhen = whileEitherOn(cornerColourFact, "remove_background")})
        .add(&SpriteOptions::background,
             {.name = "background", .help = "Leaves out this colour", .showsWhen = whileOn("background")})
        .add(&SpriteOptions::tolerance,
             shownWhen(keyed,
                       number("tolerance", "How far each channel may be from the background's", 0, 255, 128)))
        .add(&SpriteOptions::keepEnclosed, {.name = "keep_enclosed",
                                            .help = "Leaves out only the background that reaches the edge",
                                            .showsWhen = keyed})
        .add(&SpriteOptions::alphaThreshold,
             shownWhen(unlessOn(opaqueFact),
                       number("alpha_threshold", "A pixel is solid if its alpha is above this", 0, 254, 254)))
        .add(&SpriteOptions::trueSize, {.name = "true_size",
                                        .help = "Undoes the enlargement of pixel art by a whole factor",
                                        .showsWhen = whileEitherOn(enlargedFact, "true_size")})
        .add(&SpriteOptions::shrink, number("shrink", "Takes one pixel in this many", 1, 4096, 16));
}

} // namespace

const ParameterTable<SpriteOptions>& spriteOptions() {
    static const SpriteTable table = [] {
        SpriteTable made;
        addShapeOptions(made);
        addSheetOptions(made);
        addPixelOptions(made);
        return made;
    }();
    return table;
}

std::vector<Parameter> spriteRows(const PictureFile& file, const Values& values) {
    return shownParameters(spriteOptions().parameters(), withImageFacts(file, values));
}

std::vector<std::string> optionsWithoutEffect(const PictureFile& file, const Values& values) {
    const Values all = withImageFacts(file, withDefaults(spriteOptions().parameters(), values));
    std::vector<std::string> names;
    for (const Parameter& parameter : spriteOptions().parameters()) {
        // A switch has an effect only if its row would also show while it is off.
        Values switchedOff = all;
        if (parameter.type == ParameterType::Flag) {
            switchedOff[parameter.name] = false;
        }
        if (parameter.showsWhen && !parameter.showsWhen(switchedOff)) {
            names.push_back(parameter.name);
        }
    }
    return names;
}

void recogniseSlices(const PictureFile& file, Values& options) {
    if (file.picture.notes.contains(sliceSizeNote) && !options.contains("hint")) {
        options.emplace("as", std::string("slices"));
    }
}

std::vector<SpriteOffer> offersFor(const PictureFile& file, const SpriteOptions& options) {
    std::vector<SpriteOffer> offers;
    if (options.as == SpriteOptions::Kind::Heightmap) {
        return offers;
    }
    if (file.likelyBackground && !options.removeBackground && !options.background) {
        offers.push_back(
            {"remove_background", fmt::format("the picture has no transparency, so {} may be its background",
                                              hexColour(*file.likelyBackground))});
    }
    if (file.enlargement > 1 && !options.trueSize && options.shrink == 1 &&
        options.as != SpriteOptions::Kind::Slices) {
        const Image& image = file.picture.frames.front().image;
        offers.push_back(
            {"true_size",
             fmt::format("the picture looks like {} × {} pixel art, enlarged {} times",
                         image.width / file.enlargement, image.height / file.enlargement, file.enlargement)});
    }
    return offers;
}

} // namespace tuff
