#pragma once

#include "engine/asset/colliders/collider_plan.hpp"
#include "engine/asset/colliders/liquid_volumes.hpp"
#include "engine/asset/shape.hpp"

namespace tuff {

struct ColliderMesh {
    int mesh = 0;
    NodeRole role = NodeRole::BoxCollider;
};

/// The meshes of one tile of a layer.
struct TileMeshes {
    Int3 tile{0};
    /// The index of the tile's mesh at each level of detail.
    std::map<int, int> levels;
    std::vector<ColliderMesh> colliders;
};

struct LayerMeshes {
    std::vector<TileMeshes> tiles;
    std::vector<LiquidVolume> liquids;
};

struct LayerRequest {
    Volume voxels;
    GridToMesh toMesh;
    /// Sides in the volume's own grid.
    FaceSet skipped;
    ColliderPlan collider;
    const SmoothWorld* world = nullptr;
    /// If this is false, the layer gets only colliders.
    bool drawn = true;
};

/// The levels of detail that go into one file.
struct LevelRange {
    int first = 0;
    int last = 0;
};

Primitive boxPrimitive(const Box& box, const GridToMesh& toMesh);
/// Makes the meshes, materials and textures of an asset. Meshes get their numbers at once, and their
/// triangles in `finish`, when all that shares the atlas is known.
class MeshMaker {
public:
    MeshMaker(Asset& asset, MaterialBaker& baker, LevelRange levels, Progress& progress)
        : asset_(asset), baker_(baker), options_(baker.options()), levels_(levels), progress_(progress) {}

    /// Adds all tiles, levels of detail and colliders of one volume.
    Result<LayerMeshes> add(const LayerRequest& layer);
    /// A shape whose meshes have their numbers already.
    void add(std::unique_ptr<MeshShape> shape) { shapes_.push_back(std::move(shape)); }
    Status finish();

private:
    using MeshOfTile = std::map<MeshShape::Tile, int>;

    /// A collider's mesh that is still to be welded, and perhaps simplified.
    struct RawCollider {
        int mesh = 0;
        ColliderPlan plan;
        double voxelEdge = 1;
    };

    Result<MeshOfTile> addShape(ShapeRequest request);
    Status addCoarse(const ShapeRequest& fine, TileMeshes& tile);
    Status addColliders(const ShapeRequest& fine, const ColliderPlan& plan, std::vector<TileMeshes>& tiles);

    Asset& asset_;
    MaterialBaker& baker_;
    const AssetOptions& options_;
    LevelRange levels_;
    Progress& progress_;
    std::vector<std::unique_ptr<MeshShape>> shapes_;
    std::uint64_t vertexCount_ = 0;
    std::vector<RawCollider> rawColliders_;
};

} // namespace tuff
