#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace tuff {

/// The edge of the blocks in which engines compress a texture. A block has room for only two free colours.
inline constexpr int compressionBlockEdge = 4;

struct AtlasOptions {
    /// The texels along a voxel's edge.
    int texels = compressionBlockEdge;
    /// The least number of texels around each chart.
    int padding = 2;
    /// The longest side of a page: a power of two.
    int pageEdge = 4096;
    /// The most texels in all pages together.
    std::int64_t mostTexels = std::int64_t{1} << 29;
    /// Each face has one colour, so it can be painted as one pixel.
    bool flatFaces = false;
    /// Light is to be baked into the faces, so no two share their texels.
    bool bakeLight = false;

    /// The padding in whole voxels, so that every face starts at a multiple of `texels`.
    int paddingCells() const { return (padding + texels - 1) / texels; }
    /// The longest side of a chart that fits a page, in voxels.
    int longestChart() const { return pageEdge / texels - 2 * paddingCells(); }
    std::size_t mostPages() const {
        return static_cast<std::size_t>(std::min<std::int64_t>(1024, mostTexels / pageEdge / pageEdge));
    }
    /// The texels along the edge of a painted pixel.
    int enlargement() const { return flatFaces && texels % compressionBlockEdge == 0 ? texels : 1; }
};

} // namespace tuff
