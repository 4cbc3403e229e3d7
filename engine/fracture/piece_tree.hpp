#pragma once

#include "engine/fracture/geometry.hpp"

#include <map>
#include <optional>

namespace tuff {

struct Piece {
    /// Nothing for a separate part of the model or of a plug.
    std::optional<int> parent;
    /// The children's indices, which are consecutive and higher than this piece's.
    std::vector<int> children;
    int depth = 0;
    double volume = 0;
    /// The centre of mass.
    Real3 centre{0};
    /// The number of the bore that removed it.
    std::optional<int> plug;
};

/// The sums over some faces that two pieces share.
struct SharedFaces {
    double area = 0;
    /// The sum of the faces' centroids times their areas.
    Real3 moment{0};
    /// The sum of the faces' normals, from the first piece to the second, times their areas.
    Real3 facing{0};
};

/// The faces that each pair of pieces shares. A key has the lower index first.
class Contacts : public std::map<std::pair<int, int>, SharedFaces> {
public:
    /// The pieces may come in either order. Faces within one piece are left out.
    void add(int from, int to, const SharedFaces& faces);
    /// Adds a contact along an edge or at a corner. It counts as a sixteenth of a voxel's face, with no
    /// normal.
    void addTouch(int from, int to, Real3 point);
};

struct Bond {
    /// Places in the graph's lists, the lower first.
    std::array<int, 2> ends{};
    double area = 0;
    Real3 centroid{0};
    /// The unit normal, from the first end to the second.
    Real3 normal{0, 1, 0};
};

/// How the pieces of one frontier hold together.
struct BondGraph {
    /// Numbers in the tree.
    std::vector<int> pieces;
    std::vector<Real3> centres;
    std::vector<Bond> bonds;
};

/// What has come apart: lists of places in the graph, each rising, in the order of their first members.
/// `broken` has a flag for each bond.
std::vector<std::vector<int>> islands(const BondGraph& graph, const std::vector<bool>& broken);

/// A model at every granularity. A frontier is a list of pieces that holds each leaf, or one of its
/// ancestors, exactly once.
struct PieceTree {
    std::vector<Piece> pieces;
    /// The pieces that have children, in the order in which they were cut. Those of plugs come first.
    std::vector<int> cuts;
    /// The contacts between leaves that are not plugs.
    Contacts contacts;

    /// The frontier at which the cutting first had this many pieces, not counting the plugs.
    std::vector<int> frontier(int count) const;
    std::vector<int> leaves() const;
    /// Gives each piece at or below a frontier the index there of itself or its ancestor, and any other piece
    /// -1.
    std::vector<int> placesIn(const std::vector<int>& frontier) const;
    BondGraph graphOf(const std::vector<int>& frontier) const;
    /// How many of some pieces are no plugs.
    int shardsAmong(const std::vector<int>& some) const;

    /// A copy with each point p moved to (p + shift) * scale.
    PieceTree placed(Real3 shift, double scale) const;
};

} // namespace tuff
