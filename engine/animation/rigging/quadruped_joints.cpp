#include "engine/animation/rigging/joint_proposal.hpp"
#include "engine/animation/rigging/landmarks.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

/// A leg's rows, top first. It ends where it meets the belly, or the leg beside it if there is room between.
std::vector<CellList> rowsOfQuadrupedLeg(const Figure& figure, const Arch& arch, const LimbBones& limb) {
    const double along = limb.front ? arch.high : arch.low;
    const auto legBelow = [&](int top) {
        const CellList quarter = cellsWhere(figure.cells, [&](Int3 cell) {
            return cell.y < top && figure.offsetOf(cell) * limb.side > 0 &&
                   (cell.z > arch.position) == limb.front;
        });
        const std::vector<CellList> pieces = connectedPieces(quarter, Touching::Corners);
        // A tail or a muzzle may hang as low, but lies further out.
        const auto merit = [&](const CellList& piece) {
            return boxOfCells(piece).size().y - 0.3 * std::abs(centroidOfCells(piece).z - arch.position);
        };
        return pieces.empty() ? CellList() : *std::ranges::max_element(pieces, {}, merit);
    };
    CellList leg = legBelow(arch.height);
    const auto free = [&](int y) {
        return std::ranges::none_of(
            leg, [&](Int3 cell) { return cell.y == y && joinedInMiddle(figure, y, cell.z); });
    };
    int top = arch.height;
    while (top > 0 && !free(top - 1)) {
        --top;
    }
    leg = top * 2 >= arch.height && top > 0 ? legBelow(top) : leg;
    const Box box = boxOfCells(leg);
    std::vector<CellList> rows(box.size().y);
    for (const Int3 cell : leg) {
        rows[box.max.y - 1 - cell.y].push_back(cell);
    }
    if (rows.empty()) {
        rows = {{Int3(figure.middle() + limb.side * 0.75, arch.height - 1, along)}};
    }
    return rows;
}

/// Where the head begins among the cells beyond the neck's root, along Y or Z.
Real3 headJoint(const Figure& figure, const CellList& beyond, int axis, Real3 root) {
    const CrossSections slices(figure, beyond, axis);
    const int first = static_cast<int>(root[axis]);
    const auto widening = [&](int i) {
        const bool holdsHead = slices.volumeFrom(i) > 0.4 * slices.volumeFrom(first);
        return holdsHead && slices.area[i] > slices.area[i - 1] ? slices.ledge(i) : 0;
    };
    const int plane = bestOf(first + 1, figure.size[axis] - 1, widening);
    if (plane >= figure.size[axis] || widening(plane) < 0.2) {
        return root + Real3(unitStep(axis)) * 0.5;
    }
    Real3 joint =
        centreOfCells(boxOfCells(cellsWhere(beyond, [&](Int3 cell) { return cell[axis] == plane - 1; })));
    joint[axis] = plane;
    joint.x = figure.middle();
    return joint;
}

/// The neck rises from the back, or else leaves the chest forwards.
void placeNeck(Joints& joints, const Figure& figure, const Box& trunk, int legsFront) {
    const int waist = trunk.min.z;
    const CellList above =
        cellsWhere(figure.cells, [&](Int3 cell) { return cell.z > waist && cell.y >= trunk.max.y; });
    const CrossSections slices(
        figure,
        cellsWhere(figure.cells, [&](Int3 cell) { return cell.y >= trunk.min.y && cell.y < trunk.max.y; }),
        2);
    const int start = std::min(legsFront, figure.size.z - 1);
    const int chest = bestOf(start, (start + figure.size.z - 1) / 2, [&](int z) {
        return slices.ledge(z) + 0.5 * slices.contrast[z] - 0.6 * (z - start) / (figure.size.z - start);
    });
    const CellList ahead = cellsWhere(figure.cells, [&](Int3 cell) { return cell.z >= chest; });
    const auto onBack = [&](Int3 cell) { return cell.z < chest; };
    const bool rises = std::ranges::any_of(above, onBack) &&
                       0.35 * static_cast<double>(above.size()) > slices.volumeFrom(chest);
    const int axis = rises ? 1 : 2;
    const int plane = rises ? trunk.max.y : chest;
    const CellList& beyond = rises ? above : ahead;
    const CellList root = cellsWhere(beyond, [&](Int3 cell) {
        return cell[axis] == plane && figure.solid(cell - unitStep(axis)) && (rises || cell.y < trunk.max.y);
    });
    Real3 neck = root.empty() ? Real3(0, centreOfCells(trunk).y, chest) : centreOfCells(boxOfCells(root));
    neck[axis] = plane;
    neck.x = figure.middle();
    joints["Neck"] = neck;
    joints["Head"] = headJoint(figure, beyond, axis, neck);
}

} // namespace

JointProposal proposeQuadrupedJoints(const Figure& figure) {
    const double length = figure.size.z;
    const std::optional<Arch> found = archAlong(figure, 2);
    const Arch arch =
        found.value_or(Arch{figure.size.z / 2, std::max(1, figure.size.y / 4), length / 4, length * 3 / 4});
    Joints joints;
    Box legTops;
    for (const LimbBones& limb : limbsOf(RigTemplate::Quadruped)) {
        const std::vector<CellList> rows = rowsOfQuadrupedLeg(figure, arch, limb);
        placeLeg(joints, figure, limb, rows);
        legTops = legTops.joined(boxOfCells(rows.front()));
    }
    const double hind = (joints["LeftHindUpperLeg"].z + joints["RightHindUpperLeg"].z) / 2;
    const double fore = (joints["LeftFrontUpperLeg"].z + joints["RightFrontUpperLeg"].z) / 2;
    const int waist = static_cast<int>(std::lround((hind + fore) / 2));
    const CellList girth = pieceNearest(
        cellsWhere(figure.cells, [&](Int3 cell) { return cell.z == waist - 1 && cell.y >= arch.height; }),
        Touching::Faces, {figure.middle(), arch.height, waist});
    const Box trunk = girth.empty() ? Box{{0, arch.height, waist - 1}, {figure.size.x, figure.size.y, waist}}
                                    : boxOfCells(girth);
    joints["Hips"] = snappedJoint(figure, {figure.middle(), centreOfCells(trunk).y, hind});
    joints["Spine"] = {figure.middle(), centreOfCells(trunk).y, waist};
    placeNeck(joints, figure, trunk, std::max(legTops.max.z, 1));
    if (const auto tail =
            tailRoot(figure, legTops.min.z, trunk.max.y + 1, static_cast<double>(girth.size()))) {
        joints["Tail"] = *tail;
    }
    return {joints, !found};
}

} // namespace tuff
