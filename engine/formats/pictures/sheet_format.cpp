#include "engine/asset/asset.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/formats/builtin_formats.hpp"
#include "engine/sprite/sheet_drawing.hpp"

namespace tuff {
namespace {

Status writeSheet(const WriteContext& context, const SheetOptions& options) {
    std::vector<Volume> frames;
    for (int frame = 0, count = longestFlipbook(context.document); frame < count; ++frame) {
        Document document = context.document;
        showFrames(document, [&](const GroupContent& flipbook) {
            return frame % static_cast<int>(flipbook.children.size());
        });
        TUFF_TRY(flat, flatten(document, context.progress));
        frames.push_back(flat.volume);
    }
    Opacities opacities;
    std::ranges::transform(context.document.palette->entries, opacities.begin(), opacityOf,
                           &PaletteEntry::surface);
    TUFF_TRY(sheet, drawSheet(frames, opacities, options, context.progress));
    TUFF_TRY(png, encodePng(sheet));
    context.sink.main().write(png);
    return {};
}

} // namespace

void addSheetFormat(FormatRegistry& registry) {
    registry.add(withWriter(
        {"sprite-sheet", "Sprite sheet", ".png", {.onlyImage = true}},
        ParameterTable<SheetOptions>()
            .add(&SheetOptions::directions, {.name = "directions",
                                             .help = "How many views, from the front on towards +X",
                                             .minimum = 1,
                                             .maximum = 360,
                                             .sliderMaximum = 16})
            .add(&SheetOptions::pitch, {.name = "pitch",
                                        .help = "0 is level and 90 looks straight down",
                                        .minimum = -90,
                                        .maximum = 90,
                                        .sliderMinimum = 0,
                                        .unit = "degrees"})
            .add(&SheetOptions::zoom, {.name = "zoom",
                                       .help = "Pixels for one voxel",
                                       .minimum = 1,
                                       .maximum = 64,
                                       .sliderMaximum = 8})
            .add(&SheetOptions::shading, {.name = "shading",
                                          .help = "How dark a face can get; 0 gives exact colours",
                                          .minimum = 0,
                                          .maximum = 1})
            .add(&SheetOptions::padding, {.name = "padding",
                                          .help = "Around each picture",
                                          .minimum = 0,
                                          .maximum = 256,
                                          .sliderMaximum = 8,
                                          .unit = "pixels"}),
        writeSheet));
}

} // namespace tuff
