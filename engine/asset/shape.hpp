#pragma once

#include "engine/asset/material_baker.hpp"
#include "engine/mesh/flat/face_runs.hpp"

#include <memory>

namespace tuff {

class SmoothWorld;
struct SmoothPiece;

/// Says where the points of a volume's grid go in a mesh.
struct GridToMesh {
    /// The edge of a voxel in metres.
    double edge = 1;
    /// The size of the volume's cells and the position of its origin, in voxels of that edge.
    Real3 cellSize{1};
    Real3 shift{0};

    glm::vec3 operator()(Real3 point) const { return (point * cellSize + shift) * edge; }
};

struct ShapeRequest {
    Volume volume;
    GridToMesh toMesh;
    Topology topology = Topology::Polygons;
    TileGrid tiles;
    FaceSet skipped;
    /// The mesh gets only positions and normals.
    bool bare = false;
    std::uint64_t mostVertices = 0;
    /// If this is not null, a smooth shape comes from the world's fields, in whose grid the volume lies.
    const SmoothWorld* world = nullptr;
    /// A bare mesh gets no normals either.
    bool collider = false;
};

/// The triangles of one volume, which wait for the atlas to be laid out before they can become meshes.
class MeshShape {
public:
    /// A tile's coordinates in the order z, y, x, so that tiles sort that way.
    using Tile = std::array<int, 3>;

    MeshShape() = default;
    MeshShape(const MeshShape&) = delete;
    MeshShape& operator=(const MeshShape&) = delete;
    virtual ~MeshShape() = default;

    /// Writes the meshes that `meshOfTile` names.
    virtual Status fill(MaterialBaker& baker, std::vector<AssetMesh>& meshes, Progress& progress) = 0;

    /// The tiles that have triangles. The caller chooses their meshes.
    std::map<Tile, int> meshOfTile;
    std::uint64_t vertexCount = 0;

    static Tile keyOf(Int3 tile) { return {tile.z, tile.y, tile.x}; }
};

/// Each of these meshes a volume, and adds the charts that the shape needs to the baker.
Result<std::unique_ptr<MeshShape>> makeFlatShape(const ShapeRequest& request, MaterialBaker& baker,
                                                 Progress& progress);
Result<std::unique_ptr<MeshShape>> makeSmoothShape(const ShapeRequest& request, MaterialBaker& baker,
                                                   Progress& progress);

/// One mesh with vertex colours, to be looked at.
Result<Asset> assetOfPieces(std::vector<SmoothPiece> pieces, Length cellEdge, const Palette& palette,
                            Progress& progress);

} // namespace tuff
