#include "engine/animation/clip_baking.hpp"
#include "engine/animation/clips.hpp"
#include "engine/asset/asset.hpp"
#include "engine/core/text.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/pictures/sheet_json.hpp"
#include "engine/sprite/sheets/sheet_drawing.hpp"

#include <algorithm>

namespace tuff {
namespace {

struct SheetFileOptions : SheetOptions {
    std::optional<std::string> clip;
    std::optional<int> rate;
    bool frameList = true;
};

struct SheetContent {
    SheetModel model;
    /// Empty for a still model.
    std::vector<SheetClip> clips;
};

/// Each column shows that frame of every flipbook, for as long as the longest flipbook does.
Result<SheetContent> framesOfFlipbooks(const Document& document, Progress& progress) {
    SheetContent content{{{{}}}};
    const int count = longestFlipbook(document);
    for (int frame = 0; frame < count; ++frame) {
        Document shown = document;
        showFrames(shown, [&](const GroupContent& flipbook) {
            return frame % static_cast<int>(flipbook.children.size());
        });
        TUFF_TRY(flat, flatten(shown, progress));
        content.model.animations[0].push_back(flat.volume);
        content.model.box = content.model.box.joined(flat.volume.bounds());
    }
    content.model.ground = content.model.box.min.y;
    for (const Layer* flipbook : freeFlipbooksOf(document)) {
        if (content.clips.empty() && std::ssize(flipbook->children()) == count) {
            std::ranges::transform(
                flipbook->children(),
                std::back_inserter(content.clips.emplace_back(SheetClip{flipbook->name}).milliseconds),
                &Layer::frameMilliseconds);
        }
    }
    return content;
}

/// A name with commas that no clip has is a list.
Result<ClipList> clipsForSheet(const Document& document, const std::optional<std::string>& names) {
    if (!names) {
        return visibleClipsOf(document);
    }
    std::vector<std::string_view> listed = splitText(*names, ",");
    ClipList clips;
    for (const std::string_view name :
         listed.empty() || findClip(document, *names) ? std::vector<std::string_view>{*names} : listed) {
        TUFF_TRY(clip, clipNamed(document, std::string(name)));
        clips.push_back(clip);
    }
    return clips;
}

/// The model turns about the world's origin if it stands over that at rest, and otherwise about its middle.
void standOnFoot(SheetModel& model, const Box& rest) {
    const Box base = rest.empty() ? model.box : rest;
    const bool overOrigin = base.min.x <= 0 && base.max.x >= 0 && base.min.z <= 0 && base.max.z >= 0;
    const Int3 twice = overOrigin ? Int3(0) : base.min + base.max;
    Box opposite{twice - model.box.max, twice - model.box.min};
    opposite.min.y = model.box.min.y;
    opposite.max.y = model.box.max.y;
    model.box = model.box.empty() ? model.box : model.box.joined(opposite);
    model.ground = base.min.y;
}

Result<SheetContent> framesOfClips(const Document& document, const SheetFileOptions& options,
                                   Progress& progress) {
    TUFF_TRY(clips, clipsForSheet(document, options.clip));
    std::vector<std::vector<ClipSample>> samples;
    Length voxelSize = largestVoxelSize;
    for (const Shared<Clip>& clip : clips) {
        TUFF_TRY(own, sampleClip(document, *clip, {options.rate}));
        voxelSize = std::min(voxelSize, bakedVoxelSize(document, *clip, own));
        samples.push_back(std::move(own));
    }
    SheetContent content;
    for (std::size_t i = 0; i < clips.size(); ++i) {
        TUFF_TRY(frames, bakeFrames(document, *clips[i], samples[i], voxelSize, progress));
        content.clips.push_back({clips[i]->name, clips[i]->looping});
        content.model.animations.emplace_back();
        for (const BakedFrame& frame : frames) {
            content.clips.back().milliseconds.push_back(frame.milliseconds);
            content.model.animations.back().push_back(frame.volume);
            content.model.box = content.model.box.joined(frame.volume.bounds());
        }
    }
    TUFF_TRY(rest, flatten(document, placeVisibleLayers(document), progress, voxelSize));
    standOnFoot(content.model, rest.volume.bounds());
    return content;
}

struct DrawnSheet {
    Sheet sheet;
    std::vector<SheetClip> clips;
};

Result<DrawnSheet> drawDocumentSheet(const Document& document, const SheetFileOptions& options,
                                     Progress& progress) {
    const bool byClips =
        options.clip || ((options.rate || !document.clips.empty()) && !visibleClipsOf(document).empty());
    TUFF_TRY(content,
             byClips ? framesOfClips(document, options, progress) : framesOfFlipbooks(document, progress));
    Opacities opacities;
    std::ranges::transform(document.palette->entries, opacities.begin(), opacityOf, &PaletteEntry::surface);
    TUFF_TRY(sheet, drawSheet(content.model, opacities, options, progress));
    return DrawnSheet{std::move(sheet), std::move(content.clips)};
}

Status writeSheet(const WriteContext& context, const SheetFileOptions& options) {
    TUFF_TRY(drawn, drawDocumentSheet(context.document, options, context.progress));
    TUFF_TRY(png, encodePng(drawn.sheet.image));
    context.sink.main().write(png);
    if (const std::string name = context.sink.fileName(); options.frameList && !drawn.clips.empty()) {
        const std::string stem = extensionOf(name) == ".json" ? name : utf8Of(Path(name).stem());
        context.sink.sibling(stem + ".json").write(bytesOf(sheetJsonOf(drawn.sheet, drawn.clips, name)));
    }
    return {};
}

} // namespace

void addSheetFormat(FormatRegistry& registry) {
    const auto table =
        ParameterTable<SheetFileOptions>()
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
                                          .unit = "pixels"})
            .add(&SheetFileOptions::clip,
                 {.name = "clip",
                  .help = "The clips to draw, with commas between. Without it, all of them",
                  .placeholder = "All"})
            .add(&SheetFileOptions::rate,
                 {.name = "rate",
                  .help = "Frames a second. Without it, 10, or one frame a key if a clip only steps",
                  .minimum = 1,
                  .maximum = highestFrameRate,
                  .sliderMaximum = 30})
            .add(&SheetFileOptions::frameList,
                 {.name = "frame_list",
                  .help =
                      "For an animation, a JSON list of its frames beside the picture, as Aseprite writes it",
                  .label = "JSON frame list"});
    Format format =
        withWriter({"sprite-sheet", "Sprite sheet", ".png", {.onlyImage = true}}, table, writeSheet);
    format.draw = [table](const Document& document, const Values& arguments,
                          Progress& progress) -> Result<Image> {
        TUFF_TRY(options, table.bind(arguments));
        TUFF_TRY(drawn, drawDocumentSheet(document, options, progress));
        return std::move(drawn.sheet.image);
    };
    registry.add(std::move(format));
}

} // namespace tuff
