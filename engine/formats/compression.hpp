#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/error.hpp"

namespace tuff {

/// What surrounds a deflate stream.
enum class Wrapper { None, Zlib, Gzip };

inline constexpr std::size_t largestInflated = std::size_t{1} << 30;

/// Safe on untrusted bytes: it fails rather than give more than `most`. Bytes after the stream are ignored.
Result<Bytes> inflated(ByteView packed, Wrapper wrapper, std::size_t most = largestInflated);

/// `level` runs from 1, the quickest, to 12.
Bytes deflated(ByteView bytes, Wrapper wrapper, int level = 6);

} // namespace tuff
