#include "engine/fracture/piece_tree.hpp"

#include "engine/core/disjoint_sets.hpp"

#include <limits>

namespace tuff {

void Contacts::add(int from, int to, const SharedFaces& faces) {
    if (from != to) {
        SharedFaces& sum = (*this)[std::minmax(from, to)];
        sum.area += faces.area;
        sum.moment += faces.moment;
        sum.facing += from < to ? faces.facing : -faces.facing;
    }
}

void Contacts::addTouch(int from, int to, Real3 point) {
    constexpr double area = 1.0 / 16;
    add(from, to, {area, point * area});
}

std::vector<std::vector<int>> islands(const BondGraph& graph, const std::vector<bool>& broken) {
    DisjointSets sets(graph.pieces.size());
    for (std::size_t i = 0; i < graph.bonds.size(); ++i) {
        if (!broken[i]) {
            sets.join(graph.bonds[i].ends[0], graph.bonds[i].ends[1]);
        }
    }
    std::vector<std::vector<int>> found;
    const std::vector<int> numbers = sets.numbers();
    for (int place = 0; place < std::ssize(numbers); ++place) {
        found.resize(std::max<std::size_t>(found.size(), numbers[place] + 1));
        found[numbers[place]].push_back(place);
    }
    return found;
}

std::vector<int> PieceTree::frontier(int count) const {
    std::vector<bool> inside(pieces.size());
    int shards = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        inside[i] = !pieces[i].parent;
        shards += inside[i] && !pieces[i].plug ? 1 : 0;
    }
    for (const int cut : cuts) {
        const Piece& piece = pieces[cut];
        if (!piece.plug && shards >= count) {
            break;
        }
        inside[cut] = false;
        std::fill_n(inside.begin() + piece.children.front(), piece.children.size(), true);
        shards += piece.plug ? 0 : static_cast<int>(piece.children.size()) - 1;
    }
    std::vector<int> found;
    for (int i = 0; i < std::ssize(inside); ++i) {
        if (inside[i]) {
            found.push_back(i);
        }
    }
    return found;
}

std::vector<int> PieceTree::leaves() const {
    return frontier(std::numeric_limits<int>::max());
}

std::vector<int> PieceTree::placesIn(const std::vector<int>& frontier) const {
    std::vector<int> places(pieces.size(), -1);
    for (int place = 0; place < std::ssize(frontier); ++place) {
        places[frontier[place]] = place;
    }
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (const std::optional<int> parent = pieces[i].parent; parent && places[i] < 0) {
            places[i] = places[*parent];
        }
    }
    return places;
}

BondGraph PieceTree::graphOf(const std::vector<int>& frontier) const {
    BondGraph graph{frontier};
    for (const int piece : frontier) {
        graph.centres.push_back(pieces[piece].centre);
    }
    const std::vector<int> places = placesIn(frontier);
    Contacts merged;
    for (const auto& [leaves, faces] : contacts) {
        merged.add(places[leaves.first], places[leaves.second], faces);
    }
    for (const auto& [ends, faces] : merged) {
        Bond bond{{ends.first, ends.second}, faces.area, faces.moment / faces.area};
        // Where one piece grips the other from both sides, the normals cancel out.
        const bool cancelled = glm::length(faces.facing) < faces.area * 1e-9;
        const Real3 across =
            cancelled ? graph.centres[ends.second] - graph.centres[ends.first] : faces.facing;
        bond.normal = glm::length(across) > 0 ? glm::normalize(across) : bond.normal;
        graph.bonds.push_back(bond);
    }
    return graph;
}

int PieceTree::shardsAmong(const std::vector<int>& some) const {
    return static_cast<int>(std::ranges::count_if(some, [&](int piece) { return !pieces[piece].plug; }));
}

PieceTree PieceTree::placed(Real3 shift, double scale) const {
    PieceTree tree = *this;
    for (Piece& piece : tree.pieces) {
        piece.volume *= scale * scale * scale;
        piece.centre = (piece.centre + shift) * scale;
    }
    for (auto& [leaves, faces] : tree.contacts) {
        faces = {faces.area * scale * scale, (faces.moment + shift * faces.area) * (scale * scale * scale),
                 faces.facing * (scale * scale)};
    }
    return tree;
}

} // namespace tuff
