#include "engine/sprite/options.hpp"

#include "engine/sprite/slices.hpp"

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

} // namespace

const ParameterTable<SpriteOptions>& spriteOptions() {
    using Options = SpriteOptions;
    static const auto table =
        ParameterTable<Options>()
            .add(&Options::as,
                 {.name = "as",
                  .help = "What the picture is. A side view, a colour map or a stored slice size says so too",
                  .choices = {"sprite", "views", "slices", "heightmap"}})
            .add(&Options::hint, {.name = "hint",
                                  .help = "The shape; auto goes by the file's name",
                                  .choices = {hintNames.begin(), hintNames.end()}})
            .add(&Options::depth,
                 number("depth", "Of flat, balloon and the walls, and of each half of mirror; 0 means 1", 0,
                        4096, 64, "voxels"))
            .add(&Options::seed, number("seed", "Chooses a blob's lumps", 0, 1'000'000'000, 20))
            .add(&Options::outline,
                 {.name = "outline",
                  .help = "Whether a dark outline shows on the sides; auto hides one that it finds",
                  .choices = {"auto", "hide", "keep"}})
            .add(&Options::sideFaces, {.name = "side_faces",
                                       .help = "Where the model's front is in the side view",
                                       .choices = {"left", "right"}})
            .add(&Options::height,
                 number("height", "Of a heightmap's white; black is 1", 1, 65'536, 256, "voxels"))
            .add(&Options::cell,
                 {.name = "cell", .help = "Cuts a sheet into cells of this size, such as 16x16"})
            .add(&Options::gaps, {.name = "gaps", .help = "Cuts a sheet along its transparent gaps"})
            .add(&Options::margin, number("margin", "Before a sheet's first cell", 0, 4096, 16, "pixels"))
            .add(&Options::spacing,
                 number("spacing", "Between cells, or the narrowest gap", 0, 4096, 16, "pixels"))
            .add(&Options::row, oneOrAll("row", "Takes one row of a sheet, from 1; 0 takes all"))
            .add(&Options::column, oneOrAll("column", "Takes one column of a sheet, from 1; 0 takes all"))
            .add(&Options::frame, oneOrAll("frame", "Takes one frame of a file, from 1; 0 takes all"))
            .add(&Options::into, {.name = "into",
                                  .help = "What cells and frames become; auto makes layers of a sheet",
                                  .choices = {"auto", "layers", "frames"}})
            .add(&Options::duration,
                 number("duration", "Of each frame that is cut from a sheet", 1, 600'000, 500, "ms"))
            .add(&Options::removeBackground,
                 {.name = "remove_background", .help = "Leaves out the colour of the picture's corners"})
            .add(&Options::background, {.name = "background", .help = "Leaves out this colour"})
            .add(&Options::tolerance,
                 number("tolerance", "How far each channel may be from the background's", 0, 255, 128))
            .add(&Options::keepEnclosed,
                 {.name = "keep_enclosed", .help = "Leaves out only the background that reaches the edge"})
            .add(&Options::alphaThreshold,
                 number("alpha_threshold", "A pixel is solid if its alpha is above this", 0, 254, 254))
            .add(&Options::trueSize,
                 {.name = "true_size", .help = "Undoes the enlargement of pixel art by a whole factor"})
            .add(&Options::shrink, number("shrink", "Takes one pixel in this many", 1, 4096, 16));
    return table;
}

bool hasEffect(std::string_view option, const SpriteOptions& options, const PictureFile& file) {
    using Kind = SpriteOptions::Kind;
    const bool sprite = options.as == Kind::Sprite;
    const bool cuts = sprite || options.as == Kind::Slices;
    const bool sheet = sprite && (options.cell || options.gaps);
    const bool animated = file.picture.frames.size() > 1;
    const bool keyed = options.removeBackground || options.background;
    const std::map<std::string_view, bool> conditions{
        {"hint", sprite},
        {"depth", sprite && takesDepth(options.hint)},
        {"seed", sprite && options.hint == Hint::Blob},
        {"outline", sprite},
        {"side_faces", options.as == Kind::Views},
        {"height", options.as == Kind::Heightmap},
        {"cell", cuts && !(sprite && options.gaps)},
        {"gaps", sprite && !options.cell},
        {"margin", cuts && options.cell},
        {"spacing", sheet || (cuts && options.cell)},
        {"row", sheet || (cuts && options.cell)},
        {"column", sheet || (cuts && options.cell)},
        {"frame", animated},
        {"into", sheet || (sprite && animated && options.frame == 0)},
        {"duration", sheet && options.into == SpriteOptions::Into::Frames},
        {"remove_background", cornerColour(file.picture).has_value()},
        {"tolerance", keyed},
        {"keep_enclosed", keyed},
        {"alpha_threshold", !file.likelyBackground},
        {"true_size", file.enlargement > 1}};
    return !conditions.contains(option) || conditions.at(option);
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
