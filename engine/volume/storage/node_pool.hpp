#pragma once

#include "engine/volume/node.hpp"

namespace tuff::detail {

/// Takes a new node and returns the one node with that content, holding a reference for the caller.
SharedNode* intern(SharedNode* candidate);

/// Frees an interned node whose last reference has gone.
void retire(SharedNode* node);

} // namespace tuff::detail
