#include "engine/formats/meshes/breakage_json.hpp"

namespace tuff {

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
                                  {"centre", toJson(piece.centre + 0.0)},
                                  {"plug", piece.plug.has_value()}});
    }
    const BondGraph graph = tree.graphOf(tree.leaves());
    for (const Bond& bond : graph.bonds) {
        json["bonds"].push_back({{"pieces", {graph.pieces[bond.ends[0]], graph.pieces[bond.ends[1]]}},
                                 {"area", bond.area},
                                 {"centroid", toJson(bond.centroid + 0.0)},
                                 {"normal", toJson(bond.normal + 0.0)}});
    }
    return json;
}

} // namespace tuff
