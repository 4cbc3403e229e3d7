#include "engine/mesh/remesher.hpp"

#include "engine/volume/diff.hpp"

namespace tuff {
namespace {

using namespace std::chrono_literals;

/// How long a layer that starts afresh is refined before it shows, so that one of middling size never shows
/// coarse.
constexpr auto firstShowing = 150ms;
/// An edit waits for about this long while detail streams in.
constexpr auto streamingStep = 25ms;

} // namespace

Remesher::Remesher(DocumentStore& store, Wake wake, std::size_t mostQuads)
    : store_(store), reader_(store.log(), ChangeLog::Previews::Include), wake_(std::move(wake)),
      mostQuads_(mostQuads) {}

bool Remesher::setViewpoints(Viewpoints viewpoints) {
    const bool matters = viewpoints != viewpoints_ && (hasCoarseLayers_ || task_);
    viewpoints_ = std::move(viewpoints);
    mayStream_ = mayStream_ || matters;
    return matters;
}

Result<std::vector<MeshUpdate>> Remesher::poll() {
    if (task_ && task_->finished()) {
        const Result<bool> more = task_->take();
        task_.reset();
        if (!more) {
            // What was published is unknown, so the next change starts every layer afresh.
            for (auto& [layer, detail] : layers_) {
                detail = {};
            }
            mayStream_ = false;
            return Failure(more.error());
        }
        hasCoarseLayers_ =
            std::ranges::any_of(layers_, [](const auto& layer) { return layer.second.rootLevel() > 0; });
        mayStream_ = hasCoarseLayers_ && (mayStream_ || *more);
    }
    if (!task_ && !upToDate()) {
        std::optional<Changes> changes;
        if (std::exchange(started_, store_.log().lastSequence()) != store_.log().lastSequence()) {
            changes = {store_.shown(), reader_.drain(), derive_};
        }
        mayStream_ = false;
        task_.emplace([this, changes = std::move(changes), viewpoints = viewpoints_](
                          Progress& progress) { return work(changes, viewpoints, progress); },
                      wake_);
    }
    const std::scoped_lock lock(outboxMutex_);
    return std::exchange(outbox_, {});
}

Result<bool> Remesher::work(const std::optional<Changes>& changes, const Viewpoints& viewpoints,
                            Progress& progress) {
    progress.start("Meshing");
    std::map<LayerId, MeshUpdate> held;
    TUFF_CHECK(changes ? follow(*changes, held, progress) : Status());
    const std::chrono::milliseconds usual = changes ? 0ms : streamingStep;
    TUFF_TRY(more, streamLods(layers_, viewpoints, {mostQuads_, held.empty() ? usual : firstShowing}, held,
                              progress));
    for (auto& [layer, update] : held) {
        publish(layer, std::move(update));
    }
    return more;
}

Status Remesher::follow(const Changes& changes, std::map<LayerId, MeshUpdate>& held, Progress& progress) {
    std::map<LayerId, std::vector<NodePlace>> places;
    for (const DirtyChunkEvent& event : changes.events) {
        places[event.layer].push_back(event.place());
    }
    std::map<LayerId, MeshSource> sources =
        changes.derive ? changes.derive(changes.document) : std::map<LayerId, MeshSource>();
    for (const auto& [id, source] : sources) {
        if (const auto known = layers_.find(id);
            known != layers_.end() && known->second.source().volume != source.volume) {
            places[id] = changedPlaces(known->second.source().volume, source.volume);
        }
    }
    forEachLayer(changes.document.layers, [&](const Layer& layer) {
        if (const VolumeContent* content = layer.asVolume()) {
            sources[layer.id] = {content->volume, layer.voxelSize};
        }
    });

    const MeshOptions options{.transparent = changes.document.palette->transparentMaterials()};
    const bool sameOptions = std::exchange(options_, options) == options;
    for (const auto& entry : sources) {
        const auto& [id, source] = entry;
        const auto known = sameOptions ? layers_.find(id) : layers_.end();
        if (known != layers_.end() && known->second.source() == source) {
            continue;
        }
        if (known != layers_.end() && known->second.canFollow(source, places[id])) {
            TUFF_CHECK(known->second.follow(
                source, places[id], [&](MeshUpdate update) { publish(entry.first, std::move(update)); },
                progress));
        } else {
            TUFF_TRY(detail, LayerLod::start(source, options, held[id], progress));
            layers_[id] = std::move(detail);
        }
    }
    for (auto layer = layers_.begin(); layer != layers_.end();) {
        if (sources.contains(layer->first)) {
            ++layer;
        } else {
            held[layer->first] = {.reset = true, .edited = true};
            layer = layers_.erase(layer);
        }
    }
    return {};
}

void Remesher::publish(LayerId layer, MeshUpdate update) {
    update.layer = layer;
    // Coarser levels follow, for which the picture need not wait.
    const bool early = update.rootLevel > 0 && update.edited && !update.reset;
    {
        const std::scoped_lock lock(outboxMutex_);
        outbox_.push_back(std::move(update));
    }
    if (early) {
        wake_();
    }
}

} // namespace tuff
