#pragma once

#include "engine/core/bytes.hpp"

#include <type_traits>

namespace tuff {

/// XXH3, 64 bits. Stable, so it may be stored.
std::uint64_t hashBytes(ByteView bytes, std::uint64_t seed = 0);

/// A hash-table functor for keys without padding.
struct BytewiseHash {
    template <class Key>
        requires std::has_unique_object_representations_v<Key>
    std::size_t operator()(const Key& key) const {
        return hashBytes(bytesOf(std::span(&key, 1)));
    }
};

} // namespace tuff
