#include "engine/animation/rigging/biped_arms.hpp"

#include "engine/animation/rigging/landmarks.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

/// The cells beside the torso. Those of a skirt or a belly, which are as deep as the body, are left out.
CellList cellsBeside(const Figure& figure, const Torso& torso, int side) {
    CellArray<int> depths({figure.size.x, figure.size.y, 1});
    for (const Int3 cell : figure.cells) {
        ++depths[{cell.x, cell.y, 0}];
    }
    const CellList beside = cellsWhere(figure.cells, [&](Int3 cell) {
        return figure.offsetOf(cell) * side > torso.halfWidth && cell.z >= torso.back &&
               cell.y < torso.neck && cell.y + 1 > torso.hip - 0.7 * torso.height();
    });
    std::vector<int> columns;
    forEachCell(boxOfCells(beside), [&, back = boxOfCells(beside).min.z](Int3 cell) {
        if (const int depth = depths.at({cell.x, cell.y, 0}); cell.z == back && depth > 0) {
            columns.push_back(depth);
        }
    });
    std::ranges::sort(columns);
    return cellsWhere(beside, [&](Int3 cell) {
        const int usual = columns[columns.size() / 2];
        const int middle = static_cast<int>(figure.middle());
        bool deep = cell.y < torso.hip + torso.height() / 2;
        for (int x = cell.x; deep && x != middle; x -= side) {
            deep = depths.at({x, cell.y, 0}) >= 2 * usual + 1;
        }
        return !deep;
    });
}

Real3 shoulderOf(const Figure& figure, const Torso& torso, int side) {
    return {figure.middle() + side * torso.halfWidth, torso.neck - 0.5, torso.middleZ()};
}

struct TracedArm {
    std::vector<CellList> waves;
    /// The axis along which it leaves the shoulder.
    int axis = 1;
};

TracedArm traceArm(const Figure& figure, const Torso& torso, const CellList& beside, int side) {
    const CellList arm = pieceNearest(beside, Touching::Corners, shoulderOf(figure, torso, side));
    const Box box = boxOfCells(arm);
    const int inner = side > 0 ? box.min.x : box.max.x - 1;
    const CellList near = cellsWhere(
        arm, [&](Int3 cell) { return std::abs(cell.x - inner) < std::max(2, torso.height() / 2); });
    const Box nearBox = boxOfCells(near);
    int axis = nearBox.size().y >= std::min(box.size().x, torso.height()) ? 1 : 0;
    if (box.max.z - torso.front > std::max(box.size().x, box.size().y)) {
        axis = 2;
    }
    const Int3 start(inner, nearBox.max.y - 1, nearBox.min.z);
    return {wavesFrom(cellsWhere(near, [&](Int3 cell) { return cell[axis] == start[axis]; }), arm), axis};
}

/// For an arm that has no voxels, or only a floating hand.
void placeMissingArm(Joints& joints, const Figure& figure, const Torso& torso, const LimbBones& limb,
                     const TracedArm& hand) {
    const Real3 shoulder = shoulderOf(figure, torso, limb.side) + Real3(limb.side * 0.5, 0, 0);
    const Real3 wrist = hand.waves.empty() ? shoulder - Real3(0, std::max(1.0, 0.7 * torso.height()), 0)
                                           : jointBeforeWave(figure, hand.waves, 0);
    joints[limb.names[0]] = snappedJoint(figure, shoulder);
    joints[limb.names[1]] = snappedJoint(figure, (shoulder + wrist) / 2.0);
    joints[limb.names[2]] = snappedJoint(figure, wrist);
}

bool isFloatingHand(const Figure& figure, const Torso& torso, const TracedArm& arm, int side) {
    const auto touchesBody = [&](Int3 cell) {
        return std::ranges::any_of(neighbourSteps(Touching::Corners), [&](Int3 step) {
            return figure.solid(cell + step) && figure.offsetOf(cell + step) * side < torso.halfWidth;
        });
    };
    return std::ssize(arm.waves) * 2 <= torso.height() &&
           std::ranges::none_of(arm.waves,
                                [&](const CellList& wave) { return std::ranges::any_of(wave, touchesBody); });
}

