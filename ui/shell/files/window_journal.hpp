#pragma once

#include "engine/storage/journal/journal.hpp"
#include "ui/editor/editor.hpp"

#include <QTimer>

namespace tuff {

/// Gives each document of a window its crash journal, and raises a banner while that cannot be written.
class WindowJournal : private Workspace::Observer {
public:
    WindowJournal(Editor& editor, Wake wake);

    /// Call it after each change and each wake.
    void follow(const Origin& origin);
    /// Goes on in the journal that the document has just been recovered from. Call it before the next
    /// `follow`.
    void continueIn(const JournalSlot& slot);
    /// Deletes the journal, as the document is saved or given up and no other will follow.
    void close();
    bool upToDate() const { return journal_ && journal_->upToDate(); }

private:
    void documentClosing() override { discard(); }
    void discard();

    Editor& editor_;
    Wake wake_;
    std::unique_ptr<Journal> journal_;
    /// Journals that are still deleting their files.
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
