#include "engine/sprite/options.hpp"

#include "engine/parameters/arguments.hpp"
#include "engine/parameters/forms.hpp"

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

// The rows of a form also depend on these facts about its pictures, which `withImageFacts` adds to the
// values.
constexpr const char* animatedFact = "image is animated";
constexpr const char* cornerColourFact = "image has a corner colour";
constexpr const char* opaqueFact = "image has no transparency";
constexpr const char* enlargedFact = "image is enlarged";
constexpr const char* layeredFact = "image has layers";
constexpr const char* atlasFact = "image has an atlas";
constexpr const char* depthMapFact = "image has a depth map";
constexpr const char* backFact = "image has a back";

Values withImageFacts(const SpriteSources& sources, Values values) {
    const PictureFile& file = *sources.at(PictureRole::Main);
    values[animatedFact] = file.picture.frames.size() > 1;
    values[cornerColourFact] = cornerColour(file.picture).has_value();
    values[opaqueFact] = file.likelyBackground.has_value();
    values[enlargedFact] = file.enlargement > 1;
    values[layeredFact] = file.picture.layers.size() > 1;
    values[atlasFact] = sources.contains(PictureRole::Atlas);
    values[depthMapFact] = sources.contains(PictureRole::DepthMap) || file.picture.layers.size() > 1;
    values[backFact] = sources.contains(PictureRole::Back);
    return values;
}

bool makesSprite(const Values& values) {
    return isChosen(values, "as", "sprite");
}

bool makesCharacter(const Values& values) {
    return isChosen(values, "as", "character");
}

bool makesTiles(const Values& values) {
    return isChosen(values, "as", "tiles");
}

bool cutsSheet(const Values& values) {
    return makesSprite(values) && (values.contains("cell") || isOn(values, "gaps"));
}

bool takesCell(const Values& values) {
    return !isChosen(values, "as", "views") && !isChosen(values, "as", "heightmap") &&
           !(makesSprite(values) && isOn(values, "gaps"));
}

bool cutsCells(const Values& values) {
    return values.contains("cell") && takesCell(values);
}

bool mayUseAtlas(const Values& values) {
    return isOn(values, atlasFact) && (makesSprite(values) || makesTiles(values)) &&
           !values.contains("cell") && !isOn(values, "gaps");
}

bool usesAtlas(const Values& values) {
    return mayUseAtlas(values) && !isOn(values, "ignore_atlas");
}

bool makesParts(const Values& values) {
    return makesSprite(values) && !cutsSheet(values) && isOn(values, "parts");
}

Hint chosenHint(const Values& values) {
    const auto* found = std::ranges::find_if(
        hintNames, [&](std::string_view name) { return isChosen(values, "hint", name); });
    return found == hintNames.end() ? Hint::Auto : static_cast<Hint>(found - hintNames.begin());
}