void placeArm(Joints& joints, const Figure& figure, const LimbBones& limb, const TracedArm& arm) {
    const int length = static_cast<int>(arm.waves.size());
    const int wrist = length - std::max(1, static_cast<int>(std::lround(0.22 * length)));
    Real3 shoulder = jointBeforeWave(figure, arm.waves, 0);
    const Real3 hand = jointBeforeWave(figure, arm.waves, wrist);
    const Real3 elbow = jointBeforeWave(figure, arm.waves, (wrist + 1) / 2);
    if (arm.axis != 0) {
        // It turns about the middle of its top, and a pauldron does not draw that aside.
        const int width = boxOfCells(arm.waves[length / 2]).size().x;
        shoulder.x = width > 1 && std::abs(shoulder.x - elbow.x) <= width / 2.0 ? elbow.x : shoulder.x;
        const double inset = std::min(width, std::max(wrist - 1, 0)) / 2.0;
        shoulder[arm.axis] += arm.axis == 1 ? -inset : inset;
    }
    const bool between = glm::dot(elbow - shoulder, hand - elbow) > 0;
    joints[limb.names[0]] = shoulder;
    joints[limb.names[1]] = between ? elbow : snappedJoint(figure, (shoulder + hand) / 2.0);
    joints[limb.names[2]] = hand;
}

} // namespace

double torsoHalfWidth(const Figure& figure, const Torso& torso, double legsReach) {
    const CellList cells = cellsWhere(figure.cells, [&](Int3 cell) {
        return cell.y >= torso.hip && cell.y < torso.neck && cell.z >= torso.back;
    });
    const CrossSections slices(figure, cells, 0);
    const Box box = boxOfCells(cells);
    const double middle = figure.middle();
    const double reach = std::min(box.max.x - middle, middle - box.min.x);
    const double expected = std::max(1.0, legsReach < reach ? legsReach : 0.6 * reach);
    // Where no hips show, an outline must not pass for the arms.
    const double insistence = legsReach < reach ? 0.35 : 1;
    const double fullest = std::max(1.0, std::ranges::max(slices.area));
    const auto score = [&](int left) {
        const int right = static_cast<int>(2 * middle) - left;
        const double drop =
            slices.area[left - 1] - slices.contact[left] + slices.area[right] - slices.contact[right];
        return drop / (2 * fullest) + 0.2 * (slices.contrast[left] + slices.contrast[right]) -
               insistence * std::abs(left - middle - expected) / expected;
    };
    return bestOf(static_cast<int>(middle) + 1, static_cast<int>(middle + reach) - 1, score) - middle;
}

void placeArms(Joints& joints, const Figure& figure, const Torso& torso) {
    std::array beside{cellsBeside(figure, torso, 1), cellsBeside(figure, torso, -1)};
    // Where the arms mirror each other, whatever does not is held.
    const auto paired = [&](Int3 cell) { return !figure.lopsided(cell); };
    const auto traceBoth = [&] {
        return std::array{traceArm(figure, torso, beside[0], 1), traceArm(figure, torso, beside[1], -1)};
    };
    std::array arms = traceBoth();
    const auto shorter = [](const auto& both) {
        return std::min(both[0].waves.size(), both[1].waves.size());
    };
    beside = {cellsWhere(beside[0], paired), cellsWhere(beside[1], paired)};
    if (const std::array mirrored = traceBoth();
        shorter(mirrored) * 4 >= std::min<std::size_t>(shorter(arms), torso.height()) * 3 &&
        shorter(mirrored) > 0) {
        arms = mirrored;
    }
    const std::size_t longest = shorter(arms) > 1 ? shorter(arms) : torso.height();
    for (const LimbBones& limb : limbsOf(RigTemplate::Biped)) {
        if (limb.leg) {
            continue;
        }
        TracedArm& arm = arms[limb.side > 0 ? 0 : 1];
        arm.waves.resize(std::min(arm.waves.size(), longest));
        arm.waves.empty() || isFloatingHand(figure, torso, arm, limb.side)
            ? placeMissingArm(joints, figure, torso, limb, arm)
            : placeArm(joints, figure, limb, arm);
    }
}

} // namespace tuff
