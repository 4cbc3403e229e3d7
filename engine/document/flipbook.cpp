#include "engine/document/flipbook.hpp"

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
