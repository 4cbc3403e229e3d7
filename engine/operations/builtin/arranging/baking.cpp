#include "engine/core/text.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/marker.hpp"
#include "engine/document/pivot.hpp"
#include "engine/document/pose_baking.hpp"
#include "engine/generate/play/start_point.hpp"
#include "engine/operations/builtin/builtin.hpp"

namespace tuff {
namespace {

/// Keeps a start point in its place when its layer gets a new grid.
void keepStartInPlace(const Document& before, Document& baked) {
    forEachLayer(before.layers, [&](const Layer& layer) {
        const std::optional<StartPoint> start = StartPoint::of(layer);
        if (!start) {
            return;
        }
        const AffineMap motion = placementOf(baked, layer.id)
                                     .toWorldMap()
                                     .inverse()
                                     .after(placementOf(before, layer.id).toWorldMap());
        if (!exactAxesOf(motion.matrix)) {
            start->moved(motion).placeIn(baked, layer.id);
        }
    });
}

/// A locked layer that had nothing to bake is no obstacle.
Status checkLockedUnchanged(const Layer& layer, const Document& baked) {
    if (layer.locked) {
        return layer == *baked.find(layer.id) ? Status() : checkUnlocked(layer);
    }
    for (const Shared<Layer>& child : layer.children()) {
        TUFF_CHECK(checkLockedUnchanged(*child, baked));
    }
    return {};
}

Status runBakePose(OperationContext& context, const NoParameters&) {
    Document& document = context.document;
    const Document before = document;
    const Layer& layer = *before.find(context.layer);
    if (isHelper(layer)) {
        return fail("\"{}\" is {}, which has no voxels to bake", layer.name, helperKindOf(layer));
    }
    TUFF_CHECK(checkEditable(before, layer.id));
    TUFF_TRY(report, bakePose(document, layer.id, context.progress));
    TUFF_CHECK(checkLockedUnchanged(layer, document));
    keepStartInPlace(before, document);
    resampleTracks(before, document, context.layer, glm::dmat3(1));
    if (report.resampled > 0) {
        // Its cells were those of the old grid.
        document.selection = {};
    }
    if (report.resampled > 0 && keepsBase(layer)) {
        context.warnings.emplace_back(
            "the result counts as drawn by hand, so changes to its source will not show in it");
    }
    if (report.unlinked > 0) {
        context.warnings.push_back(layer.asGroup()
                                       ? fmt::format("unlinked {}", countOf(report.unlinked, "linked layer"))
                                       : unlinkedWarning(layer));
    }
    if (report.shifted > 0) {
        context.notes.push_back(
            fmt::format("moved {} to the nearest whole voxel", countOf(report.shifted, "layer")));
    }
    return {};
}

} // namespace

void addBakingOperations(OperationRegistry& registry) {
    registry.add(defineOperation({"bake", "Bake pose",
                                  "Puts the pose of a layer, or all poses in a group, into the voxels, "
                                  "without holes. Quarter turns are "
                                  "exact; other angles and scales resample.",
                                  Target::Layer, true},
                                 ParameterTable<NoParameters>(), runBakePose));
}

} // namespace tuff
