#pragma once

#include "engine/core/task.hpp"

namespace tuff {

/// Runs `work` with the caller's progress or else one of its own, and reports a lack of memory as an error.
template <class Work>
auto watched(Progress* given, Work work) {
    Progress own;
    return catchingExceptions([&] { return work(given ? *given : own); });
}

} // namespace tuff
