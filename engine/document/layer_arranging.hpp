#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"

// Changes to the layer tree that leave every voxel where it is in the world.
namespace tuff {

/// Null for a layer at the top level.
const Layer* parentOf(const Document& document, LayerId id);
bool hasLinks(const Document& document, LayerId id);
/// Whether a layer, or one in it, keeps a volume that it is rebuilt from, as a sprite's layer does.
bool keepsBase(const Layer& layer);
/// The attachment of a layer from Minecraft. It holds places in the layer's grid, such as those of entities.
inline constexpr const char* minecraftAttachment = "minecraft";
/// Fails if the layer or any of its descendants is locked.
Status checkUnlocked(const Layer& layer);

enum class LayerPosition { Above, Below, Into };
/// Any layer can go into any other. Fails if that would put a layer inside itself, or would need a shear.
Status moveLayer(Document& document, LayerId id, LayerPosition position, LayerId other);

/// Replaces a group by its children. Fails, and changes nothing, if one of them would need a shear.
Status ungroup(Document& document, LayerId id);

/// A copy with new ids. Links inside it follow their sources into the copy.
Layer copyOfLayer(Document& document, const Layer& layer);

/// Cuts the links between a layer, with all that it holds as a group, and the other layers, so that what it
/// shows can change alone. Copies that stay behind remain linked to each other. Returns whether there were
/// any.
bool makeIndependent(Document& document, LayerId id);

/// Puts the voxels of a layer that has its own through `axes`, and turns the grids of the layer and its
/// linked copies the opposite way. The selection goes along. The inverse map undoes it exactly.
Status turnGrid(Document& document, LayerId owner, const AxisMap& axes, const Progress& progress);

/// Replaces some neighbouring layers, given top first, by one layer of voxels named as the last, and returns
/// its id. Hidden layers and reference pictures inside them are kept below it, and their own attached
/// children become its children. It keeps the last one's pose if that spares resampling.
Result<LayerId> mergeLayers(Document& document, const std::vector<LayerId>& ids, Warnings& warnings,
                            Progress& progress);

} // namespace tuff
