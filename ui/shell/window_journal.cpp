#include "ui/shell/window_journal.hpp"

namespace tuff {
namespace {

constexpr const char* journalBanner = "journal";

} // namespace

WindowJournal::WindowJournal(Workbench& bench, Wake wake) : bench_(bench), wake_(std::move(wake)) {
    bench_.leaveDocument = [this] { discard(); };
}

void WindowJournal::follow(const Origin& origin) {
    std::erase_if(discarded_, [](const std::unique_ptr<Journal>& journal) { return journal->finished(); });
    // Showing a document comes first. It is then written at once, so that the first edit need not wait for
    // that.
    if (!journal_ && !closed_ && (origin.modified || bench_.document().settled())) {
        journal_ = std::make_unique<Journal>(bench_.document().store, journalFolder(), std::nullopt, wake_);
    }
    if (!journal_) {
        return;
    }
    journal_->follow(origin);
    const std::optional<Error> failure = journal_->failure();
    if (failure && !failing_) {
        bench_.banners[journalBanner] = {
            fmt::format(
                "Your changes are not safe from a crash, so save often. The recovery journal fails: {}.",
                cleanText(failure->message())),
            {{"Hide", [this] { bench_.banners.erase(journalBanner); }}}};
    } else if (!failure && failing_) {
        bench_.banners.erase(journalBanner);
        bench_.inform("The recovery journal is being written again");
    }
    failing_ = failure.has_value();
}

void WindowJournal::continueIn(const JournalSlot& slot) {
    TUFF_ASSERT(!journal_);
    journal_ = std::make_unique<Journal>(bench_.document().store, journalFolder(), slot, wake_);
}

void WindowJournal::close() {
    closed_ = true;
    discard();
}

void WindowJournal::discard() {
    failing_ = false;
    if (journal_) {
        journal_->discard();
        discarded_.push_back(std::move(journal_));
    }
}

} // namespace tuff
