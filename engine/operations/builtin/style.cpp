#include "engine/operations/builtin/style.hpp"

#include "engine/blocks/turning.hpp"
#include "engine/document/block_voxels.hpp"

namespace tuff {

Result<StrokeStyle> InkParameters::style(OperationContext& context, PaintMode mode) const {
    const Shared<Palette> palette = context.document.palette;
    const auto id = static_cast<MaterialId>(material.value_or(palette->defaultMaterial));
    StrokeStyle made{.mode = mode,
                     .voxel = Voxel(id, colour.value_or(palette->entries[id].colour)),
                     .symmetry = symmetry(context),
                     .opacity = opacity,
                     .jitter = jitter,
                     .materialOnly = materialOnly && mode == PaintMode::Paint};
    if (!block.empty() && !made.materialOnly && (mode == PaintMode::Add || mode == PaintMode::Paint)) {
        TUFF_TRY(state, chosenBlock(block));
        BlockVoxels voxels(context.document, context.warnings);
        made.voxel = voxels.voxelOf({turnedState(state, context.toWorld().inverse()).text()});
        TUFF_CHECK(voxels.finish());
        // Any other shade would be no block.
        made.opacity = 1;
        made.jitter = 0;
    }
    made.blocks = context.document.palette->blocks;
    return made;
}

} // namespace tuff
