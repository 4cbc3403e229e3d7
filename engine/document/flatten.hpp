#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/placement.hpp"

namespace tuff {

/// The most cells that one layer may be resampled into.
inline constexpr double mostResampledCells = 1 << 30;

/// The visible layers in one grid whose origin and axes are the world's.
struct FlatModel {
    Volume volume;
    Length voxelSize = defaultVoxelSize;
    Warnings warnings;
};

/// Fails if a posed layer would span too many cells to be resampled.
Status checkPosedSize(const Box& cells, std::string_view layerName);
std::string resampledPosesWarning(std::size_t layers);

/// The finest voxel size among the volumes that hold anything.
Length finestVoxelSize(const std::vector<PlacedVolume>& placed);

/// Merges the visible layers at the finest voxel size. A layer whose cells do not match that grid is
/// sampled at cell centres, and one that a pose turns or scales is resampled without holes. Both give a
/// warning. Poses of whole voxels and quarter turns are exact, to the half voxel by which a turn may miss the
/// grid.
Result<FlatModel> flatten(const Document& document, Progress& progress);
/// Merges only the given volumes of a document, and at another voxel size if that is given.
Result<FlatModel> flatten(const Document& document, std::vector<PlacedVolume> layers, Progress& progress,
                          std::optional<Length> voxelSize = {});

enum class UnseenLayers { Keep, Drop };

/// Copies a document's layer tree with every volume in the grid that `flatten` would use, no transforms or
/// poses, copies in place of links, and groups in place of attached children. Unseen layers are the hidden
/// ones and a flipbook's other frames. `origins` gets what each new volume was made from.
Result<Document> inOneGrid(const Document& document, UnseenLayers unseen, Warnings& warnings,
                           Progress& progress, std::map<LayerId, PlacedVolume>* origins = nullptr);

} // namespace tuff
