#include "engine/operations/layer_repetition.hpp"

#include "engine/core/text.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/placement.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace tuff {
namespace {

/// The call's layers without repeats, and without those that a named group stands for.
Result<std::vector<LayerId>> distinctLayersOf(const Operation& operation, const OperationCall& call,
                                              const Document& document) {
    const std::set<LayerId> named(call.layers.begin(), call.layers.end());
    const auto covers = [&](const Layer* layer) {
        return named.contains(layer->id) &&
               (operation.coversChildren || (operation.wholeModel && layer->asGroup()));
    };
    std::set<LayerId> seen;
    std::vector<LayerId> layers;
    for (const LayerId id : call.layers) {
        const std::vector<const Layer*> path = document.pathTo(id);
        if (path.empty()) {
            return fail("there is no layer to work on");
        }
        const bool covered = std::any_of(path.begin(), path.end() - 1, covers);
        if (seen.insert(id).second && !covered) {
            layers.push_back(id);
        }
    }
    return layers;
}

/// Whether an earlier run has removed a layer, or changed the voxels that it shows.
bool isDealtWith(const Document& before, const Document& now, LayerId id) {
    const Layer* layer = now.find(id);
    if (!layer) {
        return true;
    }
    const VolumeContent* old = ownerOf(before, *before.find(id))->asVolume();
    const VolumeContent* shown = ownerOf(now, *layer)->asVolume();
    return old && shown && old->volume != shown->volume;
}

/// Takes back what a run on a group did to voxels that an earlier run had changed through a linked copy.
void undoSecondChanges(const Document& before, const Document& earlier, Document& result) {
    const std::map<LayerId, const Layer*> original = before.index();
    forEachLayer(earlier.layers, [&](const Layer& layer) {
        const auto old = original.find(layer.id);
        const bool changed = layer.asVolume() && old != original.end() && old->second->asVolume() &&
                             old->second->content != layer.content;
        if (const Layer* now = changed ? result.find(layer.id) : nullptr;
            now && now->content != layer.content) {
            result.changeLayer(layer.id, [&](Layer& again) { again.content = layer.content; });
        }
    });
}

/// The same part of the world in another grid, or the box around it in a turned one. A side that lies at the
/// coordinate limit stays unbounded.
Box clipInGrid(const Box& clip, const Placement& from, const Placement& to) {
    if (from == to || clip.empty()) {
        return clip;
    }
    const auto unbounded = [](int side) { return side * (std::abs(side) >= coordinateLimit ? 1e12 : 1); };
    const AffineMap map = to.toWorldMap().inverse().after(from.toWorldMap());
    Real3 low = map.offset;
    Real3 high = map.offset;
    for (int axis = 0; axis < 3; ++axis) {
        // A rounding error must not become an unbounded side.
        const Real3 step = map.matrix[axis] * glm::step(1e-10, glm::abs(map.matrix[axis]));
        low += glm::min(step * unbounded(clip.min[axis]), step * unbounded(clip.max[axis]));
        high += glm::max(step * unbounded(clip.min[axis]), step * unbounded(clip.max[axis]));
    }
    const auto cell = [](Real3 point) {
        return Int3(glm::clamp(glm::round(point), -1.0 * coordinateLimit, 1.0 * coordinateLimit));
    };
    return {cell(low), cell(high)};
}

/// Each layer has its own part of a live edit's memory.
std::any* memoryOfLayer(std::any* memory, LayerId layer) {
    using ByLayer = std::map<LayerId, std::any>;
    if (!memory) {
        return nullptr;
    }
    auto* kept = std::any_cast<ByLayer>(memory);
    return &(kept ? *kept : memory->emplace<ByLayer>())[layer];
}

} // namespace

Result<Outcome> runOnEachLayer(const OperationRegistry& registry, const OperationCall& call,
                               const Document& document, Progress& progress, std::any* memory) {
    const Operation& operation = *operationOf(registry, call);
    TUFF_TRY(layers, distinctLayersOf(operation, call, document));
    const Placement clipGrid = placementOf(document, call.firstLayer());
    Outcome all{document};
    OperationCall single = call;
    for (const LayerId id : layers) {
        TUFF_CHECK(progress.status());
        if (isDealtWith(document, all.document, id)) {
            continue;
        }
        single.layers = {id};
        single.clip = clipInGrid(call.clip, clipGrid, placementOf(document, id));
        TUFF_TRY(outcome, runOperation(registry, single, all.document, progress, memoryOfLayer(memory, id)));
        if (operation.target == Target::Voxels && all.document.find(id)->asVolume() == nullptr) {
            undoSecondChanges(document, all.document, outcome.document);
        }
        if (const Document& next = outcome.document;
            !all.document.sameSelection(document) && !all.document.selection.empty() &&
            next.selectionLayer != all.document.selectionLayer && next.sameContent(all.document)) {
            addNewLines(all.warnings, {"a selection belongs to one layer, so only that of the last is kept"});
        }
        if (id == layers.front()) {
            all.label = outcome.label;
            all.extent = outcome.extent;
        }
        all.document = std::move(outcome.document);
        all.layer = all.document.find(all.layer) ? all.layer : outcome.layer;
        all.layers.push_back(outcome.layer);
        addNewLines(all.warnings, outcome.warnings);
        all.notes.insert(all.notes.end(), outcome.notes.begin(), outcome.notes.end());
    }
    return all;
}

} // namespace tuff
