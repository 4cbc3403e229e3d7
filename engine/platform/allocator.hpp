#pragma once

#include <cstddef>

namespace tuff {

/// For a program that does one job and ends: freed memory is kept for reuse, and comes in large pages.
/// Fetching small pages from the system is otherwise a third of an export's time. Call it before any other
/// thread starts.
void tuneAllocatorForOneJob();

/// In such a program, gives freed memory back before a block is taken that is too large to reuse it.
void makeRoomFor(std::size_t size);

/// Asks for large pages behind a large block that is still untouched.
void preferLargePages(void* block, std::size_t size);

} // namespace tuff
