#include "engine/asset/shape.hpp"
#include "engine/asset/smooth_world.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

class SmoothShape : public MeshShape {
public:
    SmoothShape(ShapeRequest request, std::vector<SmoothPiece> pieces, MaterialBaker& baker)
        : request_(std::move(request)), bounds_(request_.volume.bounds()), pieces_(std::move(pieces)) {
        for (const SmoothPiece& piece : pieces_) {
            vertexCount += piece.vertices.size();
            forEachTriangle(piece, [&](std::span<const std::uint32_t, 3>, const SmoothVertex& leader) {
                meshOfTile[tileOf(leader)];
                chartOf(leader, baker);
            });
        }
    }

    Status fill(MaterialBaker& baker, std::vector<AssetMesh>& meshes, Progress& progress) override {
        progress.start("Building the mesh", pieces_.size());
        for (SmoothPiece& piece : pieces_) {
            TUFF_CHECK(progress.status());
            fillFrom(std::exchange(piece, {}), baker, meshes);
            progress.advance();
        }
        return {};
    }

private:
    /// A triangle takes its material, its tile and its swatch from its leader.
    template <class Visit>
    void forEachTriangle(const SmoothPiece& piece, Visit visit) const {
        for (std::size_t i = 0; i < piece.indices.size(); i += 3) {
            const std::span<const std::uint32_t, 3> corners(&piece.indices[i], 3);
            const auto vertex = [&](int corner) -> const SmoothVertex& {
                return piece.vertices[corners[corner]];
            };
            const Real3 normal = vertex(0).normal + vertex(1).normal + vertex(2).normal;
            const int axis = mainAxis(normal);
            if (!request_.skipped[2 * axis + (normal[axis] > 0 ? 1 : 0)]) {
                visit(corners, piece.vertices[piece.leaders[i / 3]]);
            }
        }
    }

    /// The surface of a field may reach a little beyond its voxels.
    Tile tileOf(const SmoothVertex& leader) const {
        return keyOf(request_.tiles.tileOf(glm::max(glm::min(leader.cell, bounds_.max - 1), bounds_.min)));
    }

    int chartOf(const SmoothVertex& leader, MaterialBaker& baker) const {
        return request_.bare ? MaterialBaker::noChart : baker.swatchOf(leader.voxel);
    }

    void fillFrom(const SmoothPiece& piece, MaterialBaker& baker, std::vector<AssetMesh>& meshes) const {
        // A vertex has a copy for each mesh, material and swatch that meets at it.
        struct Copy {
            std::array<int, 3> use;
            std::uint32_t index;
            /// Of the same vertex.
            int earlier;
        };
        std::vector<Copy> copies;
        std::vector<int> latest(piece.vertices.size(), -1);
        forEachTriangle(piece, [&](std::span<const std::uint32_t, 3> corners, const SmoothVertex& leader) {
            const int mesh = meshOfTile.at(tileOf(leader));
            const int chart = chartOf(leader, baker);
            Primitive& out = meshes[mesh].primitiveOf(request_.bare ? std::nullopt
                                                                    : baker.materialOf(leader.voxel, chart));
            const std::array use{mesh, out.material.value_or(0), chart};
            for (const std::uint32_t corner : corners) {
                int copy = latest[corner];
                while (copy >= 0 && copies[copy].use != use) {
                    copy = copies[copy].earlier;
                }
                if (copy < 0) {
                    copy = static_cast<int>(copies.size());
                    copies.push_back({use, static_cast<std::uint32_t>(out.positions.size()),
                                      std::exchange(latest[corner], copy)});
                    addVertex(piece.vertices[corner], chart, baker, out);
                }
                out.indices.push_back(copies[copy].index);
            }
        });
    }

    void addVertex(const SmoothVertex& vertex, int chart, const MaterialBaker& baker, Primitive& out) const {
        out.positions.push_back(request_.toMesh(Real3(vertex.cell) + Real3(vertex.offset)));
        if (!request_.collider) {
            out.normals.emplace_back(glm::normalize(Real3(vertex.normal) / request_.toMesh.cellSize));
        }
        if (chart != MaterialBaker::noChart) {
            out.uvs.push_back(baker.atlas.uvOf(chart, {}));
        }
        if (!request_.bare && baker.coloursVertices()) {
            out.colours.push_back(baker.vertexColour(vertex.voxel.colour(), vertex.openness));
        }
    }

    ShapeRequest request_;
    Box bounds_;
    std::vector<SmoothPiece> pieces_;
};

Result<std::vector<SmoothPiece>> meshWorld(const SmoothWorld& world, const AssetOptions& options,
                                           bool withLiquid, std::uint64_t mostVertices, Progress& progress) {
    const std::optional<std::vector<double>>& centre = options.ringCentre;
    const FieldMeshPlan plan =
        world.plan({options.rings, options.ringRadius,
                    centre ? Real3((*centre)[0], (*centre)[1], (*centre)[2]) : world.usualCentre()});
    TUFF_TRY(pieces, meshField(*world.field(WorldPart::Ground), plan, mostVertices, progress));
    if (withLiquid) {
        TUFF_TRY(liquid, meshField(*world.field(WorldPart::Liquid), plan, mostVertices, progress));
        std::ranges::move(liquid, std::back_inserter(pieces));
    }
    return std::move(pieces);
}

} // namespace

Result<std::unique_ptr<MeshShape>> makeSmoothShape(const ShapeRequest& request, MaterialBaker& baker,
                                                   Progress& progress) {
    const MeshOptions options{.transparent =
                                  request.bare ? MaterialSet() : baker.palette().transparentMaterials()};
    // A smooth vertex has two triangles to itself, and so takes half as much room again.
    const std::uint64_t mostVertices = request.mostVertices * 2 / 3;
    TUFF_TRY(pieces, catchingFieldFailure([&] {
                 return request.world ? meshWorld(*request.world, baker.options(), !request.bare,
                                                  mostVertices, progress)
                                      : meshSmooth(request.volume, options, mostVertices, progress);
             }));
    return std::make_unique<SmoothShape>(request, std::move(pieces), baker);
}

Result<Asset> assetOfPieces(std::vector<SmoothPiece> pieces, Length cellEdge, const Palette& palette,
                            Progress& progress) {
    AssetOptions options;
    options.kind = AssetKind::Coloured;
    options.colour = Colouring::Vertex;
    options.topology = Topology::Smooth;
    options.occlusion = true;
    MaterialBaker baker(palette, ~MaterialSet(), options);
    Asset asset{.roots = {{.mesh = 0}}, .meshes = {{}}};
    TUFF_CHECK(SmoothShape({.toMesh = {cellEdge.metres()}}, std::move(pieces), baker)
                   .fill(baker, asset.meshes, progress));
    asset.materials = std::move(baker.materials);
    return asset;
}

} // namespace tuff
