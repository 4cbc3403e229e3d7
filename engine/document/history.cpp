#include "tuff/document/history.hpp"

namespace tuff {

void History::catchUp() {
    for (const LogEntryPtr& entry : reader_.read()) {
        if (entry->kind == ChangeKind::Turn) {
            continue;
        }
        if (entry->kind == ChangeKind::Edit) {
            steps_.erase(steps_.begin() + static_cast<std::ptrdiff_t>(position_), steps_.end());
            steps_.push_back({entry->label, entry->before, entry->after});
        }
        position_ = entry->kind == ChangeKind::Undo ? position_ - 1 : position_ + 1;
    }
}

} // namespace tuff
