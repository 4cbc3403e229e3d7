#pragma once

namespace tuff {

/// For a program that does one job and ends: freed memory is kept for reuse, and comes in large pages.
/// Fetching small pages from the system is otherwise a third of an export's time. Call it before any other
/// thread starts.
void tuneAllocatorForOneJob();

} // namespace tuff
