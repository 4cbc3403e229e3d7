#include "engine/core/hash.hpp"

#include <xxhash.h>

namespace tuff {

std::uint64_t hashBytes(ByteView bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

} // namespace tuff
