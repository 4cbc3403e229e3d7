#pragma once

#include "engine/document/document.hpp"

// Simpler forms of a document's layer tree, for files that cannot hold all of it. Every voxel stays where it
// is.
namespace tuff {

/// Leaves out the reference pictures and their linked copies. One that has children becomes a plain group.
Document withoutReferences(Document document);
/// The same for markers.
Document withoutMarkers(Document document);

/// How many layers are children of a layer that is no group.
std::size_t countAttached(const Document& document);

/// Puts each layer that has attached children into a new group, together with them.
Document withChildrenInGroups(Document document);

} // namespace tuff
