#include "engine/document/flipbook.hpp"

#include "engine/document/linked_copies.hpp"
#include "engine/document/placement.hpp"

#include <algorithm>

namespace tuff {
namespace {

bool hasFrames(const Layer& layer) {
    return layer.asGroup() && layer.asGroup()->flipbook && !layer.asGroup()->children.empty();
}

void showFrame(Document& document, const Layer& flipbook, int frame) {
    if (flipbook.asGroup()->currentFrame != frame) {
        document.changeLayer(
            flipbook.id, [&](Layer& layer) { std::get<GroupContent>(layer.content).currentFrame = frame; });
    }
}

/// The one of `others` that plays the part that `layer` has among its `siblings`. Null if none does.
const Layer* matchAmong(const LayerList& others, const Layer& layer, const LayerList& siblings) {
    const auto named = [](const LayerList& list, const std::string& name) -> const Layer* {
        const auto found =
            std::ranges::find_if(list, [&](const Shared<Layer>& one) { return one->name == name; });
        return found == list.end() ? nullptr : found->get();
    };
    const std::ptrdiff_t position =
        std::ranges::find(siblings, &layer, &Shared<Layer>::get) - siblings.begin();
    const Layer* level = position < std::ssize(others) ? others[position].get() : nullptr;
    if (level && level->name == layer.name) {
        return level;
    }
    if (const Layer* namesake = named(others, layer.name)) {
        return namesake;
    }
    // A layer with a sibling's name stands for that sibling.
    return level && !named(siblings, level->name) ? level : nullptr;
}

} // namespace

void showFrames(Document& document, const std::function<int(const GroupContent&)>& frameOf) {
    forEachLayer(LayerList(document.layers), [&](const Layer& layer) {
        if (hasFrames(layer)) {
            showFrame(document, layer, frameOf(*layer.asGroup()));
        }
    });
}

void revealFrame(Document& document, LayerId layer) {
    const Document before = document;
    const std::vector<const Layer*> path = before.pathTo(layer);
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (hasFrames(*path[i - 1])) {
            const LayerList& frames = path[i - 1]->asGroup()->children;
            showFrame(
                document, *path[i - 1],
                static_cast<int>(std::ranges::find(frames, path[i], &Shared<Layer>::get) - frames.begin()));
        }
    }
}

void keepFrameInRange(GroupContent& group) {
    group.currentFrame =
        std::max(0, std::min(group.currentFrame, static_cast<int>(group.children.size()) - 1));
}

const Layer* flipbookAround(const Document& document, LayerId layer) {
    const Layer* found = nullptr;
    for (const Layer* around : document.pathTo(layer)) {
        found = hasFrames(*around) ? around : found;
    }
    return found;
}

LayerId counterpartIn(const Document& document, LayerId frame, LayerId layer) {
    const std::vector<const Layer*> path = document.pathTo(layer);
    const std::vector<const Layer*> toFrame = document.pathTo(frame);
    const Layer* found = toFrame.back();
    for (std::size_t depth = toFrame.size(); found && depth < path.size(); ++depth) {
        const Layer& parent = *path[depth - 1];
        if (!parent.asGroup()) {
            found = matchAmong(found->children(), *path[depth], parent.attached);
        } else if (const GroupContent* group = ownerOf(document, *found)->asGroup()) {
            found = matchAmong(group->children, *path[depth], parent.children());
        }
    }
    if (!found) {
        return LayerId::None;
    }
    return ownerOf(document, *path.back())->asVolume() ? topVoxelLayerIn(document, *found) : found->id;
}

LayerId topVoxelLayerIn(const Document& document, const Layer& layer) {
    const GroupContent* group = ownerOf(document, layer)->asGroup();
    if (!group) {
        return layer.id;
    }
    LayerId found = LayerId::None;
    forEachShown(*group, [&](const Layer& child) {
        found = found == LayerId::None && !child.locked ? topVoxelLayerIn(document, child) : found;
    });
    return found;
}

LayerId shownSelectionLayer(const Document& document) {
    const LayerId own = document.selectionLayer;
    if (document.selection.empty() || !document.find(own)) {
        return LayerId::None;
    }
    const Layer* flipbook = flipbookAround(document, own);
    if (!flipbook || flipbook->id == own) {
        return own;
    }
    const GroupContent& frames = *flipbook->asGroup();
    const LayerId shown = counterpartIn(document, frames.children[frames.currentFrame]->id, own);
    return document.selectionIn(shown).empty() ? own : shown;
}

int longestFlipbook(const Document& document) {
    std::size_t most = 1;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (hasFrames(layer) && std::ranges::all_of(document.pathTo(layer.id), &Layer::visible)) {
            most = std::max(most, layer.asGroup()->children.size());
        }
    });
    return static_cast<int>(most);
}

FrameInTime frameAt(const GroupContent& flipbook, std::int64_t milliseconds) {
    const auto durationOf = [&](int frame) {
        return std::max(flipbook.children[frame]->frameMilliseconds, 1);
    };
    std::int64_t loop = 0;
    for (int frame = 0; frame < std::ssize(flipbook.children); ++frame) {
        loop += durationOf(frame);
    }
    FrameInTime now{0, durationOf(0) - milliseconds % loop};
    while (now.millisecondsLeft <= 0) {
        now.millisecondsLeft += durationOf(++now.frame);
    }
    return now;
}

} // namespace tuff
