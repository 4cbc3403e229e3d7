#include "engine/animation/rigging/landmarks.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace tuff {
namespace {

/// The rows of a foot: those that are longer than the shin, and at least one.
int footRows(const std::vector<CellList>& rows) {
    const int count = static_cast<int>(rows.size());
    const std::size_t shin = rows[count / 2].size();
    int found = 0;
    while (found < count * 2 / 5 && rows[count - 1 - found].size() * 4 > shin * 5) {
        ++found;
    }
    return found > 0 ? found : std::max(1, count / 6);
}

} // namespace

CrossSections::CrossSections(const Figure& figure, const CellList& cells, int axis)
    : area(figure.size[axis] + 1), contact(area.size()), contrast(area.size()) {
    // Colours are compared as they show from the front, or for slices across Z from the side.
    const int sight = axis == 2 ? 0 : 2;
    Int3 flatSize = figure.size;
    flatSize[sight] = 1;
    CellArray<int> nearest(flatSize, -1);
    CellArray<std::uint8_t> member(figure.size);
    for (Int3 cell : cells) {
        member[cell] = 1;
        const int depth = std::exchange(cell[sight], 0);
        nearest[cell] = std::max(nearest[cell], depth);
    }
    for (const Int3 cell : cells) {
        ++area[cell[axis]];
        contact[cell[axis]] += member.at(cell - unitStep(axis));
    }
    std::vector<double> compared(area.size());
    const auto shown = [&](Int3 at) { return figure.voxels.at(at + unitStep(sight) * nearest.at(at)); };
    forEachCell({{}, flatSize}, [&](Int3 at) {
        if (const Int3 before = at - unitStep(axis); nearest.at(at) >= 0 && nearest.at(before) >= 0) {
            ++compared[at[axis]];
            contrast[at[axis]] += colourContrast(shown(at), shown(before));
        }
    });
    for (std::size_t i = 0; i < area.size(); ++i) {
        contrast[i] /= std::max(1.0, compared[i]);
    }
}

double CrossSections::ledge(int plane) const {
    const double larger = std::max(area[plane], plane > 0 ? area[plane - 1] : 0);
    return larger > 0 ? 1 - contact[plane] / larger : 0;
}

double CrossSections::volumeFrom(int plane) const {
    return std::accumulate(area.begin() + plane, area.end(), 0.0);
}

int bestOf(int low, int high, const std::function<double(int)>& score) {
    int best = low;
    for (int i = low + 1; i <= high; ++i) {
        best = score(i) > score(best) ? i : best;
    }
    return best;
}

std::optional<Arch> archAlong(const Figure& figure, int axis) {
    const int length = figure.size[axis];
    std::vector<int> lowest(length, figure.size.y);
    std::vector<double> mass(length);
    for (const Int3 cell : figure.cells) {
        lowest[cell[axis]] = std::min(lowest[cell[axis]], cell.y);
        ++mass[cell[axis]];
    }
    const auto floorAt = [&](int i) {
        return std::max(*std::min_element(lowest.begin(), lowest.begin() + i + 1),
                        *std::min_element(lowest.begin() + i, lowest.end()));
    };
    // The weight above it tells the room between legs from that beside a staff.
    const auto clearness = [&](int i) { return (lowest[i] - floorAt(i)) * mass[i]; };
    const int at = bestOf(0, length - 1, clearness);
    if (clearness(at) <= 0) {
        return std::nullopt;
    }
    const auto middleOfLegs = [&](int sign) {
        return centroidOfCells(cellsWhere(figure.cells, [&](Int3 cell) {
            return cell.y < lowest[at] && (cell[axis] - at) * sign > 0;
        }))[axis];
    };
    return Arch{at, lowest[at], middleOfLegs(-1), middleOfLegs(1), floorAt(at) * 2 <= lowest[at]};
}

bool joinedInMiddle(const Figure& figure, int y, int z) {
    const Int3 cell(static_cast<int>(figure.middle()), y, z);
    return figure.solid(cell) && figure.solid(figure.imageOf(cell));
}

Real3 snappedJoint(const Figure& figure, Real3 point) {
    const Real3 middle(figure.middle(), 0, 0);
    return middle + glm::round((point - middle) * 2.0) / 2.0;
}

Real3 jointBeforeWave(const Figure& figure, const std::vector<CellList>& waves, int wave) {
    const auto centre = [&](int i) {
        return centreOfCells(boxOfCells(waves[std::clamp(i, 0, static_cast<int>(waves.size()) - 1)]));
    };
    const Real3 along = centre(std::max(wave, 1)) - centre(std::max(wave, 1) - 1);
    const int axis = mainAxis(along);
    Real3 joint = centre(wave);
    joint[axis] -= along[axis] > 0 ? 0.5 : -0.5;
    return snappedJoint(figure, joint);
}

void placeLeg(Joints& joints, const Figure& figure, const LimbBones& leg, const std::vector<CellList>& rows) {
    const int count = static_cast<int>(rows.size());
    const double top = rows.front().front().y + 1;
    const auto jointAt = [&](int row, double drop) {
        // A row that is much larger than the shin holds toes, or something that touches the leg.
        const CellList& shin = rows[count / 2];
        Real3 joint = centreOfCells(boxOfCells(rows[row].size() > 2 * shin.size() ? shin : rows[row]));
        joint.y = top - drop;
        return snappedJoint(figure, joint);
    };
    const int ankle = std::max(1, count - footRows(rows));
    const double knee = ankle == 1 ? 0.5 : std::ceil(ankle / 2.0);
    joints[leg.names[0]] = jointAt(0, 0);
    joints[leg.names[1]] = jointAt(static_cast<int>(knee), knee);
    joints[leg.names[2]] = jointAt(ankle - 1, ankle);
}

std::optional<Real3> tailRoot(const Figure& figure, int back, int top, double bodyArea) {
    const CellList low = cellsWhere(figure.cells, [&](Int3 cell) { return cell.y < top && cell.z < back; });
    for (int plane = back; plane > 0; --plane) {
        const CellList root = cellsWhere(low, [&](Int3 cell) { return cell.z == plane - 1; });
        const Box box = boxOfCells(root);
        if (!root.empty() && static_cast<double>(root.size()) <= 0.3 * bodyArea) {
            const Real3 centre = centreOfCells(box);
            const bool central = std::abs(centre.x - figure.middle()) <= 1 && box.size().x <= 2 * plane + 1;
            return central ? std::optional(Real3(centre.x, centre.y, plane)) : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace tuff
