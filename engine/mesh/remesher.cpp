#include "tuff/mesh/remesher.hpp"

#include "tuff/mesh/stale_chunks.hpp"
#include "tuff/volume/diff.hpp"

namespace tuff {

Remesher::Remesher(DocumentStore& store, Wake wake)
    : store_(store), reader_(store.log(), ChangeLog::Previews::Include), wake_(std::move(wake)) {}

Result<std::vector<MeshUpdate>> Remesher::poll() {
    if (task_ && task_->finished()) {
        Result<Meshed> result = task_->take();
        task_.reset();
        if (!result) {
            // What was published is unknown, so the next change starts every layer afresh.
            for (auto& [layer, source] : meshed_.sources) {
                source = {};
            }
            return Failure(result.error());
        }
        meshed_ = std::move(*result);
    }
    if (!task_ && !upToDate()) {
        started_ = store_.log().lastSequence();
        task_.emplace([this, document = store_.shown(), events = reader_.drain(), derive = derive_](
                          Progress& progress) { return update(meshed_, document, events, derive, progress); },
                      wake_);
    }
    const std::scoped_lock lock(outboxMutex_);
    return std::exchange(outbox_, {});
}

Result<Remesher::Meshed> Remesher::update(const Meshed& old, const Document& document,
                                          const std::vector<DirtyChunkEvent>& events, const Derive& derive,
                                          Progress& progress) {
    std::map<LayerId, std::vector<NodePlace>> places;
    for (const DirtyChunkEvent& event : events) {
        places[event.layer].push_back(event.place());
    }

    Meshed next{derive ? derive(document) : std::map<LayerId, MeshSource>(),
                {.transparent = document.palette->transparentMaterials()}};
    for (const auto& [id, source] : next.sources) {
        if (const auto known = old.sources.find(id);
            known != old.sources.end() && known->second.volume != source.volume) {
            places[id] = changedPlaces(known->second.volume, source.volume);
        }
    }
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (const VolumeContent* content = layer.asVolume()) {
            next.sources[layer.id] = {content->volume, layer.voxelSize};
        }
    });
    for (auto& [id, source] : next.sources) {
        const auto known = old.sources.find(id);
        // Chunks of two voxel sizes must not show together.
        const bool carriesOn =
            known != old.sources.end() && old.options == next.options &&
            (known->second.voxelSize == source.voxelSize || known->second.volume == source.volume);
        const bool unchanged = carriesOn && known->second == source && !places.contains(id);
        if (!unchanged && !updateLayer(id, carriesOn ? &known->second.volume : nullptr, source, places[id],
                                       next.options, progress)) {
            source = {};
        }
    }
    for (const auto& [layer, source] : old.sources) {
        if (!next.sources.contains(layer)) {
            publish({.layer = layer, .reset = true});
        }
    }
    return next;
}

bool Remesher::updateLayer(LayerId layer, const Volume* before, const MeshSource& after,
                           std::span<const NodePlace> places, const MeshOptions& options,
                           Progress& progress) {
    std::optional<std::vector<ChunkId>> stale;
    if (before && !before->empty()) {
        stale = findStaleChunks(*before, after.volume, places, options);
    }
    bool reset = !stale;
    std::vector<ChunkId> chunks = std::move(stale).value_or(std::vector<ChunkId>());
    if (reset && !findSurfaceChunks(after.volume, Box::everything(), options, chunks)) {
        publish({.layer = layer, .reset = true, .tooLarge = true});
        return false;
    }

    // An ordinary edit is one slice, so it appears all at once. A large scene appears as it is meshed.
    constexpr std::size_t sliceSize = 8192;
    progress.start("Meshing", chunks.size());
    std::span<const ChunkId> rest = chunks;
    do {
        const std::span slice = rest.first(std::min(sliceSize, rest.size()));
        rest = rest.subspan(slice.size());
        publish({.layer = layer,
                 .reset = std::exchange(reset, false),
                 .chunks = meshChunks(after.volume, slice, options, progress),
                 .source = after});
        if (!rest.empty()) {
            wake_();
        }
    } while (!rest.empty() && !progress.cancelled());
    return true;
}

void Remesher::publish(MeshUpdate update) {
    const std::scoped_lock lock(outboxMutex_);
    outbox_.push_back(std::move(update));
}

} // namespace tuff
