#include "engine/document/flatten.hpp"
#include "engine/operations/builtin/builtin.hpp"
#include "engine/sprite/links/link.hpp"
#include "engine/sprite/links/option_following.hpp"
#include "engine/sprite/links/sprite_layer.hpp"
#include "engine/sprite/links/tag_clips.hpp"
#include "engine/sprite/proposals.hpp"

namespace tuff {
namespace {

/// Fills a layer from the input's pictures, and links it to their files.
Result<SpriteModel> showPictures(OperationContext& context, Layer& layer, const Values& arguments) {
    TUFF_TRY(sprite, settleSprite(context.input.pictures, arguments, {}));
    TUFF_CHECK(followPicture(sprite, SpriteLink::of(layer).value_or(SpriteLink()), context.warnings,
                             context.progress));
    TUFF_TRY(model, makeSpriteModel(sprite.sources, sprite.options, context.document.palette->defaultMaterial,
                                    context.progress));
    TUFF_CHECK(showSpriteModel(context.document, layer, model, sprite.options, context.progress));
    addNewLines(context.warnings, model.warnings);
    context.notes = model.notes;

    // The link keeps what was chosen and guessed, so that other rules or another machine leave the layer as
    // it is.
    SpriteLink link{.options = std::move(sprite.values),
                    .fingerprint = fingerprintOf(sprite.sources),
                    .frames = model.frames};
    link.options.insert(model.guessed.begin(), model.guessed.end());
    for (const auto& [role, file] : sprite.sources) {
        link.files[role] = file->path;
    }
    for (const SpritePiece& piece : model.pieces) {
        link.pieces.push_back(piece.key);
    }
    link.attachTo(layer);
    return std::move(model);
}

/// Moves a new layer along X until it is clear of the model.
void standBeside(const Document& document, Layer& layer) {
    constexpr int gap = 2;
    const auto boxOf = [&](const LayerList& layers) {
        const Document whole{
            {Shared(Layer{LayerId{UINT32_MAX}, "", GroupContent{layers}, true, false, layer.voxelSize})}};
        return boundsOf(whole, LayerId{UINT32_MAX});
    };
    const Box taken = boxOf(document.layers);
    if (const Box own = boxOf({Shared(layer)}); own.overlaps(taken)) {
        layer.transform.offset.x += taken.max.x + gap - own.min.x;
    }
}

Status runSpriteImport(OperationContext& context, const Values& arguments) {
    Document& document = context.document;
    const Path& path = context.input.pictures.at(PictureRole::Main)->path;
    Layer layer{.id = document.takeLayerId(),
                .name = path.empty() ? unusedLayerName(document, "Sprite") : cleanText(utf8Of(path.stem())),
                .voxelSize = placementOf(document, context.layer).voxelSize};
    TUFF_TRY(model, showPictures(context, layer, arguments));
    standBeside(document, layer);
    dropStarterLayer(document);
    context.label = path.empty() ? "Paste sprite" : "Import " + cleanText(utf8Of(path.filename()));
    context.layer = layer.asGroup() ? layer.asGroup()->children.front()->id : layer.id;
    document.selection = {};
    insertAbove(document, LayerId::None, layer);
    followTags(document, layer, model, context.warnings);
    if (path.empty()) {
        document.changeLayer(layer.id, detachSprite);
    }
    return {};
}

Result<LayerId> linkedLayerOf(const OperationContext& context) {
    const LayerId id = linkedLayerAround(context.document, context.layer);
    if (id == LayerId::None) {
        return fail("\"{}\" is not linked to a picture", context.document.find(context.layer)->name);
    }
    return id;
}

Status runRebuild(OperationContext& context, const Values& arguments) {
    TUFF_TRY(id, linkedLayerOf(context));
    Document earlier = context.document;
    const Layer before = *context.document.find(id);
    Layer layer = before;
    const SpriteLink link = SpriteLink::of(layer).value_or(SpriteLink());
    TUFF_TRY(model, showPictures(context, layer, arguments));
    context.document.changeLayer(id, [&](Layer& old) { old = layer; });
    context.label = (arguments == link.options ? "Update " : "Sprite options of ") + layer.name;
    // A tag's clip may keep the very same keys while its frames change places, so it must not follow those.
    const std::vector<std::string> followed = followTags(context.document, before, model, context.warnings);
    std::erase_if(earlier.clips,
                  [&](const Shared<Clip>& clip) { return std::ranges::count(followed, clip->name) > 0; });
    settleClips(earlier, context.document);
    context.settlesClips = true;
    return {};
}

Status runUnlink(OperationContext& context, const NoParameters&) {
    TUFF_TRY(id, linkedLayerOf(context));
    context.document.changeLayer(id, detachSprite);
    return {};
}

} // namespace

void addSpriteOperations(OperationRegistry& registry) {
    registry.add({"import-sprite", "Import sprite",
                  "Adds a layer that is made from a picture, and linked to it.", Target::Document, false,
                  OperationInput::Kind::Pictures, spriteOptions().parameters(), runSpriteImport});
    registry.add(coveringChildren(
        {"rebuild-sprite", "Rebuild sprite",
         "Makes a linked layer again from its pictures, and keeps what was drawn on it.", Target::Layer,
         false, OperationInput::Kind::LinkedPictures, spriteOptions().parameters(), runRebuild}));
    registry.add(
        defineOperation(coveringChildren({"unlink-sprite", "Unlink sprite",
                                          "Makes a layer stop following its picture.", Target::Layer}),
                        ParameterTable<NoParameters>(), runUnlink));
}

} // namespace tuff
