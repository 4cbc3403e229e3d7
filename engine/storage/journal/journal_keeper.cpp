#include "engine/storage/journal/journal_keeper.hpp"

namespace tuff {

// NOLINTBEGIN(bugprone-unchecked-optional-access): there is a slot wherever there is a writer.

Status JournalKeeper::write(const JournalState& state, Progress& progress) {
    Status status = catchingExceptions([&] { return appendOrBegin(state, progress); });
    if (!status) {
        stopCompacting();
        writer_.reset();
    } else if (!compaction_ && writer_->waste() > slack_) {
        compaction_.emplace([state = state, pendingFile = slot_->pendingFile()](
                                Progress& own) { return JournalWriter::create(pendingFile, state, own); },
                            wake_);
    }
    return status;
}

Status JournalKeeper::appendOrBegin(const JournalState& state, Progress& progress) {
    if (compaction_ && compaction_->finished()) {
        if (takeCompacted(state, progress)) {
            return {};
        }
        // The disk may have room for commits but not for a second copy, so the next try comes later.
        slack_ = writer_ ? 2 * writer_->waste() : slack_;
        stopCompacting();
    }
    if (writer_) {
        return writer_->append(state, progress);
    }
    if (!slot_ || !slot_->held()) {
        TUFF_TRY(slot, JournalSlot::takeNew(folder_));
        slot_ = slot;
    }
    TUFF_TRY(writer, JournalWriter::create(slot_->pendingFile(), state, progress));
    return replaceWith(std::move(writer));
}

Status JournalKeeper::takeCompacted(const JournalState& state, Progress& progress) {
    Result<Writer> compacted = compaction_->take();
    compaction_.reset();
    TUFF_TRY(writer, std::move(compacted));
    TUFF_CHECK(writer->append(state, progress));
    return replaceWith(std::move(writer));
}

Status JournalKeeper::replaceWith(Writer writer) {
    // On Windows, only NTFS can replace a file that is open.
    writer_.reset();
    TUFF_CHECK(writer->renameTo(slot_->journal()));
    writer_ = std::move(writer);
    return {};
}

// NOLINTEND(bugprone-unchecked-optional-access)

void JournalKeeper::stopCompacting() {
    compaction_.reset();
    if (slot_) {
        slot_->discardPendingFile();
    }
}

void JournalKeeper::discard() {
    stopCompacting();
    writer_.reset();
    if (const std::optional<JournalSlot> slot = std::exchange(slot_, std::nullopt)) {
        slot->discard();
    }
}

} // namespace tuff
