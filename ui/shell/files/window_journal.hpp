#pragma once

#include "engine/storage/journal/journal.hpp"
#include "ui/viewport/workbench.hpp"

#include <QTimer>

namespace tuff {

/// Gives each document of a window its crash journal, and raises a banner while that cannot be written.
class WindowJournal {
public:
    WindowJournal(Workbench& bench, Wake wake);

    /// Call it after each change and each wake.
    void follow(const Origin& origin);
    /// For a document that has just been recovered from that journal, before the next `follow`.
    void continueIn(const JournalSlot& slot);
    /// The document is saved or given up, and no other will follow.
    void close();
    bool upToDate() const { return journal_ && journal_->upToDate(); }

private:
    void discard();

    Workbench& bench_;
    Wake wake_;
    std::unique_ptr<Journal> journal_;
    /// They are deleting their files.
    std::vector<std::unique_ptr<Journal>> discarded_;
    /// The working state that the journal was last given, and the document's change at that time.
    Attachments workingState_;
    WriteSequence sequence_{};
    /// While it runs, a change of the view alone waits, so that orbiting does not keep the disk busy.
    QTimer viewPause_;
    bool failing_ = false;
    bool closed_ = false;
};

} // namespace tuff
