#pragma once

#include "engine/volume/node.hpp"

namespace tuff {

/// The bytes of a node itself, without its children's.
std::size_t ownBytes(const Node& node);

/// While this object lives, large octrees that its thread releases are freed on another thread. Its
/// destructor waits for that. A thread may have only one.
class DeferredDeleter {
public:
    DeferredDeleter();
    DeferredDeleter(const DeferredDeleter&) = delete;
    DeferredDeleter& operator=(const DeferredDeleter&) = delete;
    ~DeferredDeleter();
};

} // namespace tuff
