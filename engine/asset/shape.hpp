#pragma once

#include "engine/asset/looks.hpp"
#include "engine/mesh/flat/face_runs.hpp"

#include <memory>

namespace tuff {

class SmoothWorld;
struct SmoothPiece;

/// Says where the points of a volume's grid go in a mesh.
struct GridToMesh {
    /// The edge of a voxel in metres.
    double edge = 1;
    /// In such voxels: the size of the volume's cells, and where its origin lies.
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
    /// Only positions and normals.
    bool bare = false;
    std::uint64_t mostVertices = 0;
    /// If not null, a smooth shape comes from its fields. The volume is in their grid.
    const SmoothWorld* world = nullptr;
};

/// The triangles of one volume, which wait for the atlas to be laid out before they can become meshes.
class MeshShape {
public:
    /// By z, y and x.
    using Tile = std::array<int, 3>;

    MeshShape() = default;
    MeshShape(const MeshShape&) = delete;
    MeshShape& operator=(const MeshShape&) = delete;
    virtual ~MeshShape() = default;

    /// Writes the meshes that `meshOfTile` names.
    virtual Status fill(Looks& looks, std::vector<AssetMesh>& meshes, Progress& progress) = 0;

    /// The tiles that have triangles. The caller chooses their meshes.
    std::map<Tile, int> meshOfTile;
    std::uint64_t vertexCount = 0;

    static Tile keyOf(Int3 tile) { return {tile.z, tile.y, tile.x}; }
};

/// These add the charts that the shape needs.
Result<std::unique_ptr<MeshShape>> makeFlatShape(const ShapeRequest& request, Looks& looks,
                                                 Progress& progress);
Result<std::unique_ptr<MeshShape>> makeSmoothShape(const ShapeRequest& request, Looks& looks,
                                                   Progress& progress);

/// One mesh with vertex colours, to be looked at.
Result<Asset> assetOfPieces(std::vector<SmoothPiece> pieces, Length cellEdge, const Palette& palette,
                            Progress& progress);

} // namespace tuff
