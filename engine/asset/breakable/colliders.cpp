#include "engine/asset/breakable/colliders.hpp"

#include "engine/asset/conventions.hpp"
#include "engine/asset/mesh_maker.hpp"
#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/mesh/box_cover.hpp"

namespace tuff {
namespace {

constexpr std::size_t mostColliders = 100'000;

/// In voxels.
struct PieceShapes {
    std::vector<Aabb> boxes;
    std::vector<const ConvexCell*> hulls;
};

PieceShapes shapesOf(const ConvexCuttable& cuttable, int piece, PieceCollider kind) {
    PieceShapes shapes;
    Aabb all;
    for (const ConvexCuttable::Cell* cell : cuttable.cellsOf(piece)) {
        const Aabb extent = cell->shape.extent();
        all.include(extent.low);
        all.include(extent.high);
        cell->box ? shapes.boxes.push_back(extent) : shapes.hulls.push_back(&cell->shape);
    }
    return kind == PieceCollider::Box ? PieceShapes{{all}} : shapes;
}

PieceShapes shapesOf(const Volume& volume, PieceCollider kind) {
    Progress unwatched;
    PieceShapes shapes;
    for (const Box& box : kind == PieceCollider::Box ? std::vector{volume.bounds()}
                                                     : *coverWithBoxes(volume, mostColliders, unwatched)) {
        shapes.boxes.push_back({box.min, box.max});
    }
    return shapes;
}

Primitive hullPrimitive(const ConvexCell& cell, const GridToMesh& toMesh) {
    Primitive primitive;
    std::ranges::transform(cell.corners, std::back_inserter(primitive.positions), toMesh);
    for (const std::vector<int>& face : cell.faces) {
        for (std::size_t i = 2; i < face.size(); ++i) {
            for (const int corner : {face[0], face[i - 1], face[i]}) {
                primitive.indices.push_back(corner);
            }
        }
    }
    return primitive;
}

class ColliderMaker {
public:
    ColliderMaker(Asset& asset, MaterialBaker& baker, double edge)
        : asset_(asset), conventions_(conventionsOf(baker.options().preset)), edge_(edge),
          material_(conventions_.knowsColliders ? std::nullopt : std::optional(baker.invisibleMaterial())) {}

    /// `centre` is the piece's, in voxels.
    void add(const PieceShapes& shapes, Real3 centre, AssetNode& piece) {
        for (const Aabb& box : shapes.boxes) {
            // Boxes of one size share a mesh, unless the program wants each in the space of its piece.
            const bool shared = !conventions_.collidersInMeshes;
            const Real3 size = box.high - box.low;
            const Real3 origin = shared ? (box.low + box.high) / 2.0 : centre;
            AssetNode& node = addNode(NodeRole::BoxCollider, piece);
            node.origin += (origin - centre) * edge_;
            const auto [known, isNew] = boxMeshes_.try_emplace({size.x, size.y, size.z});
            if (isNew || !shared) {
                known->second =
                    addMesh(node.name, boxPrimitive({Int3(0), Int3(1)}, {edge_, size, box.low - origin}));
            }
            node.mesh = known->second;
        }
        for (const ConvexCell* hull : shapes.hulls) {
            AssetNode& node = addNode(NodeRole::ConvexCollider, piece);
            node.mesh = addMesh(node.name, hullPrimitive(*hull, {.edge = edge_, .shift = -centre}));
        }
    }

private:
    AssetNode& addNode(NodeRole role, AssetNode& piece) const {
        piece.children.push_back({.name = conventions_.colliderName(piece.name, role, piece.children.size()),
                                  .origin = piece.origin,
                                  .role = role});
        return piece.children.back();
    }

    int addMesh(const std::string& name, Primitive primitive) {
        primitive.material = material_;
        asset_.meshes.emplace_back(AssetMesh{name}).primitives.push_back(std::move(primitive));
        return static_cast<int>(asset_.meshes.size()) - 1;
    }

    Asset& asset_;
    Conventions conventions_;
    double edge_;
    std::optional<int> material_;
    std::map<std::array<double, 3>, int> boxMeshes_;
};

} // namespace

Status addColliders(const ColliderRequest& request, MaterialBaker& baker, Asset& asset, Progress& progress) {
    if (request.kind == PieceCollider::None) {
        return {};
    }
    const Fracture& fracture = request.fracture;
    const std::vector<int> leaves = fracture.tree.leaves();
    std::vector<PieceShapes> shapes(leaves.size());
    std::atomic<std::size_t> count = 0;
    TUFF_CHECK(parallelFor("Making colliders", leaves.size(), progress, [&](std::size_t i) {
        if (count <= mostColliders) {
            shapes[i] = fracture.cells ? shapesOf(*fracture.cells, leaves[i], request.kind)
                                       : shapesOf(request.volumes[i], request.kind);
            count += shapes[i].boxes.size() + shapes[i].hulls.size();
        }
    }));
    if (count > mostColliders) {
        return fail("there would be more than {} colliders; choose a box as the collider",
                    groupDigits(mostColliders));
    }
    ColliderMaker maker(asset, baker, request.edge);
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        maker.add(shapes[i], fracture.tree.pieces[leaves[i]].centre, asset.roots.front().children[i]);
    }
    return {};
}

} // namespace tuff
