#include "engine/animation/rigging/biped_arms.hpp"
#include "engine/animation/rigging/joint_proposal.hpp"
#include "engine/animation/rigging/landmarks.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

/// The rows of a leg from the ground up to the crotch, as far as it stands free of the other. A cape spans
/// the room between the legs, and so is no part of them.
std::vector<CellList> freeLegRows(const Figure& figure, int side) {
    std::vector<CellList> rows;
    Real3 last(figure.middle(), 0, centroidOfCells(figure.cells).z);
    for (int y = 0; y < figure.size.y * 2 / 3; ++y) {
        if (!rows.empty() && joinedInMiddle(figure, y, static_cast<int>(last.z))) {
            return rows;
        }
        CellList free;
        forEachCell(Box{{}, figure.size}.slab(1, y, y + 1), [&](Int3 cell) {
            if (figure.solid(cell) && figure.offsetOf(cell) * side > 0 &&
                !joinedInMiddle(figure, y, cell.z)) {
                free.push_back(cell);
            }
        });
        last.y = y + 0.5;
        const CellList row = pieceNearest(free, Touching::Faces, last);
        if (distanceToCells(row, last) <= (rows.empty() ? 1.5 + 0.2 * figure.size.y : 2)) {
            rows.push_back(row);
            last = centroidOfCells(row);
        } else if (!rows.empty() || y > figure.size.y / 6) {
            return rows;
        }
    }
    return {};
}

/// The neck is narrower than the head, and there the outline and the colours change.
int neckRow(const CrossSections& rows, int hip, Int3 size) {
    const int height = size.y;
    const double all = rows.volumeFrom(0);
    const auto score = [&](int y) {
        const double above = rows.volumeFrom(y);
        if (above < 0.04 * all) {
            return -1.0;
        }
        // The mean area of the slices above, in which thin ones such as a plume's hardly count.
        double head = 0;
        for (int i = y; i < height; ++i) {
            head += rows.area[i] * rows.area[i] / above;
        }
        // A head is about as tall as it is wide, unlike a hat's crown or all above the hips.
        const double tooFlat = std::max(0.0, 0.6 - above / head / std::sqrt(head));
        const double tooTall = std::max(0.0, above / head / std::max(std::sqrt(head), head / size.z) - 1.3);
        return std::max(0.0, 1 - rows.contact[y] / head) + rows.ledge(y) + 0.7 * rows.contrast[y] -
               2 * tooFlat - 0.5 * tooTall;
    };
    return bestOf(std::min(hip + std::max(2, height / 6), height - 1), height * 9 / 10, score);
}

/// For legs that touch. A robe, which widens downwards, keeps all but its hem.
int hipRowWithoutGap(const CrossSections& rows, int neck) {
    const int hip = bestOf(std::max(1, neck / 4), neck * 3 / 5, [&](int y) {
        return rows.ledge(y) + 0.5 * rows.contrast[y] - 1.5 * std::abs(1.0 * y / neck - 0.48);
    });
    return rows.area[hip / 3] > 1.25 * rows.area[hip] ? std::max(1, neck / 8) : hip;
}

Torso torsoBetween(const Figure& figure, const CellList& body, int hip, int neck) {
    std::vector<int> backs;
    std::vector<int> fronts;
    const CellList middle = cellsWhere(body, [&](Int3 cell) { return std::abs(figure.offsetOf(cell)) < 1; });
    for (int y = hip; y < neck; ++y) {
        const auto runs =
            connectedPieces(cellsWhere(middle, [&](Int3 cell) { return cell.y == y; }), Touching::Faces);
        const Box box = runs.empty() ? Box{{}, figure.size} : boxOfCells(runs.front());
        backs.push_back(box.min.z);
        fronts.push_back(box.max.z);
    }
    std::ranges::sort(backs);
    std::ranges::sort(fronts, std::greater());
    return {hip, neck, backs[backs.size() / 2], fronts[fronts.size() / 2]};
}

