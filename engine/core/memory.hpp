#pragma once

#include <cstdint>

namespace tuff {

/// In bytes: the computer's memory, or less where this process or its container is limited.
std::uint64_t usableMemory();

} // namespace tuff
