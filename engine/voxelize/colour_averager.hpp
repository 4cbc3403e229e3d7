#pragma once

#include "engine/voxelize/rays.hpp"

namespace tuff {

/// A voxel of the surface, with the crossing that it comes from.
struct SurfaceCell {
    Int3 cell{0};
    int axis = 0;
    Crossing crossing{};
};

/// Averages, in linear light, the colours that show on a voxel's square when it is seen along an axis. The
/// square is sampled at Hammersley points, which no stripes or checks line up with, and each takes the
/// outermost surface.
class ColourAverager {
public:
    /// Sorts the triangles by the columns of chunks that they come near. The more `crossings`, the fewer
    /// samples.
    ColourAverager(const SnappedMesh& mesh, std::size_t crossings, const Progress& progress);

    /// Averages the colours of the cells of one column of chunks. A cell on which no sample falls gets
    /// nothing. Any thread may call it.
    std::vector<std::optional<Rgb>> average(const Box& tile, std::span<const SurfaceCell> cells,
                                            const Progress& progress) const;

private:
    const SnappedMesh& mesh_;
    /// The sample positions, in subcells from a cell's corner and by rising x.
    std::vector<glm::dvec2> offsets_;
    int tilesAlongX_ = 0;
    std::vector<std::vector<std::uint32_t>> triangles_;
};

/// Whether all its triangles have one colour.
bool hasOneColour(const SnappedMesh& mesh);

} // namespace tuff