void addShapeOptions(SpriteTable& table) {
    const auto hasDepth = [](const Values& values) {
        return makesTiles(values) ||
               (makesSprite(values) && (takesDepth(chosenHint(values)) || isOn(values, depthMapFact)));
    };
    const auto mayBeBlob = [](const Values& values) {
        return makesSprite(values) && (chosenHint(values) == Hint::Blob || chosenHint(values) == Hint::Auto);
    };
    Parameter depth =
        number("depth",
               "Of flat, balloon, the walls and tiles, of each half of mirror, and of a depth map's "
               "white; 0 means 1. Without it, it goes by the drawing's size",
               0, deepestSprite, 64, "voxels");
    depth.placeholder = "Auto";
    table
        .add(&SpriteOptions::as,
             {.name = "as",
              .help = "What the picture is. A side view, a colour map or a stored slice size says so too",
              .choices = {"sprite", "character", "tiles", "views", "slices", "heightmap"},
              .choiceLabels = {{"character", "Character"}},
              .excludes = {"depth", "clips", "gaps", "row", "column"}})
        .add(&SpriteOptions::hint, {.name = "hint",
                                    .help = "The shape; auto goes by the file's name",
                                    .choices = {hintNames.begin(), hintNames.end()},
                                    .label = "Shape",
                                    .showsWhen = makesSprite})
        .add(&SpriteOptions::tile,
             {.name = "tile",
              .help = "A floor, a block with the picture on its top and sides, or the picture "
                      "standing and pulled straight back",
              .choices = {"flat", "block", "upright"},
              .label = "Shape",
              .showsWhen = makesTiles})
        .add(&SpriteOptions::depth, shownWhen(hasDepth, depth))
        .add(&SpriteOptions::bulk,
             {.name = "bulk",
              .help = "Without a depth: thin is 1 or 2 voxels, and deep is nearly a cube",
              .choices = {"usual", "thin", "deep"},
              .showsWhen = makesSprite,
              .inForms = false})
        .add(&SpriteOptions::seed,
             shownWhen(mayBeBlob, number("seed", "Chooses a blob's lumps", 0, 1'000'000'000, 20)))
        .add(&SpriteOptions::sideFaces, {.name = "side_faces",
                                         .help = "Where the model's front is in the side view",
                                         .choices = {"left", "right"},
                                         .showsWhen = whileChosen("as", "views")})
        .add(&SpriteOptions::height,
             shownWhen(whileChosen("as", "heightmap"),
                       number("height", "Of a heightmap's white; black is 1", 1, 65'536, 256, "voxels")));
}

void addDepthOptions(SpriteTable& table) {
    const auto hasLayers = [](const Values& values) {
        return makesSprite(values) && isOn(values, layeredFact);
    };
    table
        .add(&SpriteOptions::depths,
             {.name = "depths",
              .help = "Painted depths: each is a pixel's column and row, from 0 at the top "
                      "left, and its depth in voxels",
              .showsWhen = makesSprite,
              .inForms = false})
        .add(&SpriteOptions::depthLayer,
             {.name = "depth_layer",
              .help = "The Aseprite layer whose greys are depths. Without it, one that "
                      "is called depth; empty for none",
              .showsWhen = hasLayers,
              .placeholder = "One called depth"})
        .add(&SpriteOptions::parts,
             {.name = "parts",
              .help = "Makes a part of each Aseprite layer, ready for a rig",
              .label = "Layers as parts",
              .showsWhen = [=](const Values& values) { return hasLayers(values) && !cutsSheet(values); }})
        .add(&SpriteOptions::partDepths, {.name = "part_depths",
                                          .help = "The depths of some parts, such as head=8, cape=2",
                                          .showsWhen = makesParts,
                                          .inForms = false});
}

void addColourOptions(SpriteTable& table) {
    const auto hasOutlines = [](const Values& values) {
        return makesSprite(values) || makesCharacter(values);
    };
    const auto mayHaveSeam = [](const Values& values) {
        return makesSprite(values) && isRound(chosenHint(values)) && !isChosen(values, "outline", "keep");
    };
    const auto makesUpBack = [=](const Values& values) {
        return !isOn(values, backFact) && (hasOutlines(values) || isChosen(values, "as", "views"));
    };
    table
        .add(&SpriteOptions::outline,
             {.name = "outline",
              .help = "Whether a dark outline shows on the sides; auto hides one that it finds",
              .choices = {"auto", "hide", "keep"},
              .showsWhen = hasOutlines})
        .add(&SpriteOptions::exactFront,
             {.name = "exact_front",
              .help = "Keeps a round shape's outline on its front, where it shows from the side as a seam",
              .showsWhen = mayHaveSeam})
        .add(&SpriteOptions::backView, {.name = "back_view",
                                        .help = "Without a picture of the back; auto mirrors the front, and "
                                                "paints over a face that it finds",
                                        .choices = {"auto", "mirror", "faceless"},
                                        .label = "Back",
                                        .showsWhen = makesUpBack});
}

void addSheetOptions(SpriteTable& table) {
    const auto takesGaps = [](const Values& values) {
        return makesSprite(values) && !values.contains("cell") && !usesAtlas(values);
    };
    const auto hasSpacing = [](const Values& values) { return cutsSheet(values) || cutsCells(values); };
    const auto hasRows = [=](const Values& values) { return hasSpacing(values) && !makesCharacter(values); };
    const auto hasFrames = [](const Values& values) {
        return isOn(values, animatedFact) || usesAtlas(values);
    };
    table
        .add(&SpriteOptions::cell,
             {.name = "cell",
              .help = "Cuts a sheet into cells of this size, such as 16x16; auto finds the grid",
              .label = "Cell size",
              .showsWhen = takesCell,
              .excludes = {"views"}})
        .add(&SpriteOptions::gaps, {.name = "gaps",
                                    .help = "Cuts a sheet along its transparent gaps",
                                    .label = "Cut at gaps",
                                    .showsWhen = takesGaps})
        .add(&SpriteOptions::ignoreAtlas, {.name = "ignore_atlas",
                                           .help = "Passes over the JSON file that lists a sheet's frames",
                                           .label = "Ignore JSON",
                                           .showsWhen = mayUseAtlas})
        .add(&SpriteOptions::margin,
             shownWhen(cutsCells, number("margin", "Before a sheet's first cell", 0, 4096, 16, "pixels")))
        .add(&SpriteOptions::spacing,
             shownWhen(hasSpacing,
                       number("spacing", "Between cells, or the narrowest gap", 0, 4096, 16, "pixels")))
        .add(&SpriteOptions::row,
             shownWhen(hasRows, oneOrAll("row", "Takes one row of a sheet, from 1; 0 takes all")))
        .add(&SpriteOptions::column,
             shownWhen(hasRows, oneOrAll("column", "Takes one column of a sheet, from 1; 0 takes all")))
        .add(&SpriteOptions::frame,
             shownWhen(hasFrames, oneOrAll("frame", "Takes one frame of a file, from 1; 0 takes all")));
}

void addAnimationOptions(SpriteTable& table) {
    const auto givesSeveral = [](const Values& values) {
        const bool frames = (isOn(values, animatedFact) || usesAtlas(values)) && !isOn(values, "frame");
        return cutsSheet(values) || (makesSprite(values) && frames && !makesParts(values));
    };
    const auto mayAnimate = [=](const Values& values) {
        const bool asked =
            isChosen(values, "into", "frames") || values.contains("clips") || !cutsSheet(values);
        return makesCharacter(values) ||
               (givesSeveral(values) && asked && !isChosen(values, "into", "layers"));
    };
    const auto isTimedHere = [=](const Values& values) {
        return mayAnimate(values) &&
               (!isOn(values, animatedFact) || values.contains("cell") || cutsSheet(values));
    };
    table
        .add(&SpriteOptions::viewsIn,
             {.name = "views_in",
              .help = "Whether each column of a character's sheet shows one side, or each "
                      "row. Without it, Tuff guesses",
              .choices = {"columns", "rows"},
              .showsWhen = makesCharacter,
              .excludes = {"views", "clips"}})
        .add(&SpriteOptions::views,
             {.name = "views",
              .help = "The side in each of those, such as front,back,left,right; left faces "
                      "left, and none is passed over. Without it, Tuff guesses",
              .showsWhen = makesCharacter,
              .inForms = false})
        .add(&SpriteOptions::into, {.name = "into",
                                    .help = "What cells and frames become; auto makes layers of a sheet",
                                    .choices = {"auto", "layers", "frames"},
                                    .choiceLabels = {{"frames", "Animation"}},
                                    .showsWhen = givesSeveral})
        .add(&SpriteOptions::clips,
             {.name = "clips",
              .help = "Names runs of frames, such as idle=1, walk=1-4, jump=row 3 once",
              .showsWhen = mayAnimate,
              .placeholder = "name=1-4"})
        .add(&SpriteOptions::duration,
             shownWhen(isTimedHere,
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
        addDepthOptions(made);
        addSheetOptions(made);
        addAnimationOptions(made);
        addColourOptions(made);
        addPixelOptions(made);
        return made;
    }();
    return table;
}

std::vector<Parameter> spriteRows(const SpriteSources& sources, const Values& values) {
    return shownParameters(spriteOptions().parameters(), withImageFacts(sources, values));
}

std::vector<std::string> optionsWithoutEffect(const SpriteSources& sources, const Values& values) {
    const Values all = withImageFacts(sources, withDefaults(spriteOptions().parameters(), values));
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

bool takesPicture(SpriteOptions::Kind kind, PictureRole role) {
    using enum SpriteOptions::Kind;
    switch (role) {
    case PictureRole::Side:
    case PictureRole::Top:
        return kind == Views;
    case PictureRole::ColourMap:
        return kind == Heightmap;
    case PictureRole::Back:
        return kind == Sprite || kind == Views;
    case PictureRole::DepthMap:
        return kind == Sprite;
    case PictureRole::Atlas:
        return kind == Sprite || kind == Tiles || kind == Character;
    default:
        return true;
    }
}

const char* kindAskedBy(PictureRole role) {
    if (takesPicture(SpriteOptions::Kind::Sprite, role)) {
        return nullptr;
    }
    return role == PictureRole::ColourMap ? "heightmap" : "views";
}

} // namespace tuff
