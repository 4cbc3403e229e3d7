#include "ui/modes/animate/timeline_rows.hpp"

#include "engine/animation/clips.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <utility>

namespace tuff {

void TimelineRows::toggleFold(LayerId layer) {
    if (unfolded_.erase(layer) == 0) {
        unfold(layer);
    }
}

void TimelineRows::refresh(const OpenDocument& open, const Clip& clip,
                           const std::optional<timeline::CurveId>& curve) {
    using Kind = timeline::Row::Kind;
    Inputs now{open.store.log().lastSequence(), clip.name, open.chosenLayers(), unfolded_, curve};
    if (now == listed_) {
        return;
    }
    listed_ = std::move(now);
    const Document& document = open.store.shown();
    impliedKeys_ = Shared(withFlipbookKeys(document, {.name = clip.name, .length = clip.length}));
    const std::set<LayerId> chosen(listed_.chosen.begin(), listed_.chosen.end());
    // Choosing among the rows that are there must not move them under the pointer.
    if (!std::ranges::all_of(
            chosen, [&](LayerId id) { return clip.tracks.contains(id) || keptRows_.contains(id); })) {
        keptRows_ = chosen;
    }

    std::vector<timeline::Row> rows;
    if (!curve) {
        rows = {{Kind::Summary, "All keys"}, {Kind::Events, "Events"}};
    }
    forEachLayer(document.layers, [&](const Layer& layer) {
        const bool keyed = clip.tracks.contains(layer.id) || impliedKeys_->tracks.contains(layer.id);
        if (!keyed && !keptRows_.contains(layer.id)) {
            return;
        }
        const bool unfolded = unfolded_.contains(layer.id) || (curve && curve->layer == layer.id);
        rows.push_back({.kind = Kind::Layer,
                        .name = layer.name,
                        .layer = layer.id,
                        .chosen = chosen.contains(layer.id),
                        .unfolded = keyed ? std::optional(unfolded) : std::nullopt});
        for (std::size_t i = 0; unfolded && i < channelNames.size(); ++i) {
            if (const auto channel = static_cast<Channel>(i);
                clip.find(layer.id, channel) || impliedKeys_->find(layer.id, channel)) {
                rows.push_back({Kind::Channel, capitalised(channelNames[i]), layer.id, channel,
                                curve == timeline::CurveId{layer.id, channel}});
            }
        }
    });
    rows_ = Shared(std::move(rows));
}

} // namespace tuff
