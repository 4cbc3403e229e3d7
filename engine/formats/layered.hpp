#pragma once

#include "engine/document/flatten.hpp"
#include "engine/formats/format.hpp"

// What the writers of voxel formats share.
namespace tuff {

/// The visible layers, merged, with a warning if any is resampled.
Result<FlatModel> flattenFor(const WriteContext& context);

using WriteLayers = Status (*)(const WriteContext&);

/// Completes a format that keeps layers with its writer, and with the option to merge them first.
Format withLayerWriter(Format format, WriteLayers write);

/// A layer of voxels in the world's grid.
struct FlatLayer {
    std::string name;
    Volume volume;
    bool shown = true;
    /// The attachments of the layer that holds the voxels.
    Attachments attachments;
    /// Where that layer's grid lies, and the size of the world's cells.
    Placement placement;
    Length voxelSize = defaultVoxelSize;
    /// In the world's cells. Nothing if it was never placed.
    std::optional<Real3> pivot;
};

/// The document's layers, bottom first, for a format with a plain list of layers. There is at least one.
Result<std::vector<FlatLayer>> flatLayersOf(const WriteContext& context, UnseenLayers unseen,
                                            std::size_t longestName);

/// Boxes of at most `edge` a side that do not overlap, and between them hold every voxel of the volumes. Each
/// is tight around its voxels. There is none if there are no voxels.
Result<std::vector<Box>> splitIntoParts(std::span<const Volume> volumes, int edge);

} // namespace tuff
