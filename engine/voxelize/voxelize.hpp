#pragma once

#include "engine/core/parameter_table.hpp"
#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"
#include "engine/voxelize/triangle_mesh.hpp"

namespace tuff {

inline constexpr int highestResolution = 8192;

enum class MeshFill { Solid, Surface };

struct VoxelizeOptions {
    int resolution = 64;
    std::optional<double> voxelSize;
    MeshFill fill = MeshFill::Solid;
};

/// A document of one layer, with the mesh's size and place. The mesh may have holes, flipped faces and shells
/// that overlap. One whose faces lie between cells gives exactly the cells that it encloses.
Result<Document> voxelize(const TriangleMesh& mesh, const VoxelizeOptions& options, std::string layerName,
                          Warnings& warnings, Progress& progress);

} // namespace tuff
