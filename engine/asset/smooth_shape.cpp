#include "tuff/asset/shape.hpp"
#include "tuff/mesh/smooth/smooth_mesher.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

class SmoothShape : public Shape {
public:
    SmoothShape(ShapeRequest request, std::vector<SmoothPiece> pieces, Looks& looks)
        : request_(std::move(request)), pieces_(std::move(pieces)) {
        for (const SmoothPiece& piece : pieces_) {
            vertexCount += piece.vertices.size();
            forEachTriangle(piece, [&](std::span<const std::uint32_t, 3>, const SmoothVertex& leader) {
                meshOfTile[keyOf(request_.tiles.tileOf(leader.cell))];
                chartOf(leader, looks);
            });
        }
    }

    Status fill(Looks& looks, std::vector<AssetMesh>& meshes, Progress& progress) override {
        progress.start("Building the mesh", pieces_.size());
        for (SmoothPiece& piece : pieces_) {
            TUFF_CHECK(progress.status());
            fillFrom(std::exchange(piece, {}), looks, meshes);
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

    int chartOf(const SmoothVertex& leader, Looks& looks) const {
        return request_.bare ? Looks::noChart : looks.swatchOf(leader.voxel.colour());
    }

    void fillFrom(const SmoothPiece& piece, Looks& looks, std::vector<AssetMesh>& meshes) const {
        // A vertex has a copy for each mesh, material and swatch that meets at it.
        using Use = std::tuple<std::uint32_t, int, int, int>;
        std::map<Use, std::uint32_t> copies;
        forEachTriangle(piece, [&](std::span<const std::uint32_t, 3> corners, const SmoothVertex& leader) {
            const int mesh = meshOfTile.at(keyOf(request_.tiles.tileOf(leader.cell)));
            const int chart = chartOf(leader, looks);
            Primitive& out = meshes[mesh].primitiveOf(request_.bare ? std::nullopt
                                                                    : looks.materialOf(leader.voxel, chart));
            for (const std::uint32_t corner : corners) {
                const auto [copy, isNew] =
                    copies.try_emplace({corner, mesh, out.material.value_or(0), chart}, out.positions.size());
                if (isNew) {
                    addVertex(piece.vertices[corner], chart, looks, out);
                }
                out.indices.push_back(copy->second);
            }
        });
    }

    void addVertex(const SmoothVertex& vertex, int chart, const Looks& looks, Primitive& out) const {
        out.positions.push_back(request_.toMesh(Real3(vertex.cell) + Real3(vertex.offset)));
        out.normals.emplace_back(glm::normalize(Real3(vertex.normal) / request_.toMesh.cellSize));
        if (chart != Looks::noChart) {
            out.uvs.push_back(looks.atlas.uvOf(chart, {}));
        }
        if (!request_.bare && looks.coloursVertices()) {
            out.colours.push_back(looks.vertexColour(vertex.voxel.colour(), vertex.openness));
        }
    }

    ShapeRequest request_;
    std::vector<SmoothPiece> pieces_;
};

} // namespace

Result<std::unique_ptr<Shape>> makeSmoothShape(const ShapeRequest& request, Looks& looks,
                                               Progress& progress) {
    const MeshOptions options{.transparent =
                                  request.bare ? MaterialSet() : looks.palette().transparentMaterials()};
    // A smooth vertex has two triangles to itself, and so takes half as much room again.
    TUFF_TRY(pieces, meshSmooth(request.volume, options, request.mostVertices * 2 / 3, progress));
    return std::make_unique<SmoothShape>(request, std::move(pieces), looks);
}

} // namespace tuff
