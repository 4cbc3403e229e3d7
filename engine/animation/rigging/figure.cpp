#include "engine/animation/rigging/figure.hpp"

#include "engine/core/parallel.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace tuff {
namespace {

constexpr int longestFigure = 128;
constexpr int longestCharacter = 1024;

/// A cell takes the colour of a voxel that can be seen, if it has one.
void sampleSlab(Figure& figure, const Volume& volume, const SightTest& inSight, int z) {
    const int from = figure.origin.z + z * figure.step;
    const Box slab = volume.bounds().slab(2, from, from + figure.step);
    const DenseBox voxels(volume, slab.grown(1));
    forEachCell(slab, [&](Int3 place) {
        const Voxel voxel = voxels.at(place);
        if (const Int3 cell = figure.cellOf(place); voxel.solid() && !figure.seen(cell)) {
            figure.voxels[cell] = voxel;
            figure.kinds[cell] = inSight(voxels, place) ? Figure::Cell::Seen : Figure::Cell::Hidden;
        }
    });
}

void fillCavities(Figure& figure) {
    CellArray<std::uint8_t> outside(figure.size + 2);
    const Box around = Box{{}, figure.size}.grown(1);
    for (CellList open{Int3(-1)}; !open.empty();) {
        const Int3 cell = open.back();
        open.pop_back();
        for (const Int3 step : neighbourSteps(Touching::Faces)) {
            if (const Int3 next = cell + step;
                around.contains(next) && !figure.solid(next) && outside[next + 1] == 0) {
                outside[next + 1] = 1;
                open.push_back(next);
            }
        }
    }
    forEachCell({{}, figure.size}, [&](Int3 cell) {
        if (outside[cell + 1] == 0) {
            figure.kinds[cell] = std::max(figure.kinds[cell], Figure::Cell::Cavity);
            figure.cells.push_back(cell);
        }
    });
}

/// Twice the plane's position. It compares the figure's depths, as seen along the other level axis.
int bestMirrorSum(const Figure& figure, int axis) {
    const int width = figure.size[axis];
    CellArray<int> depths({width, figure.size.y, 1});
    for (const Int3 cell : figure.cells) {
        ++depths[{cell[axis], cell.y, 0}];
    }
    int best = width;
    int most = 0;
    for (int sum = 1; sum < 2 * width; ++sum) {
        int overlap = 0;
        forEachCell({{}, {width, figure.size.y, 1}}, [&](Int3 at) {
            overlap += std::min(depths.at(at), depths.at({sum - 1 - at.x, at.y, 0}));
        });
        if (overlap > most) {
            most = overlap;
            best = sum;
        }
    }
    return best;
}

/// Marks some cells, and hands each out once.
class CellPool {
public:
    explicit CellPool(const CellList& cells) : box_(boxOfCells(cells)), left_(box_.size()) {
        for (const Int3 cell : cells) {
            left_[cell - box_.min] = 1;
        }
    }
    bool has(Int3 cell) const { return left_.at(cell - box_.min) != 0; }
    void take(Int3 cell, CellList& into) {
        if (has(cell)) {
            left_[cell - box_.min] = 0;
            into.push_back(cell);
        }
    }

private:
    Box box_;
    CellArray<std::uint8_t> left_;
};

} // namespace

SightTest::SightTest(const Palette& palette) {
    clear_[0] = true;
    for (std::size_t id = 1; id < clear_.size(); ++id) {
        clear_[id] = palette.entries[id].surface.transparency > 0;
    }
}

bool SightTest::operator()(const DenseBox& voxels, Int3 cell) const {
    return std::ranges::any_of(neighbourSteps(Touching::Faces),
                               [&](Int3 step) { return clear_[voxels.at(cell + step).material()]; });
}

Result<Figure> figureOf(const Volume& volume, const Palette& palette, Progress& progress) {
    const Box box = volume.bounds();
    const int longest = std::max({box.size().x, box.size().y, box.size().z});
    if (longest > longestCharacter) {
        return fail(
            "the model is {} voxels long, and a character may be {}; choose its layer, or scale it down",
            longest, longestCharacter);
    }
    Figure figure{.origin = box.min, .step = (longest + longestFigure - 1) / longestFigure};
    figure.size = (box.size() + figure.step - 1) / figure.step;
    figure.kinds = CellArray<Figure::Cell>(figure.size);
    figure.voxels = CellArray<Voxel>(figure.size);
    const SightTest inSight(palette);
    TUFF_CHECK(parallelFor("Measuring", figure.size.z, progress,
                           [&](std::size_t z) { sampleSlab(figure, volume, inSight, static_cast<int>(z)); }));
    fillCavities(figure);
    figure.mirror = mirrorPlaneOf(figure, 0);
    return figure;
}

