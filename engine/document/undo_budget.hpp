#pragma once

#include "engine/core/task.hpp"
#include "engine/document/document_store.hpp"

namespace tuff {

/// A quarter of the memory that Tuff can use.
std::uint64_t defaultUndoBytes();

/// Counts, on a worker, the bytes that only history holds, and forgets the oldest steps to keep them within
/// a budget. The last step is always kept. Undoing moves bytes into history but adds none, so nothing is
/// forgotten while there is something to redo. Use it on the store's thread.
class UndoBudget {
public:
    UndoBudget(DocumentStore& store, Wake wake);
    ~UndoBudget();

    /// Call it after each wake and each change.
    void poll(std::uint64_t budget);
    bool upToDate() const;
    /// The bytes that only history holds, as last counted.
    std::uint64_t heldBytes() const { return heldBytes_; }

private:
    class Ledger;
    struct Verdict {
        std::uint64_t heldBytes = 0;
        LogEntryPtr lastToForget;
    };
    /// What a count depends on: the steps on both sides of the present, and the budget.
    using Question = std::tuple<WriteSequence, WriteSequence, std::size_t, std::uint64_t>;

    Question question(std::uint64_t budget) const;

    DocumentStore& store_;
    Wake wake_;
    Question asked_;
    std::uint64_t heldBytes_ = 0;
    /// While there is a task, only that touches the ledger.
    std::unique_ptr<Ledger> ledger_;
    std::optional<Task<Verdict>> task_;
};

} // namespace tuff
