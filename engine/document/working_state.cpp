#include "engine/document/working_state.hpp"

#include "engine/document/flipbook.hpp"
#include "engine/document/layer_tree.hpp"

namespace tuff {
namespace {

/// Guesses the layer of a selection that names none.
LayerId layerUnderSelection(const Document& document) {
    std::vector<const Layer*> candidates;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (layer.asVolume() && layer.visible && !layer.locked &&
            !layer.asVolume()->volume.bounds().clipped(document.selection.cells().bounds()).empty()) {
            candidates.push_back(&layer);
        }
    });
    if (candidates.size() < 2) {
        return candidates.empty() ? LayerId::None : candidates.front()->id;
    }
    const auto selected = [&](const Layer* layer) {
        return inside(layer->asVolume()->volume, document.selection, Progress())->solidCount();
    };
    std::vector<std::uint64_t> counts(candidates.size());
    std::ranges::transform(candidates, counts.begin(), selected);
    return candidates[std::ranges::max_element(counts) - counts.begin()]->id;
}

} // namespace

bool isWorkingState(std::string_view attachment) {
    return attachment == viewAttachment || attachment == "export" || attachment.starts_with("export-");
}

void storeActiveLayer(Attachments& workingState, LayerId layer) {
    workingState[std::string(viewAttachment)].values["layer"] =
        std::int64_t{static_cast<std::uint32_t>(layer)};
}

LayerId storedActiveLayer(const Document& document) {
    const auto view = document.workingState.find(viewAttachment);
    const auto* stored =
        view == document.workingState.end() ? nullptr : findValue<std::int64_t>(view->second.values, "layer");
    if (stored && document.find(static_cast<LayerId>(*stored))) {
        return static_cast<LayerId>(*stored);
    }
    if (const LayerId own = shownSelectionLayer(document); own != LayerId::None) {
        return own;
    }
    const LayerId selected = document.selection.empty() ? LayerId::None : layerUnderSelection(document);
    return selected == LayerId::None ? defaultLayer(document) : selected;
}

} // namespace tuff
