#pragma once

#include "engine/volume/selection.hpp"
#include "engine/voxelize/snapped_mesh.hpp"

#include <map>

namespace tuff {

/// A set of cells for each object, by the object's index.
using CellsByObject = std::map<std::uint32_t, Selection>;

struct VoxelizedShells {
    Volume voxels;
    /// How often rays met the surface, which measures its area.
    std::size_t crossings = 0;
    /// Each cell belongs to one object: that of its surface, or of the nearest surface above it.
    CellsByObject owned;
    /// The owned cells that can be seen from outside.
    CellsByObject exposed;
};

struct ShellOptions {
    MeshFill fill = MeshFill::Solid;
    ColourSampling sampling = ColourSampling::Average;
    /// Whether to say whose each cell is.
    bool findOwners = false;
    /// The crossings of the whole model, if the mesh is a part of it. They set the number of samples for each
    /// voxel.
    std::size_t crossingsInAll = 0;
};

/// The mesh's triangles as voxels, in its own grid.
Result<VoxelizedShells> voxelizeShells(const SnappedMesh& mesh, const ShellOptions& options,
                                       Progress& progress);

} // namespace tuff
