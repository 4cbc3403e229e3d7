#pragma once

#include "engine/document/change_log.hpp"

namespace tuff {

/// The undo list, built only from what it reads in the log. It has no limit of its own; see UndoBudget.
class History {
public:
    using Step = LogEntry;
    using Steps = std::vector<LogEntryPtr>;

    explicit History(ChangeLog& log) : reader_(log, ChangeLog::Previews::Skip) {}

    /// After this, catching up with one more entry allocates nothing.
    void makeRoom();
    void catchUp();

    /// Oldest first. The first `position()` steps are in effect, and the rest can be redone.
    const Steps& steps() const { return steps_; }
    std::size_t position() const { return position_; }
    const Step* nextUndo() const { return position_ > 0 ? steps_[position_ - 1].get() : nullptr; }
    const Step* nextRedo() const { return position_ < steps_.size() ? steps_[position_].get() : nullptr; }

    /// Forgets a step and all before it, unless it is the last in effect or lies beyond that.
    void forgetThrough(const Step* step);
    /// How many steps `forgetThrough` has dropped.
    std::size_t forgotten() const { return forgotten_; }

private:
    ChangeLog::Reader reader_;
    Steps steps_;
    std::size_t position_ = 0;
    std::size_t forgotten_ = 0;
};

} // namespace tuff
