#include "engine/operations/builtin/reshaping.hpp"

#include "engine/document/layer_arranging.hpp"
#include "engine/edit/reshape.hpp"
#include "engine/operations/builtin/group_edit.hpp"
#include "engine/operations/builtin/operand.hpp"

namespace tuff {
namespace {

Status changeShownParts(std::vector<ReshapedPart>& parts, const PartsChange& change) {
    Real3 low(HUGE_VAL);
    Real3 high(-HUGE_VAL);
    for (const ReshapedPart& part : parts) {
        const Box own = part.volume.bounds();
        for (int corner = 0; corner < 8 && part.shown && !own.empty(); ++corner) {
            const Real3 point = part.toUpright(own.min + childCorner(corner) * own.size());
            low = glm::min(low, glm::floor(point + 1e-6));
            high = glm::max(high, glm::ceil(point - 1e-6));
        }
    }
    if (low.x >= high.x) {
        return {};
    }
    TUFF_CHECK(checkInRange(low, high));
    return change(parts, {low, high});
}

Status reshapePartsOfGroup(OperationContext& context, const PartsChange& change) {
    const AffineMap upright = asAffine(context.toWorld());
    return editGroup(context, [&](std::vector<GroupPart>& inGroup) -> Status {
        std::vector<ReshapedPart> parts(inGroup.size());
        std::ranges::transform(inGroup, parts.begin(), [&](const GroupPart& part) {
            return ReshapedPart{part.volume, upright.after(part.toGroup), part.shown};
        });
        TUFF_CHECK(changeShownParts(parts, change));
        for (std::size_t i = 0; i < parts.size(); ++i) {
            inGroup[i].volume = parts[i].volume;
        }
        return {};
    });
}

Status reshapePartOfLayer(OperationContext& context, const PartsChange& change) {
    TUFF_TRY(operand, Operand::of(context));
    std::vector<ReshapedPart> parts{{operand.voxels, asAffine(context.toWorld())}};
    TUFF_CHECK(changeShownParts(parts, change));
    const Volume& changed = parts.front().volume;
    if (changed == operand.voxels) {
        return {};
    }
    // The layer's bounds grow with the voxels, so that none is cut off.
    context.document.changeLayer(operand.target.owner, [&](Layer& layer) {
        std::optional<Box>& bounds = std::get<VolumeContent>(layer.content).bounds;
        if (bounds) {
            bounds = bounds->joined(changed.bounds());
        }
        operand.target.content.bounds = bounds;
    });
    return operand.putDown(context, changed, !context.document.selection.empty());
}

} // namespace

Status reshapeParts(OperationContext& context, const PartsChange& change) {
    TUFF_CHECK(checkEditable(context.document, context.layer));
    const Document before = context.document;
    const Layer& layer = *before.find(context.layer);
    bool whole = true;
    if (context.target()) {
        TUFF_TRY(operand, Operand::of(context));
        whole = operand.rest.empty();
    }
    const bool unlinked = whole && makeIndependent(context.document, context.layer);
    const Document independent = context.document;
    TUFF_CHECK(targetsGroup(context) ? reshapePartsOfGroup(context, change)
                                     : reshapePartOfLayer(context, change));
    if (context.document.sameContent(independent)) {
        context.document = before;
        return {};
    }
    if (unlinked) {
        context.warnings.push_back(unlinkedWarning(layer));
    }
    if (whole && keepsBase(layer)) {
        context.warnings.emplace_back(
            "the result counts as drawn by hand, so changes to its source will not show in it");
    }
    return {};
}

} // namespace tuff
