#pragma once

#include "engine/core/progress.hpp"

#include <cstddef>
#include <functional>

namespace tuff {

/// Calls `work` once for each index below `count`, on all cores, and waits.
/// Results stay the same at any thread count if each call writes only to its own slot.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

/// Runs such a loop as one stage of `progress`. Fails, with some calls left out, if that is cancelled.
Status parallelFor(const char* stage, std::size_t count, Progress& progress,
                   const std::function<void(std::size_t)>& work);

/// Caps the threads that parallelFor uses from now on; 0 means one for each core.
void setThreadLimit(int threads);

} // namespace tuff