MirrorPlane mirrorPlaneOf(const Figure& figure, int axis) {
    const int sum = bestMirrorSum(figure, axis);
    double solid = 0;
    double seen = 0;
    double alike = 0;
    for (const Int3 cell : figure.cells) {
        Int3 image = cell;
        image[axis] = sum - 1 - cell[axis];
        solid += figure.solid(image) ? 1 : 0;
        if (figure.seen(cell)) {
            ++seen;
            alike +=
                figure.solid(image) ? 1 - colourContrast(figure.voxels.at(cell), figure.voxels.at(image)) : 0;
        }
    }
    return {sum / 2.0, solid / static_cast<double>(figure.cells.size()), alike / seen};
}

double colourContrast(Voxel a, Voxel b) {
    constexpr double clearDifference = 90;
    const auto channels = [](Rgb colour) { return Real3(colour.r, colour.g, colour.b); };
    return std::min(1.0, glm::distance(channels(a.colour()), channels(b.colour())) / clearDifference);
}

std::span<const Int3> neighbourSteps(Touching touching) {
    static const CellList steps = [] {
        CellList all;
        forEachCell({Int3(-1), Int3(2)}, [&](Int3 step) { all.push_back(step); });
        std::ranges::stable_sort(all, {}, [](Int3 s) { return s.x * s.x + s.y * s.y + s.z * s.z; });
        return all;
    }();
    return std::span(steps).subspan(1, touching == Touching::Faces ? 6 : 26);
}

CellList cellsWhere(const CellList& cells, const CellTest& test) {
    CellList found;
    std::ranges::copy_if(cells, std::back_inserter(found), test);
    return found;
}

std::vector<CellList> connectedPieces(const CellList& cells, Touching touching,
                                      const std::function<bool(Int3, Int3)>& joins) {
    CellPool pool(cells);
    const std::span<const Int3> steps = neighbourSteps(touching);
    std::vector<CellList> pieces;
    for (const Int3 first : cells) {
        CellList piece;
        pool.take(first, piece);
        for (std::size_t i = 0; i < piece.size(); ++i) {
            for (const Int3 step : steps) {
                if (const Int3 next = piece[i] + step; pool.has(next) && (!joins || joins(piece[i], next))) {
                    pool.take(next, piece);
                }
            }
        }
        if (!piece.empty()) {
            pieces.push_back(std::move(piece));
        }
    }
    std::ranges::stable_sort(pieces, std::greater(), &CellList::size);
    return pieces;
}

CellList pieceNearest(const CellList& cells, Touching touching, Real3 point) {
    const std::vector<CellList> pieces = connectedPieces(cells, touching);
    return pieces.empty() ? CellList() : *std::ranges::min_element(pieces, {}, [&](const CellList& piece) {
        return distanceToCells(piece, point);
    });
}

std::vector<CellList> wavesFrom(const CellList& roots, const CellList& cells) {
    CellPool pool(cells);
    CellList wave;
    for (const Int3 root : roots) {
        pool.take(root, wave);
    }
    std::vector<CellList> waves;
    while (!wave.empty()) {
        waves.push_back(std::move(wave));
        wave = {};
        for (const Int3 cell : waves.back()) {
            for (const Int3 step : neighbourSteps(Touching::Corners)) {
                pool.take(cell + step, wave);
            }
        }
    }
    return waves;
}

Box boxOfCells(const CellList& cells) {
    Box box;
    for (const Int3 cell : cells) {
        box = box.joined({cell, cell + 1});
    }
    return box;
}

Real3 centroidOfCells(const CellList& cells) {
    Real3 sum(0);
    for (const Int3 cell : cells) {
        sum += centreOfCell(cell);
    }
    return sum / std::max(1.0, static_cast<double>(cells.size()));
}

double distanceToCells(const CellList& cells, Real3 point) {
    double least = std::numeric_limits<double>::max();
    for (const Int3 cell : cells) {
        least = std::min(least, glm::distance(centreOfCell(cell), point));
    }
    return least;
}

} // namespace tuff
