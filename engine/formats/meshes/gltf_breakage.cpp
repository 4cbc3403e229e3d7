#include "engine/asset/breakable/breakable.hpp"
#include "engine/formats/meshes/gltf_parts.hpp"

namespace tuff::gltf {

Json describeBreakage(const Breakage& breakage) {
    const PieceTree& tree = breakage.tree;
    Json json{{"version", 1},
              {"style", breakage.style == CutStyle::Voxel ? "voxel" : "plane"},
              {"cuts", tree.cuts},
              {"bonds", Json::array()}};
    for (const Piece& piece : tree.pieces) {
        json["pieces"].push_back({{"parent", piece.parent ? Json(*piece.parent) : Json()},
                                  {"children", piece.children},
                                  {"volume", piece.volume},
                                  {"centre", toArray(piece.centre)},
                                  {"plug", piece.plug.has_value()}});
    }
    const BondGraph graph = tree.graphOf(tree.leaves());
    for (const Bond& bond : graph.bonds) {
        json["bonds"].push_back({{"pieces", {graph.pieces[bond.ends[0]], graph.pieces[bond.ends[1]]}},
                                 {"area", bond.area},
                                 {"centroid", toArray(bond.centroid)},
                                 {"normal", toArray(bond.normal)}});
    }
    return json;
}

} // namespace tuff::gltf
