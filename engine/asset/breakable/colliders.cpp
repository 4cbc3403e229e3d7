#include "engine/asset/breakable/colliders.hpp"

#include "engine/asset/conventions.hpp"
#include "engine/asset/mesh_maker.hpp"
#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/mesh/box_cover.hpp"

#include <algorithm>

namespace tuff {
namespace {

/// Rigid bodies of more shapes than these slow a game down when they fall.
constexpr std::size_t mostAutomaticCells = 4096;
constexpr std::size_t mostCells = 20'000;

/// In voxels.
struct PieceShapes {
    std::vector<Aabb> boxes;
    std::vector<ConvexCell> hulls;
};

PieceShapes cellsOf(const ColliderRequest& request, std::size_t place, int piece, std::size_t most) {
    PieceShapes shapes;
    if (const ConvexCuttable* cuttable = request.fracture.cells) {
        for (const ConvexCuttable::Cell* cell : cuttable->cellsOf(piece)) {
            cell->box ? shapes.boxes.push_back(cell->shape.extent()) : shapes.hulls.push_back(cell->shape);
        }
        return shapes;
    }
    Progress unwatched;
    for (const Box& box :
         coverWithBoxes(request.volumes[place], most, unwatched).value_or(std::vector<Box>())) {
        shapes.boxes.push_back({box.min, box.max});
    }
    return shapes;
}

/// Points whose convex hull is the piece's.
std::vector<Real3> cornersOf(const Fracture& fracture, int piece) {
    std::vector<Real3> corners;
    if (fracture.cells) {
        for (const ConvexCuttable::Cell* cell : fracture.cells->cellsOf(piece)) {
            corners.insert(corners.end(), cell->shape.corners.begin(), cell->shape.corners.end());
        }
        return corners;
    }
    for (const CellRun& run : fracture.cuttable->voxelsOf(piece)) {
        for (int corner = 0; corner < 8; ++corner) {
            corners.emplace_back(Int3(run.begin, run.y, run.z) +
                                 childCorner(corner) * Int3(run.end - run.begin, 1, 1));
        }
    }
    return corners;
}

/// A discrete oriented polytope: the piece's box, trimmed along the 26 directions of a cube and along its
/// cuts.
PieceShapes enclosureOf(const Fracture& fracture, int piece, PieceCollider kind) {
    const std::vector<Real3> corners = cornersOf(fracture, piece);
    Aabb extent;
    for (const Real3& corner : corners) {
        extent.include(corner);
    }
    if (kind == PieceCollider::Box) {
        return {{extent}};
    }
    std::vector<Real3> directions;
    forEachCell({Int3(-1), Int3(2)}, [&](Int3 step) {
        if (step != Int3(0)) {
            directions.push_back(glm::normalize(Real3(step)));
        }
    });
    for (const Polygon& cap : fracture.cells ? fracture.cells->capsOf(piece) : std::vector<Polygon>()) {
        const Real3 normal = glm::normalize(areaVectorOf(cap));
        if (std::ranges::none_of(directions,
                                 [&](Real3 known) { return glm::dot(known, normal) > 1 - 1e-6; })) {
            directions.push_back(normal);
        }
    }
    ConvexCell hull = ConvexCell::of(extent.grown(1).cells());
    for (const Real3& direction : directions) {
        const Real3 farthest =
            std::ranges::max(corners, {}, [&](Real3 corner) { return glm::dot(corner, direction); });
        if (std::optional halves = split(hull, {direction, farthest})) {
            hull = std::move(halves->front());
        }
    }
    return {{}, {hull}};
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
    ColliderMaker(Asset& asset, const Conventions& conventions, double edge)
        : asset_(asset), conventions_(conventions), edge_(edge) {}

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
        for (const ConvexCell& hull : shapes.hulls) {
            AssetNode& node = addNode(NodeRole::ConvexCollider, piece);
            node.mesh = addMesh(node.name, hullPrimitive(hull, {.edge = edge_, .shift = -centre}));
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
        asset_.meshes.emplace_back(AssetMesh{name}).primitives.push_back(std::move(primitive));
        return static_cast<int>(asset_.meshes.size()) - 1;
    }

    Asset& asset_;
    Conventions conventions_;
    double edge_;
    std::map<std::array<double, 3>, int> boxMeshes_;
};

} // namespace

Status addColliders(const ColliderRequest& request, const Conventions& conventions, Asset& asset,
                    Progress& progress) {
    if (request.kind == PieceCollider::None) {
        return {};
    }
    const Fracture& fracture = request.fracture;
    const std::vector<int> leaves = fracture.tree.leaves();
    std::vector<PieceShapes> shapes(leaves.size());
    const std::size_t most = request.kind == PieceCollider::Auto ? mostAutomaticCells : mostCells;
    const bool triesCells = request.kind == PieceCollider::Auto || request.kind == PieceCollider::Cells;
    std::atomic<std::size_t> count = 0;
    TUFF_CHECK(parallelFor("Making colliders", triesCells ? leaves.size() : 0, progress, [&](std::size_t i) {
        if (count <= most) {
            shapes[i] = cellsOf(request, i, leaves[i], most);
            count += shapes[i].boxes.size() + shapes[i].hulls.size();
        }
    }));
    if (count > most && request.kind == PieceCollider::Cells) {
        return fail("there would be more than {} colliders; set <collider> to hull", groupDigits(most));
    }
    TUFF_CHECK(
        parallelFor("Making colliders", triesCells && count <= most ? 0 : leaves.size(), progress,
                    [&](std::size_t i) { shapes[i] = enclosureOf(fracture, leaves[i], request.kind); }));

    ColliderMaker maker(asset, conventions, request.edge);
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        maker.add(shapes[i], fracture.tree.pieces[leaves[i]].centre, asset.roots.front().children[i]);
    }
    return {};
}

} // namespace tuff
