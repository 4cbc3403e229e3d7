#include "ui/shell/files/window_journal.hpp"

#include "ui/editor/view_state.hpp"

namespace tuff {
namespace {

constexpr const char* journalBanner = "journal";

} // namespace

WindowJournal::WindowJournal(Editor& editor, Wake wake)
    : Observer(editor.workspace), editor_(editor), wake_(std::move(wake)) {
    viewPause_.setSingleShot(true);
    viewPause_.setInterval(std::chrono::milliseconds(500));
    QObject::connect(&viewPause_, &QTimer::timeout, wake_);
}

void WindowJournal::follow(const Origin& origin) {
    std::erase_if(discarded_, [](const std::unique_ptr<Journal>& journal) { return journal->finished(); });
    // Showing a document comes first. It is then written at once, so that the first edit need not wait for
    // that.
    if (!journal_ && !closed_ && (origin.modified || editor_.document().settled())) {
        journal_ = std::make_unique<Journal>(editor_.document().store, journalFolder(), std::nullopt, wake_);
    }
    if (!journal_) {
        return;
    }
    // The journal of a document with no unsaved changes is never offered.
    if (const WriteSequence sequence = editor_.document().store.log().lastSequence();
        origin.modified && (std::exchange(sequence_, sequence) != sequence || !viewPause_.isActive())) {
        if (Attachments state = workingStateOf(editor_); state != workingState_) {
            workingState_ = std::move(state);
            viewPause_.start();
        }
    }
    journal_->follow(origin, workingState_);
    const std::optional<Error> failure = journal_->failure();
    if (failure && !failing_) {
        editor_.workspace.messages.banners[journalBanner] = {
            fmt::format(
                "Your changes are not safe from a crash, so save often. The recovery journal fails: {}.",
                cleanText(failure->message())),
            {{"Hide", [this] { editor_.workspace.messages.banners.erase(journalBanner); }}}};
    } else if (!failure && failing_) {
        editor_.workspace.messages.banners.erase(journalBanner);
        editor_.workspace.messages.inform("The recovery journal is being written again");
    }
    failing_ = failure.has_value();
}

void WindowJournal::continueIn(const JournalSlot& slot) {
    TUFF_ASSERT(!journal_);
    journal_ = std::make_unique<Journal>(editor_.document().store, journalFolder(), slot, wake_);
}

void WindowJournal::close() {
    closed_ = true;
    discard();
}

void WindowJournal::discard() {
    failing_ = false;
    viewPause_.stop();
    if (journal_) {
        journal_->discard();
        discarded_.push_back(std::move(journal_));
    }
}

} // namespace tuff
