#pragma once

#include "engine/asset/shape.hpp"

namespace tuff {

/// The meshes of one tile of a layer.
struct TileMeshes {
    Int3 tile{0};
    /// The index of the tile's mesh at each level of detail.
    std::map<int, int> levels;
    std::vector<int> colliders;
    /// Collider boxes that are turned within the mesh, so that they count as convex shapes.
    std::vector<int> turnedBoxes;
};

/// The levels of detail that go into one file.
struct LevelRange {
    int first = 0;
    int last = 0;
};

Primitive boxPrimitive(const Box& box, const GridToMesh& toMesh);
/// Fails if that is too many collider boxes for one file.
Status checkBoxCount(std::size_t boxes);

/// Makes the meshes, materials and textures of an asset. Meshes get their numbers at once, and their
/// triangles in `finish`, when all that shares the atlas is known.
class MeshMaker {
public:
    MeshMaker(Asset& asset, MaterialBaker& baker, LevelRange levels, Progress& progress)
        : asset_(asset), baker_(baker), options_(baker.options()), levels_(levels), progress_(progress) {}

    /// Adds all tiles, levels of detail and colliders of one volume. `skipped` are sides in the volume's own
    /// grid.
    Result<std::vector<TileMeshes>> add(const Volume& voxels, const GridToMesh& toMesh, FaceSet skipped,
                                        Collider collider, const SmoothWorld* world);
    /// A shape whose meshes have their numbers already.
    void add(std::unique_ptr<MeshShape> shape) { shapes_.push_back(std::move(shape)); }
    Status finish();

private:
    using MeshOfTile = std::map<MeshShape::Tile, int>;

    Result<MeshOfTile> addShape(ShapeRequest request);
    Status addCoarse(const ShapeRequest& fine, TileMeshes& tile);
    Status addBoxes(const ShapeRequest& fine, Collider collider, TileMeshes& tile);

    Asset& asset_;
    MaterialBaker& baker_;
    const AssetOptions& options_;
    LevelRange levels_;
    Progress& progress_;
    std::vector<std::unique_ptr<MeshShape>> shapes_;
    std::uint64_t vertexCount_ = 0;
    std::size_t boxCount_ = 0;
};

} // namespace tuff
