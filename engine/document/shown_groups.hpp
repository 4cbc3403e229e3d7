#pragma once

#include "engine/document/placement.hpp"

#include <functional>

namespace tuff {

/// `layer` puts the group `owner` at that place. It is the group itself, or a linked copy.
using VisitShownGroup =
    std::function<void(const Layer& layer, const Layer& owner, const Placement& placement)>;

/// Visits each visible appearance of a group, top first.
void forEachShownGroup(const Document& document, const VisitShownGroup& visit);

} // namespace tuff
