#pragma once

#include "tuff/document/change_log.hpp"

namespace tuff {

/// The undo list, built only from what it reads in the log.
class History {
public:
    struct Step {
        std::string label;
        Document before;
        Document after;
    };

    explicit History(ChangeLog& log) : reader_(log, ChangeLog::Previews::Skip) {}

    void catchUp();

    /// Oldest first. The first `position()` steps are in effect, and the rest can be redone.
    const std::vector<Step>& steps() const { return steps_; }
    std::size_t position() const { return position_; }
    const Step* nextUndo() const { return position_ > 0 ? &steps_[position_ - 1] : nullptr; }
    const Step* nextRedo() const { return position_ < steps_.size() ? &steps_[position_] : nullptr; }

private:
    ChangeLog::Reader reader_;
    std::vector<Step> steps_;
    std::size_t position_ = 0;
};

} // namespace tuff
