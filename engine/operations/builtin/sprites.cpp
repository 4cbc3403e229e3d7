#include "engine/document/flatten.hpp"
#include "engine/operations/builtin/builtin.hpp"
#include "engine/sprite/hints/hint_rules.hpp"
#include "engine/sprite/links/link.hpp"
#include "engine/sprite/links/sprite_layer.hpp"
#include "engine/sprite/links/tag_clips.hpp"

namespace tuff {
namespace {

/// Fills a layer from the input's pictures, and links it to their files unless the main one was pasted.
Status showPictures(OperationContext& context, Layer& layer, Values arguments,
                    std::span<const double> known) {
    const SpriteSources& sources = context.input.pictures;
    const Path& path = sources.at(PictureRole::Main)->path;
    TUFF_TRY(options, spriteOptions().bind(arguments));
    // The link keeps the shape itself, so that a change of rules or of machine leaves the layer as it is.
    if (options.hint == Hint::Auto) {
        options.hint = chooseHint({}, path).hint;
        arguments["hint"] = std::string(nameOf(options.hint));
    }
    TUFF_TRY(model,
             makeSpriteModel(sources, options, context.document.palette->defaultMaterial, context.progress));
    TUFF_CHECK(showSpriteModel(context.document, layer, model, known, context.progress));
    context.warnings = model.warnings;

    SpriteLink link{.options = std::move(arguments), .fingerprint = fingerprintOf(sources)};
    for (const auto& [role, file] : sources) {
        link.files[role] = file->path;
    }
    for (const SpritePiece& piece : model.pieces) {
        link.pieces.push_back(piece.key);
    }
    path.empty() ? detachSprite(layer) : link.attachTo(layer);
    return {};
}

/// Gives a layer that has been filled, and is in the document, the clips of its picture's tags.
Status showTags(OperationContext& context, const Layer& before, const Values& arguments) {
    TUFF_TRY(options, spriteOptions().bind(arguments));
    const Picture& picture = context.input.pictures.at(PictureRole::Main)->picture;
    const auto chunk = picture.notes.find(frameTagsNote);
    const bool tagged = chunk != picture.notes.end() && context.document.find(before.id)->isFlipbook() &&
                        !options.cell && !options.gaps;
    followTags(
        context.document, before,
        readFrameTags(tagged ? bytesOf(chunk->second) : ByteView(), static_cast<int>(picture.frames.size())),
        context.warnings);
    return {};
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
    TUFF_CHECK(showPictures(context, layer, arguments, {}));
    standBeside(document, layer);
    dropStarterLayer(document);
    context.label = path.empty() ? "Paste sprite" : "Import " + cleanText(utf8Of(path.filename()));
    context.layer = layer.asGroup() ? layer.asGroup()->children.front()->id : layer.id;
    document.selection = {};
    insertAbove(document, LayerId::None, layer);
    return showTags(context, layer, arguments);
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
    const Layer before = *context.document.find(id);
    Layer layer = before;
    const SpriteLink link = SpriteLink::of(layer).value_or(SpriteLink());
    TUFF_CHECK(showPictures(context, layer, arguments, link.pieces));
    context.document.changeLayer(id, [&](Layer& old) { old = layer; });
    context.label = (arguments == link.options ? "Update " : "Sprite options of ") + layer.name;
    return showTags(context, before, arguments);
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
