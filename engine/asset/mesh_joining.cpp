#include "engine/asset/mesh_joining.hpp"

#include "engine/document/layer_motion.hpp"
#include "engine/mesh/atlas/packer.hpp"
#include "engine/mesh/volume_mesher.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

/// Where a piece's lightmap goes in the joined one.
struct LightmapSquare {
    glm::vec2 corner{0};
    float edge = 1;
};

/// Twice the area of a piece's triangles.
double doubledAreaOf(const JoinedPiece& piece) {
    double area = 0;
    for (const Primitive& primitive : piece.mesh->primitives) {
        for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
            const auto side = [&](std::size_t corner) {
                return piece.toJoined.matrix * Real3(primitive.positions[primitive.indices[i + corner]] -
                                                     primitive.positions[primitive.indices[i]]);
            };
            area += glm::length(glm::cross(side(1), side(2)));
        }
    }
    return area;
}

/// Each piece gets a square in proportion to its surface.
std::vector<LightmapSquare> shareOutLightmap(const std::vector<JoinedPiece>& pieces) {
    constexpr double largestEdge = 256;
    std::vector<double> areas(pieces.size());
    std::ranges::transform(pieces, areas.begin(), doubledAreaOf);
    const double largest = std::max(std::ranges::max(areas), 1e-300);
    std::vector<Int2> sizes(pieces.size());
    std::ranges::transform(areas, sizes.begin(), [&](double area) {
        return Int2(std::max(1, static_cast<int>(largestEdge * std::sqrt(area / largest))));
    });
    const PackedSquare packed = packIntoSquare(sizes);
    const auto edge = static_cast<float>(packed.edge);
    std::vector<LightmapSquare> squares(pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        squares[i] = {glm::vec2(packed.corners[i]) / edge, static_cast<float>(sizes[i].x) / edge};
    }
    return squares;
}

void appendTransformed(Primitive& out, const Primitive& source, const AffineMap& map,
                       const LightmapSquare& square) {
    const auto first = static_cast<std::uint32_t>(out.positions.size());
    const glm::dmat3 normalMatrix = glm::transpose(glm::inverse(map.matrix));
    for (const glm::vec3& position : source.positions) {
        out.positions.emplace_back(map(Real3(position)));
    }
    for (const glm::vec3& normal : source.normals) {
        out.normals.emplace_back(glm::normalize(normalMatrix * Real3(normal)));
    }
    for (const glm::vec2& uv : source.lightmapUvs) {
        out.lightmapUvs.push_back(square.corner + uv * square.edge);
    }
    out.uvs.insert(out.uvs.end(), source.uvs.begin(), source.uvs.end());
    out.colours.insert(out.colours.end(), source.colours.begin(), source.colours.end());
    const std::size_t second = glm::determinant(map.matrix) < 0 ? 2 : 1;
    for (std::size_t i = 0; i < source.indices.size(); i += 3) {
        for (const std::size_t corner : {i, i + second, i + 3 - second}) {
            out.indices.push_back(first + source.indices[corner]);
        }
    }
}

} // namespace

Result<int> MeshJoiner::add(const std::vector<JoinedPiece>& pieces, bool visible) {
    for (const JoinedPiece& piece : pieces) {
        for (const Primitive& primitive : piece.mesh->primitives) {
            // With its joint and its weight, a vertex is nearly twice as large.
            vertexCount_ += primitive.positions.size() * (piece.joint ? 2 : 1);
        }
    }
    if (vertexCount_ > options_.mostVertices) {
        return tooLargeAMesh();
    }
    const std::vector<LightmapSquare> squares =
        visible && options_.lightmap ? shareOutLightmap(pieces) : std::vector<LightmapSquare>(pieces.size());
    AssetMesh& joined = asset_.meshes.emplace_back();
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        TUFF_CHECK(progress_.status());
        for (const Primitive& primitive : pieces[i].mesh->primitives) {
            Primitive& out = joined.primitiveOf(primitive.material);
            appendTransformed(out, primitive, pieces[i].toJoined, squares[i]);
            if (const std::optional<std::uint16_t> joint = pieces[i].joint) {
                out.joints.resize(out.positions.size(), *joint);
            }
        }
    }
    return static_cast<int>(asset_.meshes.size()) - 1;
}

Result<LayerMeshes> joinMeshes(Asset& asset, const std::vector<PlacedMeshes>& layers,
                               const AssetOptions& options, const Progress& progress) {
    const std::vector<AssetMesh> sources = std::exchange(asset.meshes, {});
    std::map<int, std::vector<JoinedPiece>> levels;
    std::map<NodeRole, std::vector<JoinedPiece>> colliders;
    std::vector<LiquidVolume> liquids;
    for (const auto& [meshes, toJoined] : layers) {
        for (const TileMeshes& tile : meshes.tiles) {
            for (const auto& [level, mesh] : tile.levels) {
                levels[level].push_back({&sources[mesh], toJoined});
            }
            for (const auto& [mesh, role] : tile.colliders) {
                colliders[role].push_back({&sources[mesh], toJoined});
            }
        }
        for (LiquidVolume liquid : meshes.liquids) {
            for (AffineMap& box : liquid.boxes) {
                box = toJoined.after(box);
            }
            liquids.push_back(std::move(liquid));
        }
    }

    MeshJoiner joiner(asset, options, progress);
    TileMeshes joined;
    for (const auto& [level, pieces] : levels) {
        TUFF_TRY(mesh, joiner.add(pieces, true));
        joined.levels[level] = mesh;
    }
    if (colliders.contains(NodeRole::MeshCollider)) {
        TUFF_TRY(mesh, joiner.add(colliders[NodeRole::MeshCollider], false));
        joined.colliders.push_back({mesh, NodeRole::MeshCollider});
    }
    for (const JoinedPiece& box : colliders[NodeRole::BoxCollider]) {
        TUFF_TRY(mesh, joiner.add({box}, false));
        // A box that is turned within the mesh is only a convex shape there.
        const bool upright = exactAxesOf(box.toJoined.matrix).has_value();
        joined.colliders.push_back({mesh, upright ? NodeRole::BoxCollider : NodeRole::ConvexCollider});
    }
    return LayerMeshes{{joined}, liquids};
}

} // namespace tuff
