#pragma once

#include <cstdint>

namespace tuff {

/// The bytes of the computer's memory, or fewer where this process or its container is limited.
std::uint64_t usableMemory();

/// The bytes of this process that are in memory now. 0 where that cannot be told.
std::uint64_t residentMemory();

/// Call it before allocating one of many pieces. A system that promises more memory than it has ends a
/// program rather than refuse it, so now and then this looks at what is left, and throws std::bad_alloc
/// while there is still enough to roll back and to save.
void claimMemory(std::size_t bytes);
/// Stops claimMemory from throwing on this thread. The reserve that it leaves is for this thread's use.
void exemptFromMemoryClaims();

} // namespace tuff
