#include "engine/document/pose_baking.hpp"

#include "engine/core/text.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/marker.hpp"
#include "engine/document/pivot.hpp"
#include "engine/volume/watertight_resample.hpp"

#include <glm/geometric.hpp>

#include <set>

namespace tuff {
namespace {

/// What a layer's ancestors hand down to it.
struct BakeScope {
    /// The part of their poses that their grids could not take, in the parent's metres.
    AffineMap motion;
    AxisMap parentAxes;
    bool offGrid = false;
    /// The layer lies in a group that is baked, so its attached children are baked too.
    bool inGroup = false;
};

/// One pass over a layer and what it holds.
class PoseBaker {
public:
    PoseBaker(Document& document, BakeReport& report, Progress& progress)
        : document_(document), report_(report), progress_(progress) {
        remember(document.layers);
    }

    Status bake(Layer& layer, BakeScope scope) {
        TUFF_CHECK(progress_.status());
        if (isHelper(layer)) {
            moveInParent(layer, scope.motion);
            return {};
        }
        const AffineMap toParent = scope.motion.after(layerToParent(layer));
        const std::optional<AxisMap> exact = exactAxesOf(toParent.matrix);
        scope.offGrid = scope.offGrid || layer.pose.position != glm::round(layer.pose.position);
        if (!exact && layer.asLink()) {
            unlink(layer);
        }
        const bool hasPivot = layer.pivotPlaced() || layer.pose.turnsOrScales();
        AffineMap rest = putAtRest(layer, toParent, exact, scope.parentAxes);
        if (!exact) {
            TUFF_CHECK(absorb(layer, rest, hasPivot));
        } else if (rest != AffineMap() && (!layer.asGroup() || linked_.contains(layer.id))) {
            // Its linked copies would shift too if a group handed the rest down.
            report_.shifted += scope.offGrid ? 1 : 0;
            rest = layer.asGroup() ? AffineMap() : rest;
        }
        return bakeChildren(layer, {rest, scope.parentAxes.after(layer.transform.axes), scope.offGrid,
                                    scope.inGroup || layer.asGroup() != nullptr});
    }

    /// Gives the first remaining copy of each changed layer what that held before, and links the others to
    /// it. Returns whether there were any.
    bool handOnOldContent() {
        if (std::ranges::any_of(changed_, [&](LayerId id) { return linked_.contains(id); })) {
            relink(document_.layers);
        }
        return !heirs_.empty();
    }

private:
    void remember(const LayerList& layers) {
        for (const Shared<Layer>& layer : layers) {
            originals_.emplace(layer->id, layer);
            if (const LinkContent* link = layer->asLink()) {
                linked_.insert(link->source);
            }
            remember(layer->children());
        }
    }

    LayerId unlink(Layer& link) {
        Layer source = *originals_.at(link.asLink()->source);
        source.attached.clear();
        const Shared copy(copyOfLayer(document_, source));
        remember({copy});
        ++report_.unlinked;
        return takeContent(link, *copy);
    }

    /// Returns what the new grid lacks of `toParent`, in the layer's own metres.
    static AffineMap putAtRest(Layer& layer, const AffineMap& toParent, const std::optional<AxisMap>& exact,
                               const AxisMap& parentAxes) {
        const double size = layer.voxelSize.metres();
        const AxisMap axes = exact.value_or(layer.transform.axes);
        const Real3 fixed = exact ? Real3(0) : Real3(layer.pivot) / 2.0;
        const Real3 origin = toParent(fixed * size) / size - axes(fixed);
        // Halves round down along the world's axes, as they do in `flatten`.
        const Real3 whole = parentAxes.inverse()(glm::ceil(parentAxes(origin) - 0.5 - 1e-6));
        layer.transform = {axes, glm::clamp(whole, -1e9, 1e9)};
        layer.pose = {};
        if (exact && glm::distance(origin, whole) < 1e-6) {
            return {};
        }
        return layerToParent(layer).inverse().after(toParent);
    }

    Status absorb(Layer& layer, const AffineMap& rest, bool hasPivot) {
        const AffineMap inCells{rest.matrix, rest.offset / layer.voxelSize.metres()};
        changed_.insert(layer.id);
        if (hasPivot) {
            movePivot(layer, pivotNear(inCells(Real3(layer.pivot) / 2.0)));
        }
        if (auto* content = std::get_if<VolumeContent>(&layer.content)) {
            TUFF_CHECK(checkPosedSize(boxAroundImage(content->volume.bounds(), inCells), layer.name));
            TUFF_TRY(voxels, resampledWatertight(content->volume, inCells, progress_));
            content->volume = voxels;
            if (content->bounds) {
                const Box box = boxAroundImage(*content->bounds, inCells)
                                    .joined(voxels.bounds())
                                    .clipped(Box::everything());
                content->bounds = box.empty() ? std::nullopt : std::optional(box);
            }
            report_.resampled += voxels.empty() ? 0 : 1;
        }
        return {};
    }

    Status bakeChildren(Layer& layer, const BakeScope& scope) {
        for (Shared<Layer>& shared : layer.children()) {
            Layer child = *shared;
            if (scope.inGroup || moveInParent(child, scope.motion) == Fit::Sheared) {
                child = *shared;
                TUFF_CHECK(bake(child, scope));
            }
            shared = Shared(std::move(child));
        }
        return {};
    }

    void relink(LayerList& layers) {
        for (Shared<Layer>& shared : layers) {
            Layer layer = *shared;
            if (const LayerId source = layer.asLink() ? layer.asLink()->source : LayerId::None;
                heirs_.contains(source)) {
                layer.content = LinkContent{heirs_[source]};
            } else if (changed_.contains(source)) {
                heirs_[source] = unlink(layer);
            }
            relink(layer.children());
            shared = Shared(std::move(layer));
        }
    }

    Document& document_;
    BakeReport& report_;
    Progress& progress_;
    /// Every layer as it was before this pass.
    std::map<LayerId, Shared<Layer>> originals_;
    /// The layers that have linked copies.
    std::set<LayerId> linked_;
    /// The layers whose content has moved in their own grid.
    std::set<LayerId> changed_;
    std::map<LayerId, LayerId> heirs_;
};

} // namespace

Result<BakeReport> bakePose(Document& document, LayerId id, Progress& progress, const AffineMap& motion) {
    const Layer* parent = parentOf(document, id);
    BakeScope scope{motion, parent ? placementOf(document, parent->id).axes : AxisMap()};
    BakeReport report;
    // Content that was handed on may hold further poses, hence the loop.
    for (bool handedOn = true; handedOn; scope.motion = {}) {
        PoseBaker baker(document, report, progress);
        Layer layer = *document.find(id);
        TUFF_CHECK(baker.bake(layer, scope));
        document.changeLayer(id, [&](Layer& old) { old = layer; });
        handedOn = baker.handOnOldContent();
    }
    return report;
}

Result<Document> withoutPoses(Document document, Warnings& warnings, Progress& progress) {
    if (PosedLayers(document).empty()) {
        return document;
    }
    const Layer root{.id = document.takeLayerId(), .content = GroupContent{document.layers}};
    document.layers = {Shared(root)};
    TUFF_TRY(report, bakePose(document, root.id, progress));
    document.layers = LayerList(document.layers.front()->children());
    if (const std::size_t inexact = report.resampled + report.shifted; inexact > 0) {
        warnings.push_back(resampledPosesWarning(inexact));
    }
    if (report.unlinked > 0) {
        warnings.push_back(fmt::format("unlinked {}", countOf(report.unlinked, "linked layer")));
    }
    return document;
}

} // namespace tuff
