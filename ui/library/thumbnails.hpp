#pragma once

#include "engine/document/world_box.hpp"
#include "engine/formats/format.hpp"
#include "engine/image/image.hpp"
#include "ui/library/scanning.hpp"

#include <cstdint>

namespace tuff {

/// A larger file is not read just for its picture.
inline constexpr std::uint64_t largestThumbnailedFile = std::uint64_t{64} << 20;

/// What the library shows of an item.
struct Thumbnail {
    /// It has no pixels if the file is too large, or has no voxels.
    Image image;
    /// The box around the model. It is empty for a file that is a picture.
    WorldBox box;
    Length voxelSize = defaultVoxelSize;
    /// As in LoadedDocument.
    bool statesVoxelSize = false;
    /// The size of a model that is one tile, and otherwise 0.
    Int3 tileSize{0};
};

/// Reads and draws an item, unless the folder `cache` has its thumbnail for that path, size and time. Fails
/// for a file that cannot be read. A cache that cannot be used is done without.
Result<Thumbnail> thumbnailOf(const LibraryItem& item, const FormatRegistry& formats, const Path& cache,
                              Progress& progress);

/// Deletes the oldest thumbnails beyond that many.
void pruneThumbnails(const Path& cache, std::size_t most);

} // namespace tuff
