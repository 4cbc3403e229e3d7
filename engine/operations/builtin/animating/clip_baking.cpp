#include "engine/animation/clip_baking.hpp"

#include "engine/core/text.hpp"
#include "engine/document/reference.hpp"
#include "engine/operations/builtin/animating/clip_parameters.hpp"

#include <algorithm>

namespace tuff {
namespace {

struct BakeClipParameters : InClip {
    std::optional<int> rate;
};

/// A group hides them whatever their own flags and keys say, and so changes none of those.
void hideBakedLayers(Document& document) {
    LayerList baked = document.layers;
    std::erase_if(baked, [](const Shared<Layer>& layer) { return Reference::of(*layer).has_value(); });
    std::erase_if(document.layers, [](const Shared<Layer>& layer) { return !Reference::of(*layer); });
    document.layers.emplace_back(Layer{.id = document.takeLayerId(),
                                       .name = freeLayerName(document, "Before baking"),
                                       .content = GroupContent{baked},
                                       .visible = false,
                                       .voxelSize = baked.front()->voxelSize});
}

Status runBakeClip(OperationContext& context, const BakeClipParameters& given) {
    Document& document = context.document;
    TUFF_TRY(clip, clipNamed(document, given.clip));
    if (movesOnlyHiddenLayers(document, *clip)) {
        return fail("\"{}\" moves only hidden layers; show them first", clip->name);
    }
    TUFF_TRY(flipbook, bakeToFlipbook(document, *clip, {given.rate}, context.progress));
    const Layer& first = *flipbook.children().front();
    if (flipbook.children().size() == 1 && first.asVolume()->volume.empty()) {
        return fail("\"{}\" shows no voxels", clip->name);
    }
    context.layer = first.id;
    context.label = "Bake " + clip->name;
    context.notes.push_back(fmt::format("baked \"{}\" into {}, and hid the layers that it was made from",
                                        clip->name, countOf(flipbook.children().size(), "frame")));
    hideBakedLayers(document);
    flipbook.name = freeLayerName(document, flipbook.name);
    document.selection = {};
    insertAbove(document, LayerId::None, std::move(flipbook));
    return {};
}

} // namespace

void addClipBakingOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        {"bake-clip", "Bake clip to flipbook",
         "Adds a flipbook of plain voxels that plays as a clip does. The other layers go into a hidden "
         "group, and keep their clips.",
         Target::Document},
        ParameterTable<BakeClipParameters>()
            .add(&InClip::clip, clipParameter())
            .add(&BakeClipParameters::rate,
                 {.name = "rate",
                  .help = "Frames a second. Without it, 10, or one frame a key if the clip only steps",
                  .minimum = 1,
                  .maximum = highestFrameRate,
                  .sliderMaximum = 30}),
        runBakeClip));
}

} // namespace tuff
