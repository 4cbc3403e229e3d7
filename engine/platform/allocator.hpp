#pragma once

#include <cstddef>

namespace tuff {

/// Tunes malloc for a program that does one job and ends: freed memory is kept for reuse, and comes in large
/// pages. Fetching small pages from the system is otherwise a third of an export's time. Call it before any
/// other thread starts.
void tuneAllocatorForOneJob();

/// Gives freed memory back to the system before such a program takes a block that is too large to reuse it.
void makeRoomFor(std::size_t size);

/// Asks for large pages behind a large block that is still untouched.
void preferLargePages(void* block, std::size_t size);

} // namespace tuff
