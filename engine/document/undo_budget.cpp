#include "engine/document/undo_budget.hpp"

#include "engine/document/footprint.hpp"
#include "engine/platform/memory.hpp"

namespace tuff {

/// Follows history by what came and went, so that a count costs what the edit did.
class UndoBudget::Ledger {
public:
    void follow(const History::Steps& steps, const Document& current) {
        // Adding comes first, so that what stays is never counted down and up again.
        all_.add(current);
        present_.add(current);
        const auto kept = steps.empty() ? steps_.end() : std::ranges::find(steps_, steps.front());
        const auto [gone, fresh] = std::mismatch(kept, steps_.end(), steps.begin(), steps.end());
        std::for_each(fresh, steps.end(), [&](const LogEntryPtr& step) { add(*step); });
        std::for_each(gone, steps_.end(), [&](const LogEntryPtr& step) { remove(*step); });
        std::for_each(steps_.begin(), kept, [&](const LogEntryPtr& step) { remove(*step); });
        if (current_) {
            all_.remove(*current_);
            present_.remove(*current_);
        }
        current_ = current;
        steps_.assign(steps.begin(), steps.end());
    }

    /// Returns the last step that had to go, if any.
    LogEntryPtr trimTo(std::uint64_t budget) {
        LogEntryPtr last;
        for (; heldBytes() > budget && steps_.size() > 1; steps_.pop_front()) {
            last = steps_.front();
            remove(*last);
        }
        return last;
    }

    std::uint64_t heldBytes() const { return all_.bytes() - present_.bytes() + ownBytes_; }

private:
    static std::uint64_t ownBytesOf(const LogEntry& step) {
        return sizeof step + step.label.size() + step.events.capacity() * sizeof(DirtyChunkEvent);
    }
    void add(const LogEntry& step) {
        all_.add(step.before);
        all_.add(step.after);
        ownBytes_ += ownBytesOf(step);
    }
    void remove(const LogEntry& step) {
        all_.remove(step.before);
        all_.remove(step.after);
        ownBytes_ -= ownBytesOf(step);
    }

    std::deque<LogEntryPtr> steps_;
    std::optional<Document> current_;
    MemoryFootprint all_;
    MemoryFootprint present_;
    std::uint64_t ownBytes_ = 0;
};

std::uint64_t defaultUndoBytes() {
    return usableMemory() / 4;
}

UndoBudget::UndoBudget(DocumentStore& store, Wake wake)
    : store_(store), wake_(std::move(wake)), asked_(question(0)) {}

UndoBudget::~UndoBudget() = default;

UndoBudget::Question UndoBudget::question(std::uint64_t budget) const {
    const History& history = store_.history();
    const auto sequenceOf = [](const History::Step* step) { return step ? step->sequence : WriteSequence(); };
    return {sequenceOf(history.nextUndo()), sequenceOf(history.nextRedo()), history.steps().size(),
            history.steps().empty() ? 0 : budget};
}

bool UndoBudget::upToDate() const {
    return !task_ && asked_ == question(std::get<3>(asked_));
}

void UndoBudget::poll(std::uint64_t budget) {
    if (task_ && task_->finished()) {
        const Result<Verdict> verdict = task_->take();
        task_.reset();
        if (verdict && !store_.history().nextRedo() && budget == std::get<3>(asked_)) {
            store_.forgetThrough(verdict->lastToForget.get());
        }
        heldBytes_ = verdict ? verdict->heldBytes : heldBytes_;
    }
    if (task_ || asked_ == question(budget)) {
        return;
    }
    asked_ = question(budget);
    task_.emplace(
        [this, budget, steps = store_.history().steps(), current = store_.current(),
         trims = store_.history().nextRedo() == nullptr](Progress&) -> Result<Verdict> {
            // A ledger that ran out of memory half way is dropped.
            std::unique_ptr<Ledger> ledger = ledger_ ? std::move(ledger_) : std::make_unique<Ledger>();
            ledger->follow(steps, current);
            const LogEntryPtr last = trims ? ledger->trimTo(budget) : nullptr;
            ledger_ = std::move(ledger);
            return Verdict{ledger_->heldBytes(), last};
        },
        wake_);
}

} // namespace tuff
