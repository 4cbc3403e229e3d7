#include "engine/sprite/links/sprite_layer.hpp"

#include "engine/document/flipbook.hpp"
#include "engine/document/tile.hpp"
#include "engine/sprite/links/link.hpp"
#include "engine/sprite/links/option_following.hpp"
#include "engine/sprite/links/piece_matching.hpp"
#include "engine/sprite/links/surface_edits.hpp"
#include "engine/volume/rebase.hpp"
#include "engine/volume/transform.hpp"

namespace tuff {
namespace {

/// `axis` is that of both the old and the new shape's thickness, if they have the same.
Result<EditedVolume> redrawn(const SpriteBase& old, const Volume& voxels, const Volume& next,
                             ThicknessAxis axis, Progress& progress) {
    // Where the drawing has only moved on its canvas, the edits move with it.
    if (const Int3 shift = next.bounds().min - old.volume.bounds().min;
        shift != Int3(0) && next.solidCount() == old.volume.solidCount()) {
        TUFF_TRY(base, transformed(old.volume, {.offset = shift}, progress));
        TUFF_TRY(moved, transformed(voxels, {.offset = shift}, progress));
        if (base == next) {
            return EditedVolume{base, moved};
        }
    }
    const EditedVolume edits{old.volume, voxels};
    TUFF_TRY(followed, axis == ThicknessAxis::None
                           ? edits
                           : followingSurfaces(edits, {old.shape, next, static_cast<int>(axis)}, progress));
    return rebased(followed, next, progress);
}

Status showPiece(Layer& layer, const SpritePiece& piece, ThicknessAxis axis, Progress& progress) {
    const SpriteBase base =
        SpriteBase::of(layer).value_or(SpriteBase{.milliseconds = layer.frameMilliseconds});
    Volume& volume = std::get<VolumeContent>(layer.content).volume;
    TUFF_TRY(next, redrawn(base, volume, piece.volume, axis, progress));
    if (layer.locked && (next.voxels != volume || piece.home != base.home)) {
        return fail("\"{}\" is locked", layer.name);
    }
    volume = next.voxels;
    layer.transform.offset += layer.transform.axes(piece.home - base.home);
    layer.pivot -= tileBoxOf(layer) ? Int3(0) : 2 * (piece.home - base.home);
    if (layer.frameMilliseconds == base.milliseconds) {
        layer.frameMilliseconds = piece.milliseconds;
    }
    if (!piece.tile.empty()) {
        markAsTile(layer, piece.tile);
    } else if (!piece.volume.empty()) {
        layer.attachments.erase(tileAttachment);
    }
    SpriteBase{piece.key, next.base, piece.home, piece.milliseconds, piece.volume}.attachTo(layer);
    return {};
}

/// Moves a layer's own piece, if it has one, into a new layer inside it.
void turnIntoGroup(Document& document, Layer& layer, const std::string& pieceName) {
    GroupContent group;
    if (const std::optional<SpriteBase> base = SpriteBase::of(layer)) {
        Layer piece{.id = document.takeLayerId(),
                    .name = pieceName,
                    .content = layer.content,
                    .voxelSize = layer.voxelSize,
                    .transform = {.offset = base->home},
                    .pivot = layer.pivot,
                    .frameMilliseconds = layer.frameMilliseconds,
                    .attached = std::exchange(layer.attached, {})};
        base->attachTo(piece);
        group.children.emplace_back(std::move(piece));
        layer.transform.offset -= layer.transform.axes(base->home);
        layer.pivot = layer.pose.turnsOrScales() ? layer.pivot + 2 * base->home : Int3(0);
        detachSprite(layer);
    } else {
        group.children = std::exchange(layer.attached, {});
    }
    layer.content = std::move(group);
}

/// A piece that is gone goes too, unless the user drew on it or gave it children.
Status updatePieces(LayerList& layers, const SpriteModel& model, ThicknessAxis axis, Progress& progress) {
    LayerList kept;
    for (const Shared<Layer>& old : layers) {
        Layer layer = *old;
        const bool own = !SpriteLink::of(layer);
        TUFF_CHECK(own ? updatePieces(layer.children(), model, axis, progress) : Status());
        if (auto* group = std::get_if<GroupContent>(&layer.content)) {
            keepFrameInRange(*group);
        } else if (const std::optional<SpriteBase> base = own ? SpriteBase::of(layer) : std::nullopt) {
            const auto found = std::ranges::find(model.pieces, base->key, &SpritePiece::key);
            const bool gone = found == model.pieces.end();
            TUFF_CHECK(showPiece(
                layer, gone ? SpritePiece{base->key, "", {}, base->home, base->milliseconds} : *found, axis,
                progress));
            if (gone && layer.asVolume()->volume.empty() && layer.attached.empty()) {
                continue;
            }
        }
        kept.emplace_back(std::move(layer));
    }
    layers = std::move(kept);
    return {};
}

/// Before the first piece with a later key.
LayerList::iterator placeFor(LayerList& layers, int key) {
    return std::ranges::find_if(layers, [key](const Shared<Layer>& layer) {
        const std::optional<SpriteBase> base = SpriteBase::of(*layer);
        return base && base->key > key;
    });
}

} // namespace

Status showSpriteModel(Document& document, Layer& layer, const SpriteModel& model,
                       const SpriteOptions& options, Progress& progress) {
    const SpriteLink link = SpriteLink::of(layer).value_or(SpriteLink());
    const Result<SpriteOptions> old = spriteOptions().bind(link.options);
    const ThicknessAxis axis =
        old && thicknessAxisOf(*old) == model.thicknessAxis ? model.thicknessAxis : ThicknessAxis::None;
    if (layer.asVolume() && model.pieces.size() == 1 && !model.flipbook) {
        return showPiece(layer, model.pieces.front(), axis, progress);
    }
    if (layer.locked || layer.asLink()) {
        return fail("\"{}\" is {}", layer.name, layer.locked ? "locked" : "a linked copy");
    }
    if (layer.asVolume()) {
        turnIntoGroup(document, layer, model.pieces.front().name);
    }
    auto& group = std::get<GroupContent>(layer.content);
    TUFF_TRY(taken, followDrawings(group, link, model, old && takeSameCells(*old, options), progress));
    TUFF_CHECK(updatePieces(group.children, model, axis, progress));

    forEachLayer(group.children, [&](const Layer& child) {
        if (const std::optional<SpriteBase> base = SpriteBase::of(child)) {
            taken.push_back(base->key);
        }
    });
    for (const SpritePiece& piece : model.pieces) {
        if (std::ranges::count(taken, piece.key) == 0) {
            Layer child{.id = document.takeLayerId(), .name = piece.name, .voxelSize = layer.voxelSize};
            TUFF_CHECK(showPiece(child, piece, axis, progress));
            group.children.emplace(taken.empty() ? group.children.end() : placeFor(group.children, piece.key),
                                   std::move(child));
        }
    }
    group.flipbook = model.flipbook;
    keepFrameInRange(group);
    return {};
}

} // namespace tuff
