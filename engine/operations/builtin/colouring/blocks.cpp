#include "engine/edit/block_matching.hpp"
#include "engine/operations/builtin/group_edit.hpp"
#include "engine/operations/builtin/operand.hpp"
#include "engine/volume/combine.hpp"

namespace tuff {
namespace {

struct BuildParameters : BlockMatching {
    bool replace = false;
};

/// Each layer must bear its own sand, as another may be hidden or moved.
Status matchGroup(OperationContext& context, const BuildParameters& given) {
    Document matched = context.document;
    const Placement group = placementOf(context.document, context.layer);
    TUFF_CHECK(editGroup(context, [&](std::vector<GroupPart>& parts) -> Status {
        for (GroupPart& part : parts) {
            const bool askew = part.posed || group.residual;
            const MatchingJob job{part.volume, part.volume,
                                  askew ? std::nullopt : std::optional(group.axes.after(part.axes)),
                                  given.replace};
            TUFF_TRY(blocks, part.shown ? matchBlocks(matched, job, given, context.warnings, context.progress)
                                        : part.volume);
            part.volume = blocks;
        }
        return {};
    }));
    context.document.palette = matched.palette;
    return {};
}

Status matchLayer(OperationContext& context, const BuildParameters& given) {
    TUFF_TRY(operand, Operand::of(context));
    const Placement grid = placementOf(context.document, context.layer);
    const MatchingJob job{operand.voxels, operand.target.content.volume,
                          grid.residual ? std::nullopt : std::optional(grid.axes), given.replace};
    TUFF_TRY(blocks, matchBlocks(context.document, job, given, context.warnings, context.progress));
    if (!given.replace && !blocks.empty() && blocks == operand.voxels) {
        context.warnings.emplace_back(
            "the voxels are blocks already, and stay unless you choose to replace them");
    }
    return operand.replace(context, blocks);
}

Status runToBlocks(OperationContext& context, const BuildParameters& given) {
    return targetsGroup(context) ? matchGroup(context, given) : matchLayer(context, given);
}

} // namespace

void addBlockOperations(OperationRegistry& registry) {
    ParameterTable<BuildParameters> table;
    registry.add(defineOperation(
        {"to-blocks", "Convert to Minecraft blocks",
         "Makes each voxel the block that is nearest in colour. Sand goes only where it would not fall.",
         Target::Voxels, true},
        withBlockMatching(table).add(&BuildParameters::replace,
                                     {.name = "replace",
                                      .help = "Also convert the voxels that are blocks already",
                                      .label = "Replace blocks"}),
        runToBlocks));
}

} // namespace tuff
