#pragma once

#include "tuff/core/task.hpp"
#include "tuff/document/document_store.hpp"
#include "tuff/mesh/volume_mesher.hpp"

#include <mutex>

namespace tuff {

/// What meshes are made from.
struct MeshSource {
    Volume volume;
    Length voxelSize = defaultVoxelSize;

    bool operator==(const MeshSource&) const = default;
};

/// News for whoever keeps a layer's meshes. Apply updates in order.
struct MeshUpdate {
    LayerId layer = LayerId::None;
    /// Drop all of the layer's meshes before applying `chunks`.
    bool reset = false;
    /// The layer has too much surface to mesh, and stays without meshes.
    bool tooLarge = false;
    /// Each replaces that chunk's mesh. An empty one removes it.
    std::vector<ChunkMesh> chunks;
    /// The document may have moved on since. Empty for a layer that is gone.
    MeshSource source;
};

/// The log's reader that keeps meshes up to date. It meshes snapshots on worker threads, and only the
/// chunks that a change can have affected. Use it on the store's thread.
class Remesher {
public:
    Remesher(DocumentStore& store, Wake wake);

    /// Gives volumes to mesh besides the layers, such as the selection, under ids that no layer has.
    /// It is called on a worker, after every change.
    using Derive = std::function<std::map<LayerId, MeshSource>(const Document&)>;
    void setDerived(Derive derive) {
        derive_ = std::move(derive);
        started_.reset();
    }

    /// Hands any new log entries to the workers, and returns the updates that are ready. Never waits.
    Result<std::vector<MeshUpdate>> poll();
    /// Whether `poll` has returned all there is for the document as it is shown.
    bool upToDate() const { return !task_ && started_ == store_.log().lastSequence(); }
    /// Null unless workers are busy.
    const Progress* progress() const { return task_ ? &task_->progress() : nullptr; }

private:
    /// What the updates so far add up to.
    struct Meshed {
        std::map<LayerId, MeshSource> sources;
        MeshOptions options;
    };

    Result<Meshed> update(const Meshed& old, const Document& document,
                          const std::vector<DirtyChunkEvent>& events, const Derive& derive,
                          Progress& progress);
    /// Returns false if the layer is too large.
    bool updateLayer(LayerId layer, const Volume* before, const MeshSource& after,
                     std::span<const NodePlace> places, const MeshOptions& options, Progress& progress);
    void publish(MeshUpdate update);

    DocumentStore& store_;
    ChangeLog::Reader reader_;
    Wake wake_;
    Derive derive_;
    Meshed meshed_;
    std::optional<WriteSequence> started_;
    std::mutex outboxMutex_;
    std::vector<MeshUpdate> outbox_;
    std::optional<Task<Meshed>> task_;
};

} // namespace tuff
