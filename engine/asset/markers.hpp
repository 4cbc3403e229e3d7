#pragma once

#include "engine/asset/parts.hpp"

#include <vector>

namespace tuff {

/// The document's start point as a marker, or nothing.
std::vector<Part> startMarkerOf(const Document& document);

/// Which markers no mesh of the export will carry.
enum class LooseMarkers {
    /// The still ones at the top level.
    TopLevel,
    /// Also those in groups, as each layer gets a file of its own.
    InGroups,
    All,
};

/// Takes markers out of the tree, so that they are no reason for a file or for a node around the model.
std::vector<Part> takeLooseMarkers(std::vector<Part>& parts, LooseMarkers which);

} // namespace tuff