/// The half of each row below the hips, as wide as the torso.
std::vector<CellList> halvedLegRows(const Figure& figure, const Torso& torso, int side) {
    std::vector<CellList> rows(torso.hip);
    for (const Int3 cell : figure.cells) {
        if (const double out = figure.offsetOf(cell) * side;
            cell.y < torso.hip && out > 0 && out < torso.halfWidth) {
            rows[cell.y].push_back(cell);
        }
    }
    const Box shin = boxOfCells(rows[torso.hip / 4]);
    for (int y = 0; y < torso.hip; ++y) {
        // What is deeper higher up may be a cape.
        if (y > torso.hip / 4 && !shin.empty()) {
            std::erase_if(rows[y], [&](Int3 cell) { return cell.z < shin.min.z; });
        }
        if (rows[y].empty()) {
            rows[y] = {Int3(figure.middle() + side * 0.75, y, torso.middleZ())};
        }
    }
    return rows;
}

double reachOf(const Figure& figure, const CellList& row) {
    const Box box = boxOfCells(row);
    return std::max(box.max.x - figure.middle(), figure.middle() - box.min.x);
}

} // namespace

JointProposal proposeBipedJoints(const Figure& figure) {
    const int height = figure.size.y;
    const CellList body = cellsWhere(figure.cells, [&](Int3 cell) { return !figure.lopsided(cell); });
    CrossSections rows(figure, body, 1);
    // Pauldrons and hair change the colours at the sides, in other rows than the chin does.
    const double quarter = std::max(1.0, reachOf(figure, body) / 2);
    const auto central = [&](Int3 cell) { return std::abs(figure.offsetOf(cell)) <= quarter; };
    rows.contrast = CrossSections(figure, cellsWhere(body, central), 1).contrast;
    std::array legs{freeLegRows(figure, 1), freeLegRows(figure, -1)};
    int hip = legs[0].empty() || legs[1].empty() ? 0 : std::min(legs[0].back()[0].y, legs[1].back()[0].y) + 1;
    const int neck = neckRow(rows, std::max(hip, height / 6), figure.size);
    for (std::vector<CellList>& leg : legs) {
        std::erase_if(leg, [&](const CellList& row) { return row[0].y >= hip; });
    }
    const bool guessed = hip * 8 < neck || legs[0].empty() || legs[1].empty();
    hip = guessed ? hipRowWithoutGap(rows, neck) : hip;

    Torso torso = torsoBetween(figure, body, hip, neck);
    const CellList thighs = guessed ? cellsWhere(body, [&](Int3 cell) { return cell.y == hip / 2; })
                                    : legs[0][legs[0].size() / 2];
    torso.halfWidth = torsoHalfWidth(figure, torso, reachOf(figure, thighs));

    Joints joints;
    for (const LimbBones& limb : limbsOf(RigTemplate::Biped)) {
        if (limb.leg) {
            std::vector<CellList> leg =
                guessed ? halvedLegRows(figure, torso, limb.side) : legs[limb.side > 0 ? 0 : 1];
            // Feet that touch each other are below the free rows.
            const std::vector<CellList> feet = halvedLegRows(figure, torso, limb.side);
            const bool lifted = legs[0].empty() || legs[1].empty() || legs[0][0][0].y != legs[1][0][0].y;
            leg.insert(leg.begin(), feet.begin(), feet.begin() + (lifted ? 0 : leg[0][0].y));
            std::ranges::reverse(leg);
            placeLeg(joints, figure, limb, leg);
        }
    }
    placeArms(joints, figure, torso);

    const int waist = hip + std::min(std::max(1, (torso.height() + 1) / 4), torso.height() - 1);
    joints["Hips"] = {figure.middle(), hip, torso.middleZ()};
    joints["Spine"] = {figure.middle(), waist, torso.middleZ()};
    joints["Head"] = {figure.middle(), neck, torso.middleZ()};
    const double girth = 2 * torso.halfWidth * torso.height();
    if (const auto tail = tailRoot(figure, torso.back, hip + (torso.height() + 1) / 2, girth / 2);
        tail && tail->z >= 2) {
        joints["Tail"] = *tail;
    }
    return {joints, guessed};
}

} // namespace tuff
