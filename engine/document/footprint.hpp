#pragma once

#include "engine/document/document.hpp"

#include <unordered_map>

namespace tuff {

/// The memory that a set of documents holds between them: whatever they share counts once. Adding or
/// removing one costs only what it does not share. A document must live until it is removed.
class MemoryFootprint {
public:
    void add(const Document& document) { count(document, 1); }
    void remove(const Document& document) { count(document, -1); }

    std::uint64_t bytes() const { return static_cast<std::uint64_t>(bytes_); }

private:
    void count(const Document& document, int change);
    void count(const LayerList& layers, int change);
    void count(const Attachments& attachments, int change);
    void count(const Node& node, int change);
    /// Counts one holder more or fewer. Returns whether it was the first or the last.
    bool hold(std::uint64_t identity, std::size_t size, int change);
    template <class T>
    bool hold(const Shared<T>& shared, std::size_t beyond, int change) {
        return hold(reinterpret_cast<std::uintptr_t>(shared.get()), sizeof(T) + beyond, change);
    }

    std::unordered_map<std::uint64_t, std::int64_t> holders_;
    std::int64_t bytes_ = 0;
};

} // namespace tuff
