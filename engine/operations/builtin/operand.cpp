#include "engine/operations/builtin/operand.hpp"

#include "engine/core/text.hpp"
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

} // namespace tuff
