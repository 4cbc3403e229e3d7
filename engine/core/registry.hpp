#pragma once

#include "engine/core/error.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <string_view>

namespace tuff {

/// Named things in the order they were added. Entries never move, and last as long as the registry even if
/// they are removed. So one thread may change it, as when plugins are reloaded, while others read it.
template <class Entry>
class Registry {
    struct Link {
        Entry entry;
        std::atomic<const Link*> next = nullptr;
        std::atomic<bool> removed = false;

        explicit Link(Entry own) : entry(std::move(own)) {}
    };

public:
    class Iterator {
    public:
        // NOLINTBEGIN(readability-identifier-naming)
        using value_type = Entry;
        using difference_type = std::ptrdiff_t;
        // NOLINTEND(readability-identifier-naming)

        Iterator() = default;
        explicit Iterator(const Link* from) : link_(from) {
            while (link_ && link_->removed) {
                link_ = link_->next;
            }
        }

        const Entry& operator*() const { return link_->entry; }
        const Entry* operator->() const { return &link_->entry; }
        Iterator& operator++() { return *this = Iterator(link_->next); }
        Iterator operator++(int) { return std::exchange(*this, Iterator(link_->next)); }
        bool operator==(const Iterator&) const = default;

    private:
        const Link* link_ = nullptr;
    };

    Registry() = default;
    Registry(const Registry& other) {
        for (const Entry& entry : other) {
            append(entry);
        }
    }
    // NOLINTNEXTLINE(bugprone-exception-escape,performance-noexcept-move-constructor): a deque's allocates.
    Registry(Registry&& other) : links_(std::move(other.links_)), first_(other.first_.exchange(nullptr)) {}
    Registry& operator=(const Registry&) = delete;
    Registry& operator=(Registry&&) = delete;
    ~Registry() = default;

    void add(Entry entry) {
        TUFF_ASSERT(!find(entry.name));
        append(std::move(entry));
    }

    /// Adds an entry in place of any of its name. There is no moment without one.
    void replace(Entry entry) {
        const Entry* old = find(entry.name);
        append(std::move(entry));
        unlist(old);
    }

    void remove(std::string_view name) { unlist(find(name)); }

    const Entry* find(std::string_view name) const {
        const auto found = std::ranges::find(*this, name, &Entry::name);
        return found == end() ? nullptr : &*found;
    }

    Iterator begin() const { return Iterator(first_); }
    Iterator end() const { return {}; }

private:
    void append(Entry entry) {
        std::atomic<const Link*>& tail = links_.empty() ? first_ : links_.back().next;
        tail = &links_.emplace_back(std::move(entry));
    }

    void unlist(const Entry* entry) {
        for (Link& link : links_) {
            link.removed = link.removed || &link.entry == entry;
        }
    }

    std::deque<Link> links_;
    std::atomic<const Link*> first_ = nullptr;
};

} // namespace tuff
