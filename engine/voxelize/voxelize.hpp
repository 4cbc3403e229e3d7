#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"
#include "engine/parameters/parameter_table.hpp"
#include "engine/voxelize/triangle_mesh.hpp"

namespace tuff {

inline constexpr int highestResolution = 8192;

enum class MeshFill { Solid, Surface };
enum class ColourSampling { Average, Centre };
enum class MeshObjects { Separate, Merged };

struct VoxelizeOptions {
    int resolution = 64;
    std::optional<double> voxelSize;
    /// Points that lie on a small lattice become a voxel each, whatever the resolution.
    bool prefersLattice = false;
    MeshFill fill = MeshFill::Solid;
    ColourSampling sampling = ColourSampling::Average;
    MeshObjects objects = MeshObjects::Separate;
    /// The map from the mesh's axes to Tuff's. It does not mirror.
    AxisMap axes;
};

/// A document with the mesh's size and place, and a layer for each of its objects; `layerName` is for what
/// has no name. The mesh may have holes, flipped faces and shells that overlap. One whose faces lie between
/// cells gives exactly the cells that it encloses.
Result<Document> voxelize(const TriangleMesh& mesh, const VoxelizeOptions& options,
                          const std::string& layerName, Warnings& warnings, Progress& progress);

} // namespace tuff
