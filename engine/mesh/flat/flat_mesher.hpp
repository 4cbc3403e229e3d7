#pragma once

#include "engine/mesh/flat/face_runs.hpp"
#include "engine/mesh/flat/regions.hpp"

namespace tuff {

/// How a flat region is cut into triangles.
enum class Tessellation {
    /// The fewest triangles that leave no T-junctions.
    Polygons,
    /// The fewest rectangles.
    Rectangles,
    /// A square for each face.
    Squares,
};

struct FlatMeshOptions {
    MeshOptions faces;
    RegionRules regions;
    Tessellation tessellation = Tessellation::Polygons;
    FaceSet skipped;
    /// Checked before they are made.
    std::uint64_t mostVertices = std::uint64_t{1} << 27;
};

/// Meshes a whole volume across its chunks, on all cores. The triangles cover exactly its faces.
Result<std::vector<FacePlane>> meshFlatRegions(const Volume& volume, const FlatMeshOptions& options,
                                               Progress& progress);

} // namespace tuff
