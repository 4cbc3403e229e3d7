#pragma once

namespace tuff {

struct AtlasOptions {
    /// To a voxel's edge.
    int texels = 1;
    /// At least this many texels around each chart.
    int padding = 2;
    /// The longest side of a page: a power of two.
    int pageEdge = 4096;

    /// In whole voxels, so that every face starts at a multiple of `texels`.
    int paddingCells() const { return (padding + texels - 1) / texels; }
    /// The longest side of a chart that fits a page, in voxels.
    int longestChart() const { return pageEdge / texels - 2 * paddingCells(); }
};

} // namespace tuff
