#pragma once

#include "engine/core/task.hpp"
#include "engine/storage/journal/journal_file.hpp"
#include "engine/storage/journal/journal_slot.hpp"

namespace tuff {

/// Keeps one journal on the disk. It compacts it on a second thread, so that commits never wait for that, and
/// begins it afresh after a failure. At every moment the journal holds a whole state, once it has held one.
/// Its calls block; use it on one thread.
class JournalKeeper {
public:
    /// `slot` is that of a journal to replace; without one it takes a new one in `folder`. `wake` asks for
    /// another `write`. It compacts once that saves `slack` bytes more than it costs.
    JournalKeeper(Path folder, std::optional<JournalSlot> slot, Wake wake, std::int64_t slack = 4 << 20)
        : folder_(std::move(folder)), slot_(std::move(slot)), wake_(std::move(wake)), slack_(slack) {}
    JournalKeeper(const JournalKeeper&) = delete;
    JournalKeeper& operator=(const JournalKeeper&) = delete;
    ~JournalKeeper() { stopCompacting(); }

    /// Returns once the state is on the disk.
    Status write(const JournalState& state, Progress& progress);
    bool compacting() const { return compaction_.has_value(); }
    /// Deletes the journal.
    void discard();

private:
    using Writer = std::unique_ptr<JournalWriter>;

    Status appendOrBegin(const JournalState& state, Progress& progress);
    /// Brings the compacted journal up to date, and puts it in place of the old one.
    Status takeCompacted(const JournalState& state, Progress& progress);
    Status replaceWith(Writer writer);
    void stopCompacting();

    Path folder_;
    std::optional<JournalSlot> slot_;
    Wake wake_;
    std::int64_t slack_;
    Writer writer_;
    std::optional<Task<Writer>> compaction_;
};

} // namespace tuff
