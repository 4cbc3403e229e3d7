#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/palette.hpp"
#include "engine/volume/dense_box.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

// A character as a small dense grid, in which joints are found and parts are labelled.

namespace tuff {

using CellList = std::vector<Int3>;

/// A value for each cell of a box that starts at the origin.
template <class T>
class CellArray {
public:
    CellArray() = default;
    explicit CellArray(Int3 size, T initial = {})
        : size_(size), outside_(initial),
          values_(static_cast<std::size_t>(Box{{}, size}.cellCount()), initial) {}

    /// The cell must lie in the box.
    T& operator[](Int3 cell) { return values_[indexOf(cell)]; }
    /// Outside the box it is the initial value.
    T at(Int3 cell) const { return Box{{}, size_}.contains(cell) ? values_[indexOf(cell)] : outside_; }

private:
    std::size_t indexOf(Int3 cell) const { return cell.x + size_.x * (cell.y + size_.y * cell.z); }

    Int3 size_{0};
    T outside_{};
    std::vector<T> values_;
};

/// The plane across an axis in which a figure is most nearly its own mirror image.
struct MirrorPlane {
    double position = 0;
    /// The share of the cells whose image is solid, and of the seen ones whose image also has their colour.
    double shape = 0;
    double colour = 0;
};

struct Figure {
    enum class Cell : std::uint8_t { Air, Cavity, Hidden, Seen };

    /// A cell is `step` voxels wide, and cell 0 starts at the voxel `origin`.
    Int3 origin{0};
    int step = 1;
    Int3 size{0};
    CellArray<Cell> kinds;
    CellArray<Voxel> voxels;
    /// All but air, so a hollow figure counts as filled.
    CellList cells;
    /// Across X.
    MirrorPlane mirror;

    bool solid(Int3 cell) const { return kinds.at(cell) != Cell::Air; }
    bool seen(Int3 cell) const { return kinds.at(cell) == Cell::Seen; }
    double middle() const { return mirror.position; }
    /// How far a cell's centre lies to the figure's left.
    double offsetOf(Int3 cell) const { return cell.x + 0.5 - middle(); }
    Int3 imageOf(Int3 cell) const { return {static_cast<int>(2 * middle()) - 1 - cell.x, cell.y, cell.z}; }
    /// Whether a cell breaks the symmetry of a figure that has one, as a sword does.
    bool lopsided(Int3 cell) const { return mirror.shape > 0.6 && !solid(imageOf(cell)); }

    Real3 toVoxels(Real3 point) const { return Real3(origin) + point * static_cast<double>(step); }
    Real3 fromVoxels(Real3 point) const { return (point - Real3(origin)) / static_cast<double>(step); }
    Int3 cellOf(Int3 voxel) const { return (voxel - origin) / step; }
};

/// The volume must not be empty.
Result<Figure> figureOf(const Volume& volume, const Palette& palette, Progress& progress);

/// Tells the voxels that have a face to air or to glass.
class SightTest {
public:
    explicit SightTest(const Palette& palette);
    /// The cell's neighbours must lie in the box.
    bool operator()(const DenseBox& voxels, Int3 cell) const;

private:
    std::array<bool, 256> clear_{};
};

MirrorPlane mirrorPlaneOf(const Figure& figure, int axis);

/// From 0 for equal colours to 1 for any that clearly differ.
double colourContrast(Voxel a, Voxel b);

enum class Touching { Faces, Corners };
std::span<const Int3> neighbourSteps(Touching touching);

using CellTest = std::function<bool(Int3)>;
CellList cellsWhere(const CellList& cells, const CellTest& test);

/// The connected pieces of some cells, largest first. `joins` may keep two neighbours apart.
std::vector<CellList> connectedPieces(const CellList& cells, Touching touching,
                                      const std::function<bool(Int3, Int3)>& joins = {});
/// The connected piece that comes nearest to a point. Empty if there are no cells.
CellList pieceNearest(const CellList& cells, Touching touching, Real3 point);
/// The cells that can be reached from `roots`, by the number of steps to them.
std::vector<CellList> wavesFrom(const CellList& roots, const CellList& cells);

inline Real3 centreOfCell(Int3 cell) {
    return Real3(cell) + 0.5;
}
inline Real3 centreOfCells(const Box& box) {
    return Real3(box.min + box.max) / 2.0;
}
Box boxOfCells(const CellList& cells);
/// It is the origin if there are no cells.
Real3 centroidOfCells(const CellList& cells);
double distanceToCells(const CellList& cells, Real3 point);

} // namespace tuff
