#include "engine/operations/builtin/reshaping.hpp"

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
    return operand.putDownWhole(context, changed);
}

} // namespace

Status reshapeParts(OperationContext& context, const PartsChange& change) {
    return reshapeAlone(context, [&] {
        return targetsGroup(context) ? reshapePartsOfGroup(context, change)
                                     : reshapePartOfLayer(context, change);
    });
}

} // namespace tuff
