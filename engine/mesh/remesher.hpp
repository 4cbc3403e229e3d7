#pragma once

#include "engine/core/task.hpp"
#include "engine/document/document_store.hpp"
#include "engine/mesh/lod/streaming.hpp"

#include <mutex>

namespace tuff {

/// The log's reader that keeps meshes up to date. It meshes snapshots on worker threads: only the chunks that
/// a change can have affected, and of a large layer only as much detail as can be seen. Use it on the store's
/// thread.
class Remesher {
public:
    Remesher(DocumentStore& store, Wake wake, std::size_t mostQuads = StreamingLimits().quads);

    /// Gives volumes to mesh besides the layers, such as the selection, under ids that no layer has.
    /// It is called on a worker, after every change.
    using Derive = std::function<std::map<LayerId, MeshSource>(const Document&)>;
    void setDerived(Derive derive) {
        derive_ = std::move(derive);
        started_.reset();
    }
    /// Returns whether that may call for other detail, and so for a `poll`.
    bool setViewpoints(Viewpoints viewpoints);

    /// Hands any new log entries to the workers, and returns the updates that are ready. Never waits.
    Result<std::vector<MeshUpdate>> poll();
    /// Whether `poll` has returned all there is for the document as it is shown and seen.
    bool upToDate() const { return !task_ && started_ == store_.log().lastSequence() && !mayStream_; }
    /// Null unless workers are busy.
    const Progress* progress() const { return task_ ? &task_->progress() : nullptr; }

private:
    struct Changes {
        Document document;
        std::vector<DirtyChunkEvent> events;
        Derive derive;
    };

    /// Returns whether there is more detail to stream.
    Result<bool> work(const std::optional<Changes>& changes, const Viewpoints& viewpoints,
                      Progress& progress);
    /// The updates of the layers that start afresh go into `held`.
    Status follow(const Changes& changes, std::map<LayerId, MeshUpdate>& held, Progress& progress);
    void publish(LayerId layer, MeshUpdate update);

    DocumentStore& store_;
    ChangeLog::Reader reader_;
    Wake wake_;
    Derive derive_;
    std::size_t mostQuads_;
    std::optional<WriteSequence> started_;
    Viewpoints viewpoints_;
    bool mayStream_ = false;
    /// Whether any layer had coarser levels when the last task ended.
    bool hasCoarseLayers_ = false;

    /// What the updates so far add up to. While there is a task, only it touches them.
    std::map<LayerId, LayerLod> layers_;
    MeshOptions options_;

    std::mutex outboxMutex_;
    std::vector<MeshUpdate> outbox_;
    std::optional<Task<bool>> task_;
};

} // namespace tuff
