#pragma once

#include "engine/volume/node.hpp"

namespace tuff {

/// The bytes of a node itself, without its children's.
std::size_t ownBytes(const Node& node);

/// While it lives, large trees that this thread lets go of are freed by another. It ends once they all are.
/// A thread may have only one.
class FreeingElsewhere {
public:
    FreeingElsewhere();
    FreeingElsewhere(const FreeingElsewhere&) = delete;
    FreeingElsewhere& operator=(const FreeingElsewhere&) = delete;
    ~FreeingElsewhere();
};

} // namespace tuff
