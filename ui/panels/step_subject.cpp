#include "ui/panels/step_subject.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <map>

namespace tuff {
namespace {

struct TouchedLayers {
    /// Those that are new, or new in their parent.
    std::vector<const Layer*> arrived;
    /// Those that have changed or gone.
    std::vector<const Layer*> changed;
};

Layer withoutChildLayers(Layer layer) {
    layer.children().clear();
    if (auto* group = std::get_if<GroupContent>(&layer.content)) {
        group->currentFrame = 0;
    }
    return layer;
}

void findTouchedLayers(const LayerList& before, const LayerList& after, TouchedLayers& touched) {
    const auto same = [](const Shared<Layer>& a, const Shared<Layer>& b) { return a.get() == b.get(); };
    const auto [oldFirst, newFirst] = std::ranges::mismatch(before, after, same);
    const auto [oldLast, newLast] = std::mismatch(before.rbegin(), std::make_reverse_iterator(oldFirst),
                                                  after.rbegin(), std::make_reverse_iterator(newFirst), same);
    std::map<LayerId, const Layer*> gone;
    std::for_each(oldFirst, oldLast.base(),
                  [&](const Shared<Layer>& layer) { gone[layer->id] = layer.get(); });

    bool onlyReordered = newFirst != newLast.base();
    for (auto next = newFirst; next != newLast.base(); ++next) {
        const Layer& layer = **next;
        const auto old = gone.extract(layer.id);
        if (old && old.mapped() == &layer) {
            continue;
        }
        onlyReordered = false;
        if (!old) {
            touched.arrived.push_back(&layer);
        } else if (withoutChildLayers(*old.mapped()) != withoutChildLayers(layer)) {
            touched.changed.push_back(&layer);
        } else {
            findTouchedLayers(old.mapped()->children(), layer.children(), touched);
        }
    }
    for (const auto& [id, layer] : gone) {
        touched.changed.push_back(layer);
    }
    // A layer that has moved went from one end of what differs to the other.
    if (onlyReordered && gone.empty()) {
        if (same(*oldFirst, *newLast)) {
            touched.changed.push_back(newLast->get());
        }
        if (same(*oldLast, *newFirst)) {
            touched.changed.push_back(newFirst->get());
        }
    }
}

} // namespace

std::string subjectOfStep(const Document& before, const Document& after) {
    TouchedLayers touched;
    findTouchedLayers(before.layers, after.layers, touched);
    // Grouping six layers is about the new group.
    const std::vector<const Layer*>& layers = touched.arrived.empty() ? touched.changed : touched.arrived;
    if (!layers.empty()) {
        return layers.size() == 1 ? layers.front()->name : countOf(layers.size(), "layer");
    }
    const Document& selected = after.selection.empty() ? before : after;
    const Layer* layer = before.sameSelection(after) ? nullptr : selected.find(selected.selectionLayer);
    return layer ? layer->name : "";
}

} // namespace tuff
