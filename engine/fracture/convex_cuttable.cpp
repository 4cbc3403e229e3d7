#include "engine/fracture/convex_cuttable.hpp"

#include "engine/core/disjoint_sets.hpp"

namespace tuff {
namespace {

bool reachesInto(ConvexCell cell, const ConvexSolid& solid) {
    for (const CuttingPlane& plane : solid) {
        if (std::optional halves = split(cell, plane)) {
            cell = std::move(halves->front());
        } else if (!liesBehind(cell, plane)) {
            return false;
        }
    }
    return true;
}

} // namespace

ConvexCuttable::ConvexCuttable(std::vector<Box> boxes, Connectivity connectivity) : boxes_(std::move(boxes)) {
    std::vector<Aabb> extents;
    for (const Box& box : boxes_) {
        extents.push_back({box.min, box.max});
        rest_.cells.push_back(static_cast<int>(cells_.size()));
        cells_.push_back({ConvexCell::of(box), box});
    }
    boxTree_ = Bvh(extents);
    for (const int own : rest_.cells) {
        boxTree_.forEachTouching(extents[own], [&](int other) {
            for (int axis = 0; axis < 3; ++axis) {
                const Box shared = boxes_[own].clipped(boxes_[other].moved(-unitStep(axis)));
                if (own != other && !shared.empty()) {
                    rest_.joints.push_back({{own, other}, sideOf(shared, axis, 1)});
                }
            }
        });
    }
    if (connectivity == Connectivity::Corners) {
        joinShells(extents);
    }
}

void ConvexCuttable::joinShells(const std::vector<Aabb>& extents) {
    DisjointSets shells(boxes_.size());
    for (const Joint& joint : rest_.joints) {
        shells.join(joint.cells[0], joint.cells[1]);
    }
    for (const int own : rest_.cells) {
        boxTree_.forEachTouching(extents[own], [&](int other) {
            if (own < other && shells.rootOf(own) != shells.rootOf(other)) {
                const Real3 low = glm::max(extents[own].low, extents[other].low);
                const Real3 high = glm::min(extents[own].high, extents[other].high);
                rest_.joints.push_back({{own, other}, Polygon(1, (low + high) / 2.0)});
            }
        });
    }
}

template <class Visit>
void ConvexCuttable::descend(int cell, Polygon polygon, Visit&& visit) const {
    if (polygon.empty()) {
        return;
    }
    if (cells_[cell].firstHalf == 0) {
        visit(cell, std::move(polygon));
        return;
    }
    auto [behind, inFront] = split(std::move(polygon), cells_[cell].plane);
    descend(cells_[cell].firstHalf, std::move(behind), visit);
    descend(cells_[cell].firstHalf + 1, std::move(inFront), visit);
}

template <class Visit>
void ConvexCuttable::refine(Joint joint, Visit visit) const {
    descend(joint.cells[0], std::move(joint.polygon), [&](int first, Polygon part) {
        descend(joint.cells[1], std::move(part),
                [&](int second, Polygon shared) { visit(Joint{{first, second}, std::move(shared)}); });
    });
}

std::array<int, 2> ConvexCuttable::splitCell(int cell, const CuttingPlane& plane,
                                             std::vector<Joint>& joints) {
    std::optional halves = split(cells_[cell].shape, plane);
    if (!halves) {
        return liesBehind(cells_[cell].shape, plane) ? std::array{cell, -1} : std::array{-1, cell};
    }
    const int first = static_cast<int>(cells_.size());
    joints.push_back({{first, first + 1}, halves->front().polygonOf(halves->front().faces.back())});
    cells_[cell] = {.plane = plane, .firstHalf = first};
    for (ConvexCell& half : *halves) {
        cells_.push_back({std::move(half)});
    }
    return {first, first + 1};
}

void ConvexCuttable::shareJoints(std::vector<Joint> joints, std::array<Lump, 2>& sides) {
    for (int side = 0; side < 2; ++side) {
        for (const int cell : sides[side].cells) {
            cells_[cell].piece = side;
        }
    }
    for (Joint& joint : joints) {
        refine(std::move(joint), [&](Joint part) {
            const int side = cells_[part.cells[0]].piece;
            (side == cells_[part.cells[1]].piece ? sides[side].joints : cracks_).push_back(std::move(part));
        });
    }
}

void ConvexCuttable::addPieces(Lump lump, std::vector<Mass>& masses) {
    for (int place = 0; place < std::ssize(lump.cells); ++place) {
        cells_[lump.cells[place]].piece = place;
    }
    DisjointSets sets(lump.cells.size());
    for (const Joint& joint : lump.joints) {
        sets.join(cells_[joint.cells[0]].piece, cells_[joint.cells[1]].piece);
    }
    const int firstPiece = static_cast<int>(pieces_.size());
    const std::size_t firstMass = masses.size();
    const std::vector<int> parts = sets.numbers();
    for (std::size_t place = 0; place < parts.size(); ++place) {
        Cell& cell = cells_[lump.cells[place]];
        cell.piece = firstPiece + parts[place];
        if (cell.piece == std::ssize(pieces_)) {
            pieces_.emplace_back();
            masses.emplace_back();
        }
        pieces_[cell.piece].cells.push_back(lump.cells[place]);
        cell.shape.addTo(masses[firstMass + parts[place]]);
    }
    for (Joint& joint : lump.joints) {
        pieces_[cells_[joint.cells[0]].piece].joints.push_back(std::move(joint));
    }
}

std::vector<Mass> ConvexCuttable::takePlug(const Bore& bore) {
    const ConvexSolid solid = bore.solid();
    std::array<Lump, 2> sides;
    for (int cell : rest_.cells) {
        if (!cells_[cell].shape.extent().touches(bore.extent()) || !reachesInto(cells_[cell].shape, solid)) {
            sides[1].cells.push_back(cell);
            continue;
        }
        for (const CuttingPlane& plane : solid) {
            const auto [inner, outer] = splitCell(cell, plane, rest_.joints);
            cell = inner;
            if (outer >= 0) {
                sides[1].cells.push_back(outer);
            }
        }
        sides[0].cells.push_back(cell);
    }
    shareJoints(std::move(rest_.joints), sides);
    rest_ = std::move(sides[1]);
    std::vector<Mass> masses;
    addPieces(std::move(sides[0]), masses);
    return masses;
}

std::vector<Mass> ConvexCuttable::takeRest() {
    std::vector<Mass> masses;
    addPieces(std::exchange(rest_, {}), masses);
    return masses;
}

double ConvexCuttable::spanOf(int piece, Real3 direction) const {
    Interval span;
    for (const int cell : pieces_[piece].cells) {
        const Interval reach = cells_[cell].shape.reachFrom({direction});
        span.include(reach.low);
        span.include(reach.high);
    }
    return span.length();
}

std::vector<Mass> ConvexCuttable::cut(int piece, const CuttingPlane& plane) {
    std::array<Lump, 2> sides;
    for (const int cell : pieces_[piece].cells) {
        const std::array halves = splitCell(cell, plane, pieces_[piece].joints);
        for (int side = 0; side < 2; ++side) {
            if (halves[side] >= 0) {
                sides[side].cells.push_back(halves[side]);
            }
        }
    }
    std::vector<Mass> masses;
    if (!sides[0].cells.empty() && !sides[1].cells.empty()) {
        shareJoints(std::exchange(pieces_[piece], {}).joints, sides);
        addPieces(std::move(sides[0]), masses);
        addPieces(std::move(sides[1]), masses);
    }
    return masses;
}

Contacts ConvexCuttable::finish() {
    Contacts contacts;
    caps_.resize(pieces_.size());
    for (Joint& crack : std::exchange(cracks_, {})) {
        refine(std::move(crack), [&](Joint part) {
            const int from = cells_[part.cells[0]].piece;
            const int to = cells_[part.cells[1]].piece;
            if (part.polygon.size() == 1) {
                contacts.addTouch(from, to, part.polygon.front());
                return;
            }
            const Real3 facing = areaVectorOf(part.polygon);
            if (const double area = glm::length(facing); area > 0) {
                contacts.add(from, to, {area, centroidOf(part.polygon) * area, facing});
                caps_[to].emplace_back(part.polygon.rbegin(), part.polygon.rend());
                caps_[from].push_back(std::move(part.polygon));
            }
        });
    }
    return contacts;
}

CellRuns ConvexCuttable::voxelsOf(int piece) const {
    CellRuns runs;
    for (const Cell* cell : cellsOf(piece)) {
        const CellRuns own = split(runsOf(cell->shape.extent().cells()), cell->shape.planes()).front();
        runs.insert(runs.end(), own.begin(), own.end());
    }
    return runs;
}

std::vector<const ConvexCuttable::Cell*> ConvexCuttable::cellsOf(int piece) const {
    std::vector<const Cell*> cells(pieces_[piece].cells.size());
    std::ranges::transform(pieces_[piece].cells, cells.begin(), [&](int cell) { return &cells_[cell]; });
    return cells;
}

std::vector<ConvexCuttable::Fragment> ConvexCuttable::shareOut(const Box& voxels, int axis, int sign) const {
    std::vector<Fragment> fragments;
    boxTree_.forEachTouching(Aabb{voxels.min, voxels.max}.grown(-0.25), [&](int box) {
        descend(box, sideOf(voxels.clipped(boxes_[box]), axis, sign), [&](int cell, Polygon polygon) {
            fragments.push_back({cells_[cell].piece, std::move(polygon)});
        });
    });
    const auto inFirst = [&](const Fragment& fragment) { return fragment.piece == fragments.front().piece; };
    if (fragments.size() > 1 && std::ranges::all_of(fragments, inFirst)) {
        return {{fragments.front().piece, sideOf(voxels, axis, sign)}};
    }
    return fragments;
}

} // namespace tuff
