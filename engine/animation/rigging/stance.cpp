#include "engine/animation/rigging/stance.hpp"

#include "engine/animation/rigging/landmarks.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

Facing facingAlong(int axis, bool positive) {
    if (axis == 0) {
        return positive ? Facing::PlusX : Facing::MinusX;
    }
    return positive ? Facing::PlusZ : Facing::MinusZ;
}

CellList rowsBetween(const Figure& figure, double from, double to) {
    const int low = static_cast<int>(from * figure.size.y);
    const int high = std::max(low + 1, static_cast<int>(to * figure.size.y));
    return cellsWhere(figure.cells, [&](Int3 cell) { return cell.y >= low && cell.y < high; });
}

double spreadAlong(const Figure& figure, int axis) {
    const double mean = centroidOfCells(figure.cells)[axis];
    double sum = 0;
    for (const Int3 cell : figure.cells) {
        sum += (cell[axis] + 0.5 - mean) * (cell[axis] + 0.5 - mean);
    }
    return sum;
}

bool standsAstride(const Figure& figure, int axis) {
    const std::optional<Arch> arch = archAlong(figure, axis);
    return arch && arch->grounded;
}

/// The axis from a quadruped's tail to its head.
int lengthAxisOf(const Figure& figure) {
    const double across = mirrorPlaneOf(figure, 2).shape - figure.mirror.shape;
    if (std::abs(across) > 0.1) {
        return across > 0 ? 0 : 2;
    }
    return spreadAlong(figure, 0) > spreadAlong(figure, 2) ? 0 : 2;
}

/// A head is heavier than a tail, and is carried higher.
bool headAtHighEnd(const Figure& figure, int axis) {
    const double length = figure.size[axis];
    const Arch legs = archAlong(figure, axis).value_or(Arch{.low = length / 4, .high = length * 3 / 4});
    double balance = 0;
    for (const Int3 cell : figure.cells) {
        const double at = cell[axis] + 0.5;
        balance += (cell.y + 1) * ((at >= legs.high ? 1 : 0) - (at <= legs.low ? 1 : 0));
    }
    return balance >= 0;
}

bool standsSideways(const Figure& figure) {
    const bool mirrored = mirrorPlaneOf(figure, 2).colour > figure.mirror.colour;
    const double depth = spreadAlong(figure, 2) / std::max(1.0, spreadAlong(figure, 0));
    if (!standsAstride(figure, 2)) {
        return mirrored && depth > 1.1 && !standsAstride(figure, 0);
    }
    return standsAstride(figure, 0) ? mirrored && depth > 1 : mirrored || depth > 1;
}

/// The changes of colour from side to side on the upper half, as seen from one end of an axis.
double faceDetail(const Figure& figure, int axis, int sign) {
    const auto shown = [&](Int3 cell) {
        for (int i = 0; i < figure.size[axis]; ++i) {
            cell[axis] = sign > 0 ? figure.size[axis] - 1 - i : i;
            if (figure.solid(cell)) {
                return figure.voxels.at(cell);
            }
        }
        return Voxel();
    };
    double detail = 0;
    forEachCell(Box{{0, figure.size.y / 2, 0}, figure.size}.slab(axis, 0, 1), [&](Int3 cell) {
        const Voxel one = shown(cell);
        const Voxel next = shown(cell + unitStep(2 - axis));
        detail += one.solid() && next.solid() && colourContrast(one, next) > 0.7 ? 1 : 0;
    });
    return detail;
}

/// Above 0 if a biped looks to the high end of an axis, below 0 if to the low end, and 0 if nothing tells.
double frontEvidence(const Figure& figure, int axis) {
    const double ahead = faceDetail(figure, axis, 1);
    const double behind = faceDetail(figure, axis, -1);
    const auto middleOfRows = [&](double from, double to) {
        const CellList rows = rowsBetween(figure, from, to);
        return std::pair(boxOfCells(rows), centroidOfCells(rows)[axis]);
    };
    const auto [soles, solesMiddle] = middleOfRows(0, 0);
    const auto [shins, shinsMiddle] = middleOfRows(0.12, 0.16);
    const double toes = solesMiddle - shinsMiddle;
    // A staff or a cape that reaches the ground is longer than any foot.
    const bool plainFeet = soles.size()[axis] > shins.size()[axis] && soles.size()[axis] * 3 <= figure.size.y;
    const double byToes = plainFeet && std::abs(toes) >= 0.4 ? std::copysign(0.5, toes) : 0;
    const double evidence = byToes + (ahead - behind) / (ahead + behind + 2);
    return std::abs(evidence) > 0.35 ? evidence : 0;
}

} // namespace

AxisMap turnTowards(Facing facing) {
    constexpr AxisMap quarter{{2, 1, 0}, {1, 1, -1}};
    AxisMap turn;
    for (int i = 0; i < static_cast<int>(facing); ++i) {
        turn = quarter.after(turn);
    }
    return turn;
}

RigTemplate guessTemplate(const Figure& figure) {
    const int axis = lengthAxisOf(figure);
    const std::optional<Arch> arch = archAlong(figure, axis);
    if (!arch || !arch->grounded) {
        return RigTemplate::Biped;
    }
    const double stride = arch->span() / figure.size.y;
    const double reach =
        std::abs(centroidOfCells(rowsBetween(figure, 0.65, 1))[axis] - (arch->low + arch->high) / 2);
    const bool fourLegs = standsAstride(figure, 2 - axis) && stride > 0.28;
    const bool headAtOneEnd =
        reach > 0.35 * arch->span() && stride > 0.2 && mirrorPlaneOf(figure, axis).shape < 0.85;
    return fourLegs || headAtOneEnd || stride > 0.6 ? RigTemplate::Quadruped : RigTemplate::Biped;
}

Facing guessFacing(const Figure& figure, RigTemplate kind, Real3 namedLeft) {
    if (kind == RigTemplate::Quadruped) {
        const int axis = lengthAxisOf(figure);
        return facingAlong(axis, headAtHighEnd(figure, axis));
    }
    const bool sideways =
        namedLeft == Real3(0) ? standsSideways(figure) : std::abs(namedLeft.z) > std::abs(namedLeft.x);
    const int axis = sideways ? 0 : 2;
    const double evidence = frontEvidence(figure, axis);
    const double byNames = sideways ? -namedLeft.z : namedLeft.x;
    return facingAlong(axis, (evidence == 0 ? byNames : evidence) >= 0);
}

} // namespace tuff
