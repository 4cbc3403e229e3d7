#pragma once

#include "engine/fracture/bvh.hpp"
#include "engine/fracture/convex_cell.hpp"
#include "engine/fracture/cuttable.hpp"
#include "engine/volume/connectivity.hpp"

namespace tuff {

/// Convex cells that are cut sharply, after Müller, Chentanez and Kim, "Real Time Dynamic Fracture with
/// Volumetric Approximate Convex Decompositions" (2013).
///
/// A cell that is split remembers its plane and its halves. So a polygon on its surface, be it skin or a
/// contact with a neighbour, is shared out among the cells that are left only when it is needed.
class ConvexCuttable : public Cuttable {
public:
    struct Cell {
        /// Empty once it is split.
        ConvexCell shape;
        /// The cell's box, while it is still one of the initial boxes.
        std::optional<Box> box;
        CuttingPlane plane;
        /// The half behind the plane, which the other follows. 0 while it is whole.
        int firstHalf = 0;
        int piece = 0;
    };

    struct Fragment {
        int piece = 0;
        Polygon polygon;
    };

    /// The boxes do not overlap.
    ConvexCuttable(std::vector<Box> boxes, Connectivity connectivity);

    std::vector<Mass> takePlug(const Bore& bore) override;
    std::vector<Mass> takeRest() override;
    double spanOf(int piece, Real3 direction) const override;
    std::vector<Mass> cut(int piece, const CuttingPlane& plane) override;
    Contacts finish() override;
    CellRuns voxelsOf(int piece) const override;

    // The rest are for when it is finished.

    std::vector<const Cell*> cellsOf(int piece) const;
    /// The faces that cuts and bores have laid open.
    const std::vector<Polygon>& capsOf(int piece) const { return caps_[piece]; }
    /// Shares out one side of a box of solid voxels that is one voxel thick along `axis`.
    std::vector<Fragment> shareOut(const Box& voxels, int axis, int sign) const;

private:
    /// A polygon that two cells share, which faces the second. Where shells touch, it is a single point.
    struct Joint {
        std::array<int, 2> cells{};
        Polygon polygon;
    };

    struct Lump {
        std::vector<int> cells;
        /// The joints between the lump's own cells.
        std::vector<Joint> joints;
    };

    /// Adds a joint wherever boxes of different shells touch.
    void joinShells(const std::vector<Aabb>& extents);
    /// Returns what is now behind the plane and in front of it, or -1.
    std::array<int, 2> splitCell(int cell, const CuttingPlane& plane, std::vector<Joint>& joints);
    template <class Visit>
    void descend(int cell, Polygon polygon, Visit&& visit) const;
    template <class Visit>
    void refine(Joint joint, Visit visit) const;
    /// Gives each of two sets of cells its own joints, and keeps those between them as cracks.
    void shareJoints(std::vector<Joint> joints, std::array<Lump, 2>& sides);
    /// Makes a piece of each connected part.
    void addPieces(Lump lump, std::vector<Mass>& masses);

    std::vector<Box> boxes_;
    Bvh boxTree_;
    /// All cells so far, of which the first are the initial boxes.
    std::vector<Cell> cells_;
    Lump rest_;
    std::vector<Lump> pieces_;
    std::vector<Joint> cracks_;
    std::vector<std::vector<Polygon>> caps_;
};

} // namespace tuff
