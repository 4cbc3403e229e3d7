#include "engine/document/history.hpp"

namespace tuff {

void History::makeRoom() {
    if (steps_.size() == steps_.capacity()) {
        steps_.reserve(2 * steps_.size() + 16);
    }
}

void History::catchUp() {
    while (const LogEntryPtr entry = reader_.next()) {
        if (entry->kind == ChangeKind::FrameChange) {
            continue;
        }
        if (entry->kind == ChangeKind::Edit) {
            steps_.resize(position_);
            steps_.push_back(entry);
        }
        position_ = entry->kind == ChangeKind::Undo ? position_ - 1 : position_ + 1;
    }
}

void History::forgetThrough(const Step* step) {
    const auto found = std::ranges::find(steps_, step, &LogEntryPtr::get);
    if (const std::size_t count = found - steps_.begin() + 1; count < position_) {
        steps_.erase(steps_.begin(), found + 1);
        position_ -= count;
        forgotten_ += count;
    }
}

} // namespace tuff
