#include "engine/animation/rigging/limb_chain.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace tuff {
namespace {

/// One step along the axis that a vector mainly follows. Downwards if it is zero.
Real3 mainDirection(Real3 vector) {
    const int axis = mainAxis(vector);
    return Real3(unitStep(axis)) * (vector[axis] > 0 ? 1.0 : -1.0);
}

double boxDistance(Real3 a, Real3 b) {
    const Real3 apart = glm::abs(a - b);
    return std::max({apart.x, apart.y, apart.z});
}

} // namespace

LimbChain::LimbChain(const Figure& figure, RigTemplate kind, const LimbBones& limb, const Joints& joints,
                     int top)
    : limb_(limb), firstBone_(boneIndex(kind, limb.names[0])),
      joints_{joints.at(limb.names[0]), joints.at(limb.names[1]), joints.at(limb.names[2])} {
    const auto& [root, middle, end] = joints_;
    addSlices(figure, root, middle, false);
    addSlices(figure, middle, end, false);
    if (limb.leg) {
        addSlices(figure, end, {end.x, 0, end.z}, true);
    } else {
        addSlices(figure, end,
                  end + mainDirection(end - middle) * std::max(1.0, glm::distance(root, end) / 2), true);
        if (const Real3 along = mainDirection(middle - root); along.y < 0 && root.y < top) {
            addSlices(figure, root, {root.x, top, root.z}, true);
        } else if (along.z > 0) {
            addSlices(figure, root, root - along * glm::distance(root, middle), true);
        }
    }
    fillCore(figure);
}

void LimbChain::addSlices(const Figure& figure, Real3 from, Real3 to, bool untilAir) {
    const int axis = limb_.leg && from.y != to.y ? 1 : mainAxis(to - from);
    const double length = to[axis] - from[axis];
    const double sign = length > 0 ? 1 : -1;
    const double first = sign * (std::ceil(sign * from[axis] - 0.5) + 0.5);
    for (int i = 0; length != 0 && (first - to[axis]) * sign + i <= 0; ++i) {
        const Real3 point = glm::mix(from, to, (first + sign * i - from[axis]) / length);
        CellList near;
        const Int3 at(glm::floor(point));
        forEachCell(Box{at - 1, at + 2}.slab(axis, at[axis], at[axis] + 1), [&](Int3 cell) {
            if (figure.solid(cell) && boxDistance(centreOfCell(cell), point) < 1) {
                near.push_back(cell);
            }
        });
        if (near.empty() && untilAir) {
            return;
        }
        if (near.empty()) {
            continue;
        }
        // Of two that are as near, the outer one is taken, so that the sides stay alike.
        const Int3 cell = std::ranges::min(near, {}, [&](Int3 one) {
            return glm::distance(centreOfCell(one), point) - 1e-6 * std::abs(figure.offsetOf(one));
        });
        Slice slice{point, cell, Real3(0)};
        for (const int across : {(axis + 1) % 3, (axis + 2) % 3}) {
            slice.half[across] =
                std::min(reachFrom(figure, slice, across, 1), reachFrom(figure, slice, across, -1));
        }
        slices_.push_back(slice);
    }
}

double LimbChain::reachFrom(const Figure& figure, const Slice& slice, int axis, int sign) const {
    const auto continues = [&](Int3 cell) {
        return figure.solid(cell) && figure.offsetOf(cell) * limb_.side > 0 &&
               (figure.lopsided(slice.cell) || !figure.lopsided(cell));
    };
    Int3 last = slice.cell;
    while (continues(last + unitStep(axis) * sign)) {
        last[axis] += sign;
    }
    return std::max(0.5, (centreOfCell(last)[axis] - slice.centre[axis]) * sign + 0.5);
}

void LimbChain::fillCore(const Figure& figure) {
    // No slice is thicker than most are, lest it take in what the limb touches.
    Real3 usual(0.5);
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<double> halves;
        for (const Slice& slice : slices_) {
            if (slice.half[axis] > 0) {
                halves.push_back(slice.half[axis]);
            }
        }
        std::ranges::sort(halves);
        usual[axis] = halves.empty() ? 0.5 : halves[(halves.size() - 1) / 2];
    }
    radius_ = std::max({usual.x, usual.y, usual.z});
    for (const Slice& slice : slices_) {
        const Real3 half = glm::min(slice.half, usual);
        const Box box{glm::ceil(slice.centre - half - 0.501 + glm::sign(half) * 0.01),
                      glm::floor(slice.centre + half + 0.501 - glm::sign(half) * 0.01)};
        core_.push_back(slice.cell);
        forEachCell(box, [&](Int3 cell) {
            if (figure.solid(cell) && figure.offsetOf(cell) * limb_.side > 0) {
                core_.push_back(cell);
            }
        });
    }
}

int LimbChain::boneAt(Int3 cell) const {
    const auto beyond = [&](int joint) {
        const Real3 along = limb_.leg && joints_[2].y < joints_[0].y
                                ? Real3(0, -1, 0)
                                : mainDirection(joints_[2] - joints_[joint - 1]);
        return glm::dot(centreOfCell(cell) - joints_[joint], along) > 0;
    };
    if (!beyond(1)) {
        return firstBone_;
    }
    return firstBone_ + (beyond(2) ? 2 : 1);
}

double LimbChain::distanceTo(Int3 cell) const {
    const Real3 centre = centreOfCell(cell);
    double least = std::numeric_limits<double>::max();
    if (!limb_.leg || centre.y < joints_[0].y) {
        for (const Slice& slice : slices_) {
            least = std::min(least, glm::length(glm::max(glm::abs(centre - slice.centre) - slice.half, 0.0)));
        }
    }
    return least;
}

bool LimbChain::hugs(Int3 cell) const {
    return std::ranges::any_of(slices_, [&](const Slice& slice) {
        return boxDistance(centreOfCell(cell), slice.centre) <= 1.5 * radius_ + 0.8;
    });
}

bool LimbChain::grips(Int3 cell) const {
    return !limb_.leg && std::ranges::any_of(slices_, [&](const Slice& slice) {
        return boneAt(slice.cell) > firstBone_ &&
               boxDistance(centreOfCell(cell), slice.centre) <= radius_ + 0.8;
    });
}

} // namespace tuff
