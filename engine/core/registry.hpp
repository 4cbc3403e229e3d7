#pragma once

#include "tuff/core/error.hpp"

#include <algorithm>
#include <deque>
#include <string_view>

namespace tuff {

/// Named things in the order they were added. Entries never move.
template <class Entry>
class Registry {
public:
    void add(Entry entry) {
        TUFF_ASSERT(!find(entry.name));
        entries_.push_back(std::move(entry));
    }

    const Entry* find(std::string_view name) const {
        const auto found = std::ranges::find(entries_, name, &Entry::name);
        return found == entries_.end() ? nullptr : &*found;
    }

    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }

private:
    std::deque<Entry> entries_;
};

} // namespace tuff
