#pragma once

#include "engine/formats/format.hpp"

#include <optional>
#include <string>

namespace tuff::magica {

/// Whether the layers that matter have several voxel sizes.
bool mixesVoxelSizes(const Document& document);

/// Does as `withChildrenInGroups`, and gives each new group the keys of the layer that it stands for.
Document withKeysOnGroups(const Document& document);

/// The document with no clip, or with one that keys can hold: the named one, or else the first. A named clip
/// that they cannot hold, or that is to be merged, becomes a flipbook in place of all layers. It warns of
/// what is left out.
Result<Document> withOneClip(const WriteContext& context, const std::optional<std::string>& name, bool merge);

} // namespace tuff::magica
