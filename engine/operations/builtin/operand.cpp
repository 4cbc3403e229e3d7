#include "engine/operations/builtin/operand.hpp"

#include "engine/core/text.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/edit/stroke_mask.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/rebase.hpp"

namespace tuff {

Result<Volume> shownVoxels(const OperationContext& context) {
    TUFF_TRY(target, context.target());
    return cropped(target.content.volume, context.clip);
}

Result<Operand> Operand::of(OperationContext& context) {
    TUFF_TRY(target, context.target());
    const Document& document = context.document;
    const Selection cells = editableCells(target.content, document.selection);
    TUFF_TRY(voxels, inside(target.content.volume, cells, context.progress));
    TUFF_TRY(others, outside(target.content.volume, cells, context.progress));
    TUFF_TRY(rest,
             overlay(others, document.covered.layer == target.owner ? document.covered.voxels : Volume(),
                     context.progress));
    return Operand{target, cells, voxels, rest};
}

Status Operand::replace(OperationContext& context, const Volume& changed) const {
    TUFF_TRY(volume, patched(target.content.volume, changed, cells, context.progress));
    context.document.setVolume(target.owner, volume);
    return {};
}

Status Operand::putDown(OperationContext& context, const Volume& moved, bool select) const {
    if (!context.clip.contains(moved.bounds())) {
        return fail("that would put voxels in the part that is clipped away; turn clipping off first");
    }
    const Volume kept = cropped(moved, target.content.bounds.value_or(Box::everything()));
    if (kept != moved) {
        context.warnings.push_back(fmt::format("cut off {} outside the layer's bounds",
                                               countOf(moved.solidCount() - kept.solidCount(), "voxel")));
    }
    TUFF_TRY(volume, overlay(kept, rest, context.progress));
    context.document.setVolume(target.owner, volume);
    context.extent = moved.bounds();
    if (select) {
        TUFF_TRY(selection, occupancyOf(kept, context.progress));
        TUFF_TRY(covered, inside(rest, selection, context.progress));
        context.document.selection = selection;
        context.document.covered = covered.empty() ? CoveredVoxels() : CoveredVoxels{target.owner, covered};
        context.movesSelection = true;
    }
    return {};
}

Status Operand::putDownWhole(OperationContext& context, const Volume& moved) const {
    Operand roomy = *this;
    context.document.changeLayer(target.owner, [&](Layer& layer) {
        std::optional<Box>& bounds = std::get<VolumeContent>(layer.content).bounds;
        if (bounds) {
            bounds = bounds->joined(moved.bounds());
        }
        roomy.target.content.bounds = bounds;
    });
    return roomy.putDown(context, moved, !context.document.selection.empty());
}

Status reshapeAlone(OperationContext& context, const std::function<Status()>& edit) {
    TUFF_CHECK(checkEditable(context.document, context.layer));
    const Document before = context.document;
    const Layer& layer = *before.find(context.layer);
    bool whole = before.selection.empty() && context.clip == Box::everything();
    if (!whole && context.target()) {
        TUFF_TRY(operand, Operand::of(context));
        whole = operand.rest.empty();
    }
    const bool unlinked = whole && makeIndependent(context.document, context.layer);
    const Document independent = context.document;
    TUFF_CHECK(edit());
    if (context.document.sameContent(independent)) {
        context.document.layers = before.layers;
        return {};
    }
    if (whole && keepsBase(layer)) {
        context.warnings.emplace_back(
            "the result counts as drawn by hand, so changes to its source will not show in it");
    }
    if (unlinked) {
        context.warnings.push_back(unlinkedWarning(layer));
    }
    return {};
}

} // namespace tuff
