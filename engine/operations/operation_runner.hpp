#pragma once

#include "engine/core/task.hpp"
#include "engine/document/document_store.hpp"
#include "engine/operations/operation.hpp"

namespace tuff {

/// Runs operations on worker threads and commits their results to a store. Use it on the store's thread.
///
/// One edit at a time may be live: previewed again and again, always against the document as it was when
/// the edit began, and then committed once or cancelled. A commit that is not done within `patience`
/// goes on as a long job, which claims what it will write.
class OperationRunner {
public:
    struct Listener {
        Wake wake;
        std::function<void(const OperationCall&, const Outcome&)> committed;
        std::function<void(const Error&)> failed;
    };

    OperationRunner(DocumentStore& store, const OperationRegistry& registry, Listener listener,
                    std::chrono::milliseconds patience = std::chrono::milliseconds(100));
    ~OperationRunner();

    /// Begins a live edit, or replaces its call. If previews pile up, only the latest is run.
    /// Returns false, after telling the listener why, if the edit cannot begin.
    bool preview(OperationCall call);
    /// Gives up a preview in the works if another is waiting.
    void skipToLatest();
    /// Ends the live edit, or makes a whole one, as one undo step.
    void commit(OperationCall call);
    /// Ends the live edit and takes back its preview.
    void cancel();
    void cancelJobs();
    /// Calls `action` once every long job is done or cancelled, which may be at once. It must not destroy the
    /// runner.
    void afterJobs(std::function<void()> action);

    /// Takes in finished work. Call it after each wake.
    void poll();

    bool editing() const { return live_ != nullptr; }
    /// What the live edit's last preview gave. Null if there is none yet.
    const Result<Outcome>* previewed() const;
    bool hasJobs() const { return !jobs_.empty(); }
    /// The progress of a long job, or else of a running preview. Null when no worker is busy.
    const Progress* progress() const;

private:
    struct Edit;

    Status begin(const OperationCall& call);
    void launch(Edit& edit);
    void showFinishedPreview();
    void conclude(Edit& edit) const;

    DocumentStore& store_;
    const OperationRegistry& registry_;
    Listener listener_;
    std::chrono::milliseconds patience_;
    std::unique_ptr<Edit> live_;
    std::vector<std::unique_ptr<Edit>> jobs_;
    std::deque<std::function<void()>> waiting_;
};

} // namespace tuff
