#pragma once

#include "engine/document/document_store.hpp"
#include "engine/storage/journal/journal_keeper.hpp"

#include <condition_variable>

namespace tuff {

/// The crash journal of one document: a reader of its log, and a thread that puts the latest commit on the
/// disk. Commits that come faster than it writes are joined. Use it on the store's thread.
class Journal {
public:
    /// `recovered` is the journal that the document came from, which stays until this one has replaced it.
    /// `wake` is called, on another thread, when `failure` or `finished` changes.
    Journal(DocumentStore& store, const Path& folder, std::optional<JournalSlot> recovered, Wake wake);
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    /// Writes what is left and leaves the journal to be recovered, unless that was discarded.
    ~Journal();

    /// Call it after each change. The first call writes the whole document.
    void follow(const Origin& origin, const Attachments& workingState = {});
    /// Whether it has tried to write all that it was given.
    bool upToDate() const;
    /// Why the last write failed. It tries again by itself.
    std::optional<Error> failure() const;

    /// Lets go of the store, and has the journal deleted without waiting for that.
    void discard();
    /// Whether destroying it would not wait.
    bool finished() const { return finished_; }

private:
    enum class Ending { NotYet, Keep, Discard };

    void run(const Path& folder, std::optional<JournalSlot> recovered);
    void writeUntilEnd(JournalKeeper& keeper);
    template <class Change>
    void tell(Change change);

    const DocumentStore& store_;
    std::optional<ChangeLog::Reader> reader_;
    std::optional<Origin> origin_;
    Attachments workingState_;
    Wake wake_;
    Progress progress_;
    std::atomic<bool> finished_ = false;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::shared_ptr<const JournalState> latest_;
    /// The thread has a reason to write.
    bool due_ = false;
    bool writing_ = false;
    Ending ending_ = Ending::NotYet;
    std::optional<Error> failure_;
    std::jthread thread_;
};

} // namespace tuff
